#pragma once

#include <enumerators/solvers/model/network/network.hpp>

#include <census/base/solution.hpp>
#include <census/runtime/runtime.hpp>

#include <string>

namespace census::detail::csp {

/// A variable or an array as the user knows it, and how it lies in a solution's numbers.
struct Output {
  enum class Type : std::uint8_t {
    integer,
    boolean,
    set,
    /// It has no numbers. Its name is an assignment to a tuple or a record, in which `$n$` stands
    /// for the next item of the n-th output after it.
    layout,
    literals,  ///< The variables of a CNF file, whose numbers are its `members`.
  };

  /// A set has a 0 or 1 for each possible member. An optional value follows a 1 if it occurs, and
  /// is otherwise 0 0.
  [[nodiscard]] std::size_t numbers_per_item() const {
    return type == Type::layout ? 0 : type == Type::set ? members.size() : is_optional ? 2 : 1;
  }
  [[nodiscard]] std::size_t items() const;
  /// Such as `x[2,3]`.
  [[nodiscard]] std::string name_of_number(std::size_t number) const;
  /// One item as MiniZinc data, given all the output's numbers.
  [[nodiscard]] std::string item_text(std::span<const Pair> numbers, std::size_t item) const;
  /// An assignment in MiniZinc's data format, with its newline.
  [[nodiscard]] std::string assignment(std::span<const Pair> numbers) const;

  std::string name;
  Type type = Type::integer;
  bool is_optional = false;
  bool is_field = false;  ///< Whether it is written as a part of the layout before it.
  std::vector<std::pair<Int, Int>> index_sets;  ///< None for a single variable.
  std::vector<Int> members;
  std::vector<Var> vars;
  std::pair<Int, Int> range;  ///< It holds each of its numbers, as far as that is within limits.
};

/// Given outputs that start with a layout, marks its fields. Their number is its one member. Throws
/// UsageError unless it names each of their items.
void adopt_fields(std::span<Output> outputs);

/// A solution as assignments in MiniZinc's data format, each with its newline.
std::string assignments(std::span<const Output> outputs, const Solution& solution);
/// The same on one line.
std::string one_line(const std::string& assignments);

/// Names in a message, of which only the first few are spelled out.
std::string listed(const std::vector<std::string>& names);
[[noreturn]] void refuse_float(std::string_view name);

/// What the user asks to count, and to split the count by.
struct Selection {
  /// `output` stands for the variables that are marked for output, and `all` for all the user's
  /// own.
  [[nodiscard]] bool is_over(std::string_view word) const {
    return over.size() == 1 && over[0] == word;
  }

  std::vector<std::string> over;
  std::string statistic;
};

struct Objective {
  Var var;
  bool maximises;
};

struct FlatModel {
  /// As the user would know it, where that can be told.
  [[nodiscard]] std::string name_of(Var var) const;
  /// Makes the numbers of the outputs the network's solution.
  void collect_solution();

  /// Leaves only the solutions in which the objective, if there is one, has this value.
  void fix_objective(std::optional<Int> optimum);

  Network network;
  std::optional<Objective> objective;
  std::vector<Output> outputs;
  std::size_t marked_outputs = 0;  ///< If there are any, the outputs are those of `census_output`.
  std::vector<std::string_view> names;  ///< By variable, within the text. Some are empty.
  std::vector<std::string> warnings;
};

/// Reads FlatZinc. The memory of the result is added to `memory`. Throws UsageError, whose message
/// starts with `path` and the line, unless `path` is empty.
FlatModel read_flatzinc(std::string_view text, const std::string& path, const Selection& selection,
                        Reservation& memory, const Runtime& runtime);

}  // namespace census::detail::csp
