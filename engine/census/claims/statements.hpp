#pragma once

#include <census/claims/claim.hpp>
#include <census/tables/formula.hpp>

#include <map>

namespace census::detail {

/// Works out what a statement says at each row.
class StatementValues {
 public:
  StatementValues(Statement statement, const PreparedClaim& owner, bool verbal);

  [[nodiscard]] Value at(std::size_t row, const Params& scope, const Runtime& runtime) const;
  [[nodiscard]] const std::string& place() const { return statement_.place; }

 private:
  Value work_out(const Value& written, const Params& scope,
                 const std::function<Value(const std::string&)>& value_of_formula) const;

  Statement statement_;
  const Family& family_;
  bool verbal_;
  bool has_terms_ = false;
  bool has_word_keys_ = false;
  std::map<std::string, Formula> formulas_;
};

/// All the statements of a claim, parsed once.
class Statements {
 public:
  explicit Statements(const PreparedClaim& owner);

  [[nodiscard]] bool empty() const {
    return !claimed_ && !corrected_ && !value_ && !digest_ && bounds_.empty();
  }
  [[nodiscard]] PreparedClaim::Expected at(std::size_t row, const Params& scope,
                                           const Runtime& runtime) const;

 private:
  bool is_table_;
  std::optional<StatementValues> claimed_;
  std::optional<StatementValues> corrected_;
  std::optional<StatementValues> value_;
  std::optional<StatementValues> digest_;
  std::vector<StatementValues> bounds_;
};

}  // namespace census::detail
