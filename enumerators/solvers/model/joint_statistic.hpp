#pragma once

#include <census/problem/model.hpp>
#include <enumerators/solvers/model/minizinc/reading.hpp>

// For `--by a,b`, the statistics become the digits of one number, so the methods see only one.
namespace census::detail::csp {

using KeyRanges = std::vector<std::pair<Int, Int>>;

/// The bounds of each statistic but the first, as flattening and presolve find them.
KeyRanges key_ranges(Source source, const std::vector<std::string>& statistics,
                     const Runtime& runtime);
/// That number, in MiniZinc.
std::string joint_expression(const std::vector<std::string>& statistics, const KeyRanges& ranges);
/// The ranges differ from row to row of a table, so its results have digits of a fixed width.
Statistic joint_statistic(const std::string& name, const KeyRanges& ranges);

}  // namespace census::detail::csp
