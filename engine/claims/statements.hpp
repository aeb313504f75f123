#pragma once

#include <census/claims/claim.hpp>
#include <census/claims/formula.hpp>

#include <map>

namespace census::detail {

/// Works out what a statement says at each row.
class Reading {
 public:
  Reading(Statement statement, const Case& owner, bool verbal);

  [[nodiscard]] Value at(std::size_t row, const Record& scope, const Runtime& runtime) const;
  [[nodiscard]] const std::string& place() const { return statement_.place; }

 private:
  Value work_out(const Value& written,
                 const std::function<Value(const std::string&)>& value_of_formula) const;

  Statement statement_;
  bool verbal_;
  bool has_terms_ = false;
  bool has_word_keys_ = false;
  std::map<std::string, Formula> formulas_;
};

/// All the statements of a claim, parsed once.
class Statements {
 public:
  explicit Statements(const Case& owner);

  [[nodiscard]] bool empty() const {
    return !claimed_ && !corrected_ && !value_ && !digest_ && bounds_.empty();
  }
  [[nodiscard]] Case::Expected at(std::size_t row, const Record& scope,
                                  const Runtime& runtime) const;

 private:
  bool is_table_;
  std::optional<Reading> claimed_;
  std::optional<Reading> corrected_;
  std::optional<Reading> value_;
  std::optional<Reading> digest_;
  std::vector<Reading> bounds_;
};

}  // namespace census::detail
