#pragma once

#include <census/core/family.hpp>

#include <type_traits>

namespace census::detail {

/// The rules of a count-out. A position is counted from 0, from where the count starts and in its
/// direction; a place is the number that a person wears. `Int` is a machine word or an Integer.
template <class Int>
struct Circle {
  explicit Circle(const Params& params)
      : n(narrow(params.integer("n"))),
        step(narrow(params.integer("step"))),
        keep(params.number("keep")),
        start(narrow(params.integer("from")) - 1),
        backwards(params.flag("backwards")) {}

  static Int narrow(const Integer& value) {
    if constexpr (std::is_same_v<Int, Integer>) {
      return value;
    } else {
      return value.get_si();
    }
  }

  /// The place from 0, before it is brought back into the circle.
  [[nodiscard]] Int unwrapped(const Int& position) const {
    return backwards ? Int(start - position) : Int(start + position);
  }

  [[nodiscard]] Int place(const Int& position, const Int& size) const {
    Int place = unwrapped(position);
    if (place < 0) place += size;
    if (place >= size) place -= size;
    return place + 1;
  }

  /// The cost of one step of arithmetic, for a Pacer.
  [[nodiscard]] std::uint64_t weight() const {
    if constexpr (std::is_same_v<Int, Integer>) {
      return (1 + bit_length(n) / 256) * (1 + bit_length(step) / 256);
    }
    return 1;
  }

  Int n;
  Int step;
  int keep;
  Int start;
  bool backwards;
};

/// Calls `use` with the circle, in machine words if numbers up to `largest` leave room to add.
auto with_circle(const Params& params, const Integer& largest, const auto& use) {
  return largest < Sweep::kLimit ? use(Circle<std::int64_t>(params)) : use(Circle<Integer>(params));
}

}  // namespace census::detail
