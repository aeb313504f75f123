#include <enumerators/puzzles/frames/cards_least.hpp>

namespace census::detail {

// Classes are listed in the order of the plain list. With repeats that order could meet long dead
// ends, as a comparison may wait on many cells of the last side.
LeastFrames::LeastFrames(const Job& job)
    : CardFrames(job),
      sorts_sides_(job.group->normalise != nullptr),
      in_cell_order_(!cards_.has_repeats() &&
                     (job.goal == Question::Goal::list || job.goal == Question::Goal::solve)) {
  for (const Border::Motion& motion : motions_)
    sources_.push_back(border_.sources(motion, sorts_sides_));
}

LeastFrames::State LeastFrames::laid_out(const CardFrames::State& frame) const {
  State s{.frame = frame,
          .empty = below(border_.cells()),
          .rivals = static_cast<std::uint8_t>(below(motions_.size()) ^ 1)};
  for (int side = 0; side < 4; ++side) {
    int cell = border_.corner(side);
    s.cards[cell] = frame.corners[side];
    s.empty ^= only(cell);
    if (!sorts_sides_) continue;
    for (const int card : members(frame.sides[side])) place(s, ++cell, card);
  }
  compare(s);
  return s;
}

/// The least and the greatest value that a cell may come to hold.
std::pair<int, int> LeastFrames::bounds(const State& s, int cell) const {
  const Bits cards =
      (s.empty & only(cell)) != 0 ? s.frame.sides[border_.side_of(cell)] : only(s.cards[cell]);
  return {cards_.value(least_of(cards)), cards_.value(greatest_of(cards))};
}

/// Compares the frame with each rival image, as far as its cells are known.
void LeastFrames::compare(State& s) const {
  for (const int motion : members(Bits{s.rivals})) {
    s.rivals ^= only(motion);
    for (int cell = 0; cell < border_.cells(); ++cell) {
      const int source = sources_[motion][cell];
      if (source == cell) continue;
      const auto [low, high] = bounds(s, cell);
      const auto [image_low, image_high] = bounds(s, source);
      if (high < image_low) break;
      if (image_high < low) {
        s.least = Canonical::none;
        return;
      }
      if (const Bits unknown = s.empty & (only(cell) | only(source)); unknown != 0) {
        s.rivals |= only(motion);
        s.decides = least_of(unknown);
        break;
      }
    }
  }
  if (s.rivals == 0) s.least = Canonical::all;
}

void LeastFrames::solution(const State& s, SearchPath, Solution& out) const {
  for (int cell = 0; cell < border_.cells(); ++cell)
    out.push_back({cell, cards_.value(s.cards[cell])});
}

void LeastFrames::mix_below(const State& s, SearchPath, DigestAccumulator& accumulator) const {
  std::uint64_t laid = 0;
  for (const int cell : members(below(border_.cells()) ^ s.empty))
    laid += cards_.key_at(cell, s.cards[cell]);
  std::size_t room = 0;
  for (const Bits side : s.frame.sides) room += cards_.orders(side).low_word();

  std::uint64_t* out = DigestAccumulator::scratch(room).data();
  std::array<DigestAccumulator::Keys, 4> lists;
  std::size_t used = 0;
  for (int side = 0; side < 4; ++side) {
    if (s.frame.sides[side] == 0) continue;
    const int first = least_of(s.empty & ~below(border_.corner(side)));
    lists[used] = {out, cards_.arrange(s.frame.sides[side], first, out)};
    out += lists[used++].size();
  }
  accumulator.product(laid, std::span(lists).first(used));
}

}  // namespace census::detail
