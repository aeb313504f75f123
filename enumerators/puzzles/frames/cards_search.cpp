#include <enumerators/puzzles/frames/cards_search.hpp>

#include <enumerators/puzzles/frames/cards_fixed.hpp>
#include <enumerators/puzzles/frames/cards_least.hpp>
#include <enumerators/puzzles/frames/cards_methods.hpp>

#include <numeric>

namespace census::detail {
namespace {

using Keys = DigestAccumulator::Keys;

/// Writes `base` plus one key from each list, in every way, and returns the end.
std::uint64_t* add_pairs(std::uint64_t base, Keys firsts, Keys seconds, std::uint64_t* out) {
  // The orders of three or more different cards come in sixes, which stay in registers.
  constexpr std::size_t kChunk = 6;
  for (; seconds.size() >= kChunk; seconds = seconds.subspan(kChunk)) {
    std::array<std::uint64_t, kChunk> chunk{};
    for (std::size_t i = 0; i < kChunk; ++i) chunk[i] = base + seconds[i];
    for (const std::uint64_t first : firsts) {
      for (const std::uint64_t second : chunk) *out++ = first + second;
    }
  }
  for (const std::uint64_t second : seconds) {
    for (const std::uint64_t first : firsts) *out++ = base + first + second;
  }
  return out;
}

}  // namespace

CardFrames::CardFrames(const Job& job)
    : border_(job.params),
      cards_(job),
      motions_(border_.motions()),
      wanted_sum_(job.params.optional_number("sum")),
      only_rising_(job.filters_classes() && job.group->normalise),
      side_order_(border_.width <= border_.height ? std::array{0, 2, 1, 3}
                                                  : std::array{1, 3, 0, 2}),
      total_(cards_.total_of_lowest(below(border_.cells()), border_.cells())),
      class_size_(Integer(motions_.size() * border_.side_orders())) {
  for (int i = 0; i < std::ssize(motions_); ++i) {
    for (int side = 0; side < 4; ++side) bringing_[motions_[i].side(side)][side] |= only(i);
  }
}

std::array<int, 4> CardFrames::corner_values(const State& s, Border::Motion motion) const {
  std::array<int, 4> values{};
  for (int i = 0; i < 4; ++i) values[i] = cards_.value(s.corners[motion.corner(i)]);
  return values;
}

/// The four sides together count every card once and the corners twice.
bool CardFrames::close_corners(State& s) const {
  int total = total_;
  for (const int card : s.corners) total += cards_.value(card);
  s.sum = total / 4;
  if (total % 4 != 0 || s.sum != wanted_sum_.value_or(s.sum)) return false;
  if (!cards_.has_residue(border_.width, s.sum) || !cards_.has_residue(border_.height, s.sum))
    return false;
  s.stage = Stage::sets;
  return (!cards_.has_repeats() || find_images(s)) && open_side(s, 0);
}

/// Where corners are equal, two motions may give the same ones; false if one gives lesser ones.
bool CardFrames::find_images(State& s) const {
  std::array<std::array<int, 4>, 8> images{};
  for (int i = 0; i < std::ssize(motions_); ++i) {
    images[i] = corner_values(s, motions_[i]);
    if (images[i] < images[0]) return false;
    if (std::count(images.begin(), images.begin() + i, images[i]) > 0) s.images ^= only(i);
  }
  return true;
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
    if (cards_.total_of_highest(s.free, 2 * s.left) < both) return false;
  }
  return s.left > 0 || (s.need == 0 && open_side(s, step + 1));
}

CardFrames::State CardFrames::moved(const State& s, Border::Motion motion) {
  State image{.stage = Stage::order, .images = 1, .sum = s.sum};
  for (int i = 0; i < 4; ++i) {
    image.corners[i] = s.corners[motion.corner(i)];
    image.sides[i] = s.sides[motion.side(i)];
  }
  return image;
}

Count CardFrames::orders(const State& s) const {
  Count product = 1;
  for (const Bits side : s.sides) product = product * cards_.orders(side);
  return product;
}

