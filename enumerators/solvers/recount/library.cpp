#include <enumerators/solvers/recount/flatzinc.hpp>

#include <census/text/words.hpp>

namespace census::detail::recount {
namespace {

// The standard decompositions of these constraints have variables that the rest do not decide.

std::string lex(const std::string& name, const std::string& type, const std::string& at_end) {
  return fmt::format(R"(
function var bool: {0}_from(array[int] of var {1}: x, array[int] of var {1}: y, int: i) =
  if i > length(x) \/ i > length(y) then length(x) {2} length(y)
  else x[i] < y[i] \/ (x[i] = y[i] /\ {0}_from(x, y, i + 1)) endif;
predicate {0}(array[int] of var {1}: x, array[int] of var {1}: y) = {0}_from(array1d(x), array1d(y), 1);
)",
                     name, type, at_end);
}

std::string choice(const std::string& name, const std::string& items, const std::string& result) {
  return fmt::format(R"(
predicate {0}(array[int] of var bool: c, array[int] of {1}: x, var {2}: y) =
  array_var_{2}_element(min([i + length(c) * (1 - bool2int(array1d(c)[i])) | i in 1..length(c)]), array1d(x), y);
)",
                     name, items, result);
}

constexpr const char* kBasics = R"(
include "nosets.mzn";
predicate census_table(array[int] of var int: x, array[int] of int: rows);
predicate census_circuit(array[int] of var int: successors, int: first);
)";

constexpr const char* kMarks = R"(
predicate recount_mark(string: name, array[int] of var int: numbers);
function array[int] of any $T: recount_items(any $T: x) = [x];
function array[int] of any $T: recount_items(array[$X] of any $T: x) = array1d(x);
function array[int] of var int: recount_numbers(array[int] of var int: x) = x;
function array[int] of var int: recount_numbers(array[int] of var bool: x) = [bool2int(b) | b in x];
function array[int] of var int: recount_numbers(array[int] of var opt int: x) =
  [if k = 1 then bool2int(occurs(item)) else item default 0 endif | item in x, k in 1..2];
function array[int] of var int: recount_numbers(array[int] of var opt bool: x) =
  [bool2int(if k = 1 then occurs(item) else item default false endif) | item in x, k in 1..2];
function array[int] of var int: recount_numbers(array[int] of var set of int: x) =
  [bool2int(member in item) | item in x, member in array_union([ub(item) | item in x])];
function array[int] of var int: recount_numbers(array[int] of string: x) = [];
)";

}  // namespace

const std::map<std::string, std::string>& library() {
  static const auto kFiles = [] {
    std::map<std::string, std::string> files{
        {"redefinitions.mzn", kBasics},
        {"redefinitions-2.0.mzn", R"(
predicate bool_clause_reif(array[int] of var bool: as, array[int] of var bool: bs, var bool: b);
predicate array_int_maximum(var int: m, array[int] of var int: x);
predicate array_int_minimum(var int: m, array[int] of var int: x);
predicate array_float_maximum(var float: m, array[int] of var float: x);
predicate array_float_minimum(var float: m, array[int] of var float: x);)"},
        {"fzn_all_different_int.mzn", "predicate fzn_all_different_int(array[int] of var int: x);"},
        {"fzn_circuit.mzn", R"(
predicate fzn_circuit(array[int] of var int: x) = length(x) = 0 \/ census_circuit(array1d(x), min(index_set(x)));)"},
        {"fzn_table_int.mzn", R"(
predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0 else census_table(array1d(x), array1d(t)) endif;)"}};
    for (const std::string type : {"int", "bool"}) {
      for (const auto& [name, at_end] :
           {std::pair{"fzn_lex_less_", "<"}, {"fzn_lex_lesseq_", "<="}})
        files[name + type + ".mzn"] = lex(name + type, type, at_end);
      files["fzn_if_then_else_var_" + type + ".mzn"] =
          choice("fzn_if_then_else_var_" + type, "var " + type, type);
    }
    files["fzn_if_then_else_int.mzn"] = choice("fzn_if_then_else_int", "int", "int");
    return files;
  }();
  return kFiles;
}

std::string marks_for(const std::vector<std::string>& expressions) {
  std::string items = kMarks;
  for (const std::string& each : expressions)
    items += fmt::format("constraint recount_mark(\"{}\", recount_numbers(recount_items({})));\n",
                         replaced(replaced(each, "\\", ""), "\"", ""), each);
  return items;
}

}  // namespace census::detail::recount
