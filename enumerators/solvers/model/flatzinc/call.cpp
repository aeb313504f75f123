#include <enumerators/solvers/model/flatzinc/call.hpp>

#include <census/base/error.hpp>

namespace census::detail::csp {

Var NetworkBuilder::variable_for(Operand operand) {
  if (operand.is_variable) return operand.value;
  const auto [place, is_new] = constants_.try_emplace(operand.value);
  if (is_new) place->second = network.add_constant(operand.value);
  return place->second;
}

Var NetworkBuilder::indicator(Var var, Int value) {
  const auto [place, is_new] = indicators_.try_emplace({var, value});
  if (is_new) place->second = network.add_indicator({1}, {var}, {value, value});
  return place->second;
}

const Expression& PredicateCall::argument(int i, Expression::Type type, const char* what) const {
  if (arguments_[i].type != type)
    throw UsageError("argument {} of {} must be {}", i + 1, predicate_, what);
  return arguments_[i];
}

void PredicateCall::require(bool condition, std::string_view what) const {
  if (!condition) throw UsageError("{} needs {}", predicate_, what);
}

Operand PredicateCall::operand(int i) const {
  return argument(i, Expression::Type::scalar, "an integer or a Boolean").scalar;
}

std::span<const Operand> PredicateCall::operands(int i) const {
  return argument(i, Expression::Type::array, "an array of integers or Booleans").items;
}

std::vector<Var> PredicateCall::vars(int i) const {
  std::vector<Var> all;
  all.reserve(operands(i).size());
  for (const Operand& item : operands(i)) all.push_back(builder_.variable_for(item));
  return all;
}

Int PredicateCall::integer(int i) const {
  if (operand(i).is_variable)
    throw UsageError("argument {} of {} must be a constant", i + 1, predicate_);
  return operand(i).value;
}

std::vector<Int> PredicateCall::integers(int i) const {
  std::vector<Int> all;
  all.reserve(operands(i).size());
  for (const Operand& item : operands(i)) {
    if (item.is_variable)
      throw UsageError("argument {} of {} must hold only constants", i + 1, predicate_);
    all.push_back(item.value);
  }
  return all;
}

std::shared_ptr<const std::vector<Int>> PredicateCall::rows(int i) const {
  if (!arguments_[i].is_named) return std::make_shared<std::vector<Int>>(integers(i));
  auto& shared = builder_.named_rows[operands(i).data()];
  if (!shared) shared = std::make_shared<std::vector<Int>>(integers(i));
  return shared;
}

const Domain& PredicateCall::set(int i) const {
  return argument(i, Expression::Type::set, "a constant set of integers").set;
}

std::string_view PredicateCall::string(int i) const {
  return argument(i, Expression::Type::string, "a string").string;
}

}  // namespace census::detail::csp