Count CardFrames::frames_below(const State& s) const {
  if (s.stage == Stage::motion && !cards_.has_repeats()) return class_size_;
  return orders(s) * size_of(images_of(s));
}

void CardFrames::solution(const State& s, SearchPath path, Solution& out) const {
  const SearchPath laid = path.last(border_.cells() - 4);
  for (int side = 0; side < 4; ++side) {
    out.push_back({border_.corner(side), cards_.value(s.corners[side])});
    const SearchPath inside = laid.subspan(border_.corner(side) - side, border_.inside(side));
    out.insert(out.end(), inside.begin(), inside.end());
  }
}

bool CardFrames::mixable(const State& s) const {
  constexpr std::uint64_t kMostOrders = 40'320;  // More would not stay in cache.
  return s.stage >= Stage::motion && std::all_of(s.sides.begin(), s.sides.end(), [&](Bits side) {
           return size_of(side) <= 8 || cards_.orders(side).at_most(kMostOrders);
         });
}

/// Two motions that bring the same sets to one pair of opposite sides are mixed as one product. Its
/// third list has all that differs between them: the corners, and the orders of the other sides.
void CardFrames::mix_below(const State& s, SearchPath path, DigestAccumulator& accumulator) const {
  std::array<std::size_t, 4> sizes{};
  int unlaid = 0;
  for (int set = 0; set < 4; ++set) {
    sizes[set] = cards_.orders(s.sides[set]).low_word();
    unlaid += size_of(s.sides[set]);
  }
  std::uint64_t laid = 0;
  for (const Pair& move : path.last(border_.cells() - 4 - unlaid)) laid += key(move);

  // The third list comes from the two sets that have the fewer orders.
  const int few = sizes[0] * sizes[2] <= sizes[1] * sizes[3] ? 0 : 1;
  const std::size_t most_merged = 2 * sizes[few] * sizes[few + 2];
  const std::size_t all_sizes = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  std::uint64_t* end = DigestAccumulator::scratch(4 * (most_merged + all_sizes)).data();
  std::uint64_t* out = end + 4 * most_merged;
  std::array<std::array<const std::uint64_t*, 4>, 4> arranged{};  // By set, then side.
  const auto orders_on = [&](int side, int set) {
    if (arranged[set][side] == nullptr)
      arranged[set][side] =
          std::exchange(out, cards_.arrange(s.sides[set], next_cell(side, s.sides[set]), out));
    return Keys(arranged[set][side], sizes[set]);
  };

  // All the lists are written first, since a vector load must wait for the narrower stores to end.
  std::array<std::array<Keys, 3>, 4> products;
  const int many = 1 - few;
  for (int side = 0; side < 4; ++side) {
    const Bits images = images_of(s) & bringing_[many][side];
    if (images == 0) continue;
    const std::uint64_t* const merged = end;
    for (const int image : members(images)) {
      const Border::Motion motion = motions_[image];
      std::uint64_t corners = 0;
      for (int i = 0; i < 4; ++i)
        corners += cards_.key_at(border_.corner(i), s.corners[motion.corner(i)]);
      const int next = (side + 1) % 4;
      end = add_pairs(corners, orders_on(next, motion.side(next)),
                      orders_on(next ^ 2, motion.side(next ^ 2)), end);
    }
    products[side] = {Keys(merged, end), orders_on(side, many), orders_on(side ^ 2, many ^ 2)};
  }
  for (std::array<Keys, 3>& lists : products) {
    if (!lists[0].empty()) accumulator.product(laid, lists);
  }
}

Method cards_by_search() {
  const auto tree = [](const Job& job, const Runtime& runtime) {
    return job.filters_classes() && job.prunes_classes() ? tree_of(LeastFrames(job), job, runtime)
                                                         : tree_of(CardFrames(job), job, runtime);
  };
  Method method = search_method(tree, /*prunes_classes=*/true);
  method.count_fixed = [](const Job& job, std::size_t motion, const Runtime& runtime) {
    return search([&](const Job&) { return FixedFrames(job, motion); }).evaluate(job, runtime);
  };
  return method;
}

}  // namespace census::detail
