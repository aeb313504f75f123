#pragma once

#include <enumerators/puzzles/circles/circle.hpp>

// Let the count run on without starting again, so that a person who is passed gets a new number.
// Whoever leaves `before` turns from the end does so on a known number, and each of his earlier
// numbers follows from the next. If d is how far such a number is below step * n + 1, then d starts
// at before * step + 1, and goes on by d = ceil(d * step / (step - 1)), whatever n is.
namespace census::detail {

/// Iterates until d stands for a number of the first lap. While its increment stays the same, d
/// takes all those steps at once.
template <class Int>
void iterate_ceilings(const Circle<Int>& circle, Int& d, Pacer& pacer) {
  const Int passed = circle.step - 1;
  const Int bound = passed * circle.n;
  for (const std::uint64_t weight = 2 * circle.weight(); d <= bound; pacer.step(weight)) {
    const Int increment = (d - 1) / passed + 1;
    if (increment >= passed) {
      d += increment;
    } else {
      d += (circle.step - (d - 1) / increment - 1) * increment;
    }
  }
}

/// The place that a final d stands for, before it is brought back into 1..n.
template <class Int>
Int raw_place(const Circle<Int>& circle, const Int& d) {
  const Int position = circle.step * circle.n - d;
  return circle.backwards ? Int(circle.from - position) : Int(circle.from + position);
}

/// How many times n must be added to a raw place: -1, 0 or 1.
template <class Int>
int laps_short(const Circle<Int>& circle, const Int& raw) {
  return raw < 1 ? 1 : raw > circle.n ? -1 : 0;
}

template <class Int>
Int place_of(const Circle<Int>& circle, const Int& d) {
  const Int raw = raw_place(circle, d);
  return raw + laps_short(circle, raw) * circle.n;
}

template <class Int>
Int first_d(const Circle<Int>& circle, const std::type_identity_t<Int>& before) {
  return before * circle.step + 1;
}

/// The place of whoever leaves `before` turns from the end.
template <class Int>
[[gnu::always_inline]] inline Int leaver(const Circle<Int>& circle,
                                         const std::type_identity_t<Int>& before, Pacer& pacer) {
  Int d = first_d(circle, before);
  iterate_ceilings(circle, d, pacer);
  return place_of(circle, d);
}

}  // namespace census::detail
