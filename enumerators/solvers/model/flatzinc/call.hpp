#pragma once

#include <enumerators/solvers/model/network/network.hpp>

#include <map>
#include <string_view>
#include <unordered_map>

namespace census::detail::csp {

/// A constant, or the number of a variable.
struct Operand {
  Int value = 0;
  bool is_variable = false;
};

/// What a FlatZinc expression stands for.
struct Expression {
  enum class Type : std::uint8_t { scalar, array, set, string, other };

  Type type = Type::other;
  Operand scalar;
  std::span<const Operand> items;
  bool is_named = false;  ///< Then its items stay where they are until the file has been read.
  Domain set;
  std::string_view string;
};

/// A network under construction, with the parts that its constraints can share.
class NetworkBuilder {
 public:
  explicit NetworkBuilder(Network& into) : network(into) {}

  Var variable_for(Operand operand);
  /// A Boolean that says whether the variable has this value.
  Var indicator(Var var, Int value);

  Network& network;
  std::map<const Operand*, std::shared_ptr<const std::vector<Int>>> named_rows;

 private:
  std::unordered_map<Int, Var> constants_;
  std::map<std::pair<Var, Int>, Var> indicators_;
};

/// The arguments of one constraint, numbered from 0. Each function throws UsageError if the
/// argument is of another type.
class PredicateCall {
 public:
  PredicateCall(std::string_view predicate, std::span<const Expression> arguments,
                NetworkBuilder& builder)
      : network(builder.network), predicate_(predicate), arguments_(arguments), builder_(builder) {}

  [[nodiscard]] std::size_t size() const { return arguments_.size(); }
  [[nodiscard]] Operand operand(int i) const;
  [[nodiscard]] std::span<const Operand> operands(int i) const;
  [[nodiscard]] Var var(int i) const { return builder_.variable_for(operand(i)); }
  [[nodiscard]] std::vector<Var> vars(int i) const;
  [[nodiscard]] Int integer(int i) const;
  [[nodiscard]] std::vector<Int> integers(int i) const;
  /// The same, shared by all the constraints that name one array.
  [[nodiscard]] std::shared_ptr<const std::vector<Int>> rows(int i) const;
  [[nodiscard]] const Domain& set(int i) const;
  [[nodiscard]] std::string_view string(int i) const;

  [[nodiscard]] NetworkBuilder& builder() const { return builder_; }
  /// Throws UsageError unless `condition` holds. `what` follows "needs".
  void require(bool condition, std::string_view what) const;

  Network& network;

 private:
  [[nodiscard]] const Expression& argument(int i, Expression::Type type, const char* what) const;

  std::string_view predicate_;
  std::span<const Expression> arguments_;
  NetworkBuilder& builder_;
};

/// Adds a FlatZinc constraint to the network. Throws UsageError if it is not known.
void post(std::string_view predicate, std::span<const Expression> arguments,
          NetworkBuilder& builder);

}  // namespace census::detail::csp
