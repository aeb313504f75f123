#include <census/claims/statements.hpp>

#include <census/base/error.hpp>
#include <census/tables/row_block.hpp>
#include <census/text/words.hpp>

#include <set>

namespace census::detail {
namespace {

bool is_number(const Value& value) { return value.is<Integer>() || value.is<Fraction>(); }

Value tidy_table(const Value& table, const std::string& place) {
  const auto refuse = [&] {
    throw UsageError("{}: with by, each row needs a table of counts", place);
  };
  if (!table.is<Value::List>()) refuse();
  std::set<std::string> keys;
  for (const Value& entry : table.as<Value::List>()) {
    if (!entry.is<Value::List>() || entry.as<Value::List>().size() != 2) refuse();
    const Value& key = entry.as<Value::List>()[0];
    if (!(key.is<Integer>() || key.is<std::string>()) || !keys.insert(key.text()).second) refuse();
  }
  return sorted_table(table.as<Value::List>());
}

[[noreturn]] void refuse_bounds(const std::string& place) {
  throw UsageError("{}: between needs two numbers, [low, high]", place);
}

}  // namespace

StatementValues::StatementValues(Statement statement, const PreparedClaim& owner, bool verbal)
    : statement_(std::move(statement)), family_(*owner.grid.family), verbal_(verbal) {
  const Value& value = statement_.value;
  const std::string& by = owner.claim.question.by;
  has_word_keys_ =
      !by.empty() &&
      Job(*owner.claim.family, owner.first_params(), owner.claim.question).statistic().spell;
  has_terms_ = !owner.grid.axes.empty() && value.is<Value::List>();
  if (has_terms_ && (value.as<Value::List>().size() != owner.rows || owner.rows_are_open())) {
    throw UsageError("{}: the list has {} terms, but the ranges have {} rows", statement_.place,
                     value.as<Value::List>().size(), owner.rows);
  }
  if (has_terms_) return;
  work_out(value, owner.first_params(), [&](const std::string& text) {
    formulas_.try_emplace(text, text, statement_.place);
    return Value();
  });
}

Value StatementValues::at(std::size_t row, const Params& scope, const Runtime& runtime) const {
  // A list may have many long numbers, and it is copied as it is compared.
  std::optional<Reservation> memory;
  return work_out(
      has_terms_ ? statement_.value.as<Value::List>()[row] : statement_.value, scope,
      [&](const std::string& text) {
        Value value = has_terms_ ? Formula(text, statement_.place).value(scope, runtime)
                                 : formulas_.at(text).value(scope, runtime);
        if (const double bytes = bytes_of(value); bytes > 1024)
          (memory ? *memory : memory.emplace(runtime, "a claimed value")).grow(4 * bytes);
        return value;
      });
}

Value StatementValues::work_out(
    const Value& written, const Params& scope,
    const std::function<Value(const std::string&)>& value_of_formula) const {
  const auto respelled = [&](const Value& word) -> Value {
    return family_.words.respell ? family_.words.respell(scope, word.as<std::string>()) : word;
  };
  if (written.is<Value::List>()) {
    Value::List items;
    for (const Value& item : written.as<Value::List>()) {
      const bool is_word = has_word_keys_ && items.empty() && item.is<std::string>();
      items.push_back(is_word ? respelled(item) : work_out(item, scope, value_of_formula));
    }
    return items;
  }
  if (!written.is<std::string>()) return written;
  const std::string& text = written.as<std::string>();
  if (text == "none") return {};
  if (verbal_) return respelled(written);
  if (text == "true" || text == "false") return text == "true";
  return value_of_formula(text);
}

Statements::Statements(const PreparedClaim& owner) : is_table_(!owner.claim.question.by.empty()) {
  const Claim& claim = owner.claim;
  const Family& family = *owner.grid.family;
  const bool verbal =
      claim.family != nullptr &&
      contains(family.words.quantities, Job(family, owner.first_params(), claim.question).quantity);
  if (claim.claimed) claimed_.emplace(*claim.claimed, owner, verbal);
  if (claim.corrected) corrected_.emplace(*claim.corrected, owner, verbal);
  if (claim.value) value_.emplace(*claim.value, owner, false);
  if (claim.digest) digest_.emplace(*claim.digest, owner, true);
  if (!claim.between) return;
  const Value& bounds = claim.between->value;
  if (!bounds.is<Value::List>() || bounds.as<Value::List>().size() != 2)
    refuse_bounds(claim.between->place);
  for (const Value& bound : bounds.as<Value::List>())
    bounds_.emplace_back(Statement{bound, claim.between->place}, owner, false);
}

PreparedClaim::Expected Statements::at(std::size_t row, const Params& scope,
                                       const Runtime& runtime) const {
  const auto quantity = [&](const std::optional<StatementValues>& reading) -> std::optional<Value> {
    if (!reading) return {};
    const Value value = reading->at(row, scope, runtime);
    return is_table_ ? tidy_table(value, reading->place()) : value;
  };
  PreparedClaim::Expected expected{quantity(claimed_), quantity(corrected_)};
  if (value_) (void)value_->at(row, scope, runtime);
  if (digest_) {
    expected.digest = digest_->at(row, scope, runtime).text();
    if (expected.digest.size() != 16 ||
        expected.digest.find_first_not_of("0123456789abcdef") != std::string::npos)
      throw UsageError("{}: a digest is 16 lower-case hex digits", digest_->place());
  }
  for (const StatementValues& bound : bounds_) {
    expected.between.push_back(bound.at(row, scope, runtime));
    if (!is_number(expected.between.back())) refuse_bounds(bound.place());
  }
  return expected;
}

}  // namespace census::detail
