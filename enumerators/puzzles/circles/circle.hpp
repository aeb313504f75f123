#pragma once

#include <census/problem/row_method.hpp>

#include <type_traits>

namespace census::detail {

/// The options of a count-out, and none of its logic. `Int` is a machine integer or an Integer.
/// A place is the number that a person wears, from 1. A position is counted from 0, from where the
/// count starts and in its direction.
template <class Int>
struct Circle {
  explicit Circle(const Params& params)
      : n(narrow(params.integer("n"))),
        step(narrow(params.integer("step"))),
        keep(params.number("keep")),
        from(narrow(params.integer("from"))),
        turn(params.has("turn") ? narrow(params.integer("turn")) : 0),
        backwards(params.flag("backwards")) {}

  static Int narrow(const Integer& value) {
    if constexpr (std::is_same_v<Int, Integer>) {
      return value;
    } else {
      return value.get_si();
    }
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
  Int from;
  Int turn;  ///< Zero unless the question is who leaves in that turn.
  bool backwards;
};

/// Calls `use` with the circle, in machine words if numbers up to `largest` leave room to add.
auto with_circle(const Params& params, const Integer& largest, const auto& use) {
  return largest < kRowWordLimit ? use(Circle<std::int64_t>(params)) : use(Circle<Integer>(params));
}

/// The circles of a run of a table's rows.
template <class Int>
struct CircleRun {
  /// Nothing if the rows do not ask for places.
  static std::optional<CircleRun> of(const Job& first, const RowRun& run) {
    using C = Circle<Int>;
    const std::string& quantity = first.quantity;
    if (first.params.has("place") || run.parameter == "keep" ||
        !(first.params.has("turn") ? quantity == "leaver" : quantity.starts_with("survivor")))
      return {};
    const std::string& name = run.parameter;
    return CircleRun{C(first.params),
                     name == "n"      ? &C::n
                     : name == "step" ? &C::step
                     : name == "from" ? &C::from
                                      : &C::turn,
                     static_cast<Int>(run.stride), quantity == "survivors"};
  }

  [[nodiscard]] Circle<Int> at(std::uint64_t row) const {
    Circle<Int> circle = first;
    circle.*varying += static_cast<Int>(row) * stride;
    return circle;
  }
  /// How many places a row has.
  [[nodiscard]] int places() const { return is_list ? first.keep : 1; }

  Circle<Int> first;
  Int Circle<Int>::*varying;
  Int stride;
  bool is_list;
};

}  // namespace census::detail
