#pragma once

#include <census/problem/parameter.hpp>

namespace census::detail {

enum class Verdict { confirmed, erratum, refuted, conflict, incomplete };

std::string name_of(Verdict verdict);

struct Counterexample {
  Record indices;
  Params params;
  Value claimed;
  Value found;
  std::optional<Value> corrected;
  bool is_table = false;        ///< The values are lists of [key, count].
  std::optional<Integer> term;  ///< The index in a b-file, where that is not the row's own.
  /// Where it is in the file of a table, from 1; otherwise 0.
  std::uint64_t row = 0;
  std::uint64_t column = 0;
};

}  // namespace census::detail
