#pragma once

#include <census/problem/job.hpp>

namespace census::detail::pawn {

/// The family's parameters.
struct Rules {
  explicit Rules(const Params& params)
      : rows(params.number("rows")),
        cols(params.number("cols")),
        pawns(params.optional_number("pawns")),
        odd(params.has("parity")),
        diagonals(params.has("diagonals")) {}

  [[nodiscard]] int squares() const { return rows * cols; }
  [[nodiscard]] bool is_variant() const { return odd || diagonals || !pawns; }

  int rows;
  int cols;
  std::optional<int> pawns;  ///< Nothing for any number.
  bool odd;                  ///< Whether each line holds an odd number of pawns.
  bool diagonals;            ///< Whether the two main diagonals are lines too.
};

/// The bits of a motion's number in `board_symmetries`.
enum MotionBit { kFlipsRows = 1, kFlipsCols = 2, kTransposes = 4 };

Method search_method();
Method dp_method();
Method formula_method();
Method canonical_method();

/// The search's `count_fixed`.
Answer search_fixed(const Job& job, std::size_t motion, const Runtime& runtime);

}  // namespace census::detail::pawn
