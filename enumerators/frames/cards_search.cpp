#include <census/enumerators/frames/cards_search.hpp>

namespace census::detail {
namespace {

/// The orders of a longer side would not stay in cache.
constexpr int kMostArranged = 8;
constexpr std::array<std::size_t, kMostArranged + 1> kOrders{1, 1, 2, 6, 24, 120, 720, 5040, 40320};

int need_of(const CardFrames::State& s, int side) {
  return s.sum - s.corners[side] - s.corners[(side + 1) % 4];
}

}  // namespace

CardFrames::CardFrames(const Job& job)
    : border_(job.params),
      wanted_sum_(job.params.optional_number("sum")),
      only_rising_(job.sieves() && job.group->tidy),
      motions_(border_.motions()),
      side_order_(border_.width <= border_.height ? std::array{0, 2, 1, 3}
                                                  : std::array{1, 3, 0, 2}),
      class_size_(Integer(motions_.size() *
                          power(factorial(border_.inside(0)) * factorial(border_.inside(1)), 2))),
      keys_(job.digest ? border_.cells() : 0) {
  for (int cell = 0; cell < std::ssize(keys_); ++cell) {
    for (int bit = 0; bit < border_.cells(); ++bit) keys_[cell][bit] = key({cell, bit + 1});
  }
}

/// The four sides together count every card once and the corners twice.
bool CardFrames::close_corners(State& s) const {
  const int cards = border_.cells();
  const int total = std::accumulate(s.corners.begin(), s.corners.end(), cards * (cards + 1) / 2);
  s.sum = total / 4;
  if (total % 4 != 0 || s.sum != wanted_sum_.value_or(s.sum)) return false;
  s.stage = Stage::sets;
  return open_side(s, 0);
}

/// Moves on to the next side that needs cards; false if the free cards cannot serve.
bool CardFrames::open_side(State& s, int step) const {
  const int side = side_order_[step];
  if (step == 3) {  // What is left over has the right total.
    s.sides[side] = s.free;
    s.stage = Stage::motion;
    return true;
  }
  s.step = step;
  s.open = s.free;
  s.left = border_.inside(side);
  s.need = need_of(s, side);
  if (step == 0) {  // The two short sides compete for the highest cards.
    const int both = s.need + need_of(s, side + 2);
    if (total_of_highest(s.free, 2 * s.left) < both) return false;
  }
  return s.left > 0 || (s.need == 0 && open_side(s, step + 1));
}

CardFrames::State CardFrames::moved(const State& s, Border::Motion motion) {
  State image{.stage = Stage::order, .sum = s.sum};
  for (int i = 0; i < 4; ++i) {
    image.corners[i] = s.corners[motion.corner(i)];
    image.sides[i] = s.sides[motion.side(i)];
  }
  return image;
}

Count CardFrames::orders(const std::array<Bits, 4>& sides) {
  Count product = 1;
  for (const Bits side : sides) {
    for (int cards = size_of(side); cards > 1; --cards) product = product * cards;
  }
  return product;
}

void CardFrames::solution(const State& s, Trail trail, Solution& out) const {
  const Trail laid = trail.last(border_.cells() - 4);
  for (int side = 0; side < 4; ++side) {
    out.push_back({border_.corner(side), s.corners[side]});
    const Trail inside = laid.subspan(border_.corner(side) - side, border_.inside(side));
    out.insert(out.end(), inside.begin(), inside.end());
  }
}

bool CardFrames::mixable(const State& s) const {
  return s.stage >= Stage::motion && std::all_of(s.sides.begin(), s.sides.end(), [](Bits side) {
           return size_of(side) <= kMostArranged;
         });
}

/// Writes the key sum of each order of `cards` on the cells from `cell` on.
std::uint64_t* CardFrames::arrange(Bits cards, int cell, std::uint64_t sum,
                                   std::uint64_t* out) const {
  if (cards == 0) *out++ = sum;
  for (const int first : members(cards)) {
    const Bits rest = cards ^ only(first);
    const std::uint64_t start = sum + keys_[cell][first];
    if (size_of(rest) != 2) {
      out = arrange(rest, cell + 1, start, out);
      continue;
    }
    const int low = least_of(rest);
    const int high = least_of(rest & (rest - 1));
    *out++ = start + keys_[cell + 1][low] + keys_[cell + 2][high];
    *out++ = start + keys_[cell + 1][high] + keys_[cell + 2][low];
  }
  return out;
}

void CardFrames::mix_below(const State& s, Trail trail, Mixer& mixer) const {
  std::uint64_t laid = 0;
  std::size_t room = 0;
  int unlaid = 0;
  for (const Bits side : s.sides) {
    room += 4 * kOrders[size_of(side)];
    unlaid += size_of(side);
  }
  for (const Pair& move : trail.last(border_.cells() - 4 - unlaid)) laid += key(move);

  std::uint64_t* out = Mixer::scratch(room).data();
  std::array<std::array<Mixer::Keys, 4>, 4> arranged{};  // By place in the frame, then by set.
  for (const Border::Motion& motion :
       std::span(motions_).first(s.stage == Stage::motion ? motions_.size() : 1)) {
    std::uint64_t base = laid;
    std::array<Mixer::Keys, 4> lists;
    for (int side = 0; side < 4; ++side) {
      base += keys_[border_.corner(side)][s.corners[motion.corner(side)] - 1];
      Mixer::Keys& list = arranged[side][motion.side(side)];
      if (list.empty()) {
        const Bits cards = s.sides[motion.side(side)];
        list = {out, arrange(cards, next_cell(side, cards), 0, out)};
        out += list.size();
      }
      lists[side] = list;
    }
    mixer.product(base, lists);
  }
}

}  // namespace census::detail
