#include <census/claims/claim.hpp>

#include <census/base/error.hpp>
#include <census/claims/claimed_terms.hpp>
#include <census/claims/statements.hpp>
#include <census/tables/confirm.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

Solution solution_of(const Value& array, Shape shape, const std::string& place) {
  const auto refuse = [&] {
    throw UsageError(
        "{}: contains needs a list of solutions, each as list --format jsonl prints it", place);
  };
  const auto number = [&](const Value& value) -> std::int64_t {
    if (!value.is<Integer>() || !value.as<Integer>().fits_sint_p()) refuse();
    return value.as<Integer>().get_si();
  };
  if (!array.is<Value::List>()) refuse();
  Solution solution;
  for (const Value& item : array.as<Value::List>()) {
    if (shape == Shape::pairs) {
      if (!item.is<Value::List>() || item.as<Value::List>().size() != 2) refuse();
      solution.push_back({number(item.as<Value::List>()[0]), number(item.as<Value::List>()[1])});
    } else {
      solution.push_back(shape == Shape::set ? Pair{number(item), 0}
                                             : Pair{std::ssize(solution), number(item)});
    }
  }
  std::sort(solution.begin(), solution.end());
  return solution;
}

/// A b-file with no range beside it is a claim about the family's first option.
void index_by_bfile(PreparedClaim& into, const Runtime& runtime) {
  Claim& claim = into.claim;
  if (!make_grid(*claim.family, claim.settings, runtime).axes.empty()) return;
  const std::vector<Parameter>& parameters = claim.family->parameters;
  const auto is_first = [&](const Setting& setting) { return setting.name == parameters[0].name; };
  if (parameters.empty() || parameters[0].kind != Parameter::Kind::integer ||
      std::any_of(claim.settings.begin(), claim.settings.end(), is_first)) {
    throw UsageError("a b-file needs an index: a range on an option, or --for");
  }
  claim.settings.push_back({parameters[0].name, fmt::format("{}..{}", into.bfile->first_index(),
                                                            into.bfile->last_index())});
  into.ends_with_bfile = true;
}

void check_form(const Claim& claim) {
  if (!claim.asks_quantity() && !claim.contains && !claim.check) {
    throw UsageError(
        "the claim checks nothing; it needs claimed, bfile, between, digest, contains or check");
  }
  if (claim.claimed && claim.bfile) throw UsageError("give claimed or bfile, not both");
  if (claim.corrected && !claim.claimed && !claim.bfile)
    throw UsageError("corrected needs claimed or bfile too, to say which value it corrects");
  if (claim.offset && !claim.bfile)
    throw UsageError(
        "offset gives the first line number in a b-file, so the claim needs bfile too");
  if (claim.bfile && !claim.question.by.empty())
    throw UsageError("a b-file holds one number for each row, so the claim cannot use by");
  if ((claim.family != nullptr) == claim.value.has_value())
    throw UsageError("a claim needs a family or a value, not both");
}

/// Whatever a job would refuse later.
void check_jobs(const PreparedClaim& checked) {
  const Claim& claim = checked.claim;
  const Params params = checked.first_params();
  (void)unbudgeted_jobs(*claim.family, params, claim.question, claim.methods);
  if (claim.check) (void)Job(*claim.family, params, {.check = claim.check});
  if (!claim.contains) return;
  (void)Job(*claim.family, params, {.goal = Question::Goal::list, .quantity = "count"});
}

void lay_out_rows(PreparedClaim& into, const Runtime& runtime) {
  static const Family kArithmetic{.name = "a claim with no family"};
  Claim& claim = into.claim;
  check_form(claim);
  claim.question.digest = claim.digest.has_value();
  if (claim.family != nullptr) {
    // Named outright, so that a construction's bound cannot stand in for the main quantity.
    const auto is_set = [&](const Parameter& option) {
      return std::any_of(claim.settings.begin(), claim.settings.end(), [&](const Setting& setting) {
        return !setting.is_index && setting.name == option.name;
      });
    };
    if (claim.question.quantity.empty())
      claim.question.quantity = default_quantity(*claim.family, is_set);
    const Method& last = claim.family->methods.back();
    if (last.replays && contains(last.quantities, claim.question.quantity))
      claim.question.check = claim.check;
  }
  if (claim.bfile) index_by_bfile(into, runtime);
  into.grid = make_grid(claim.family != nullptr ? *claim.family : kArithmetic, claim.settings,
                        runtime, claim.question.by);
  into.grid.validate(runtime);
  const Integer rows = into.grid.size(runtime);
  if (rows > kMostClaimRows) throw UsageError("a claim may have at most {} rows", kMostClaimRows);
  into.rows = rows.get_ui();
  if (into.rows_are_open()) {
    const Range open{into.bfile->first_index(), into.bfile->first_index() + kMostClaimRows};
    into.grid.axes[0].range = [open](const Record&) { return Range(open); };
    claim.settings.back().value = fmt::format("{}..", open.first);
  }
  if (claim.family != nullptr) check_jobs(into);
}

/// As far as the file has been read.
void require_terms(const PreparedClaim& checked) {
  const std::optional<Integer>& offset = checked.claim.offset;
  BfileReader& file = *checked.bfile;
  if (checked.grid.axes.size() > 1 && !offset) {
    throw UsageError("a b-file for two indices needs offset, the number of its first row");
  }
  const Range needed =
      offset ? Range{*offset, *offset + checked.rows - 1} : checked.grid.axes[0].range({});
  if (needed.first < file.first_index()) refuse_missing_term(file, needed.first);
  if (!file.has_ended() || needed.back() <= file.last_index()) return;
  const Range held{needed.first, file.last_index(), needed.stride};
  refuse_missing_term(file, held.first + held.size() * held.stride);
}

}  // namespace

std::vector<std::string> Claim::files() const {
  std::vector<std::string> paths{file, bfile.value_or("")};
  if (family != nullptr) {
    for (std::string& path : input_files(*family, settings)) paths.push_back(std::move(path));
  }
  std::erase(paths, "");
  return paths;
}

Value sorted_table(Value::List table) {
  std::erase_if(table, [](const Value& entry) { return entry.as<Value::List>()[1] == Value(0); });
  const auto order = [](const Value& entry) {
    const Value& key = entry.as<Value::List>()[0];
    return std::pair(key.is<Integer>() ? key.as<Integer>() : 0, key.text());
  };
  std::sort(table.begin(), table.end(),
            [&](const Value& a, const Value& b) { return order(a) < order(b); });
  return table;
}

Record scope_of(const Grid& grid, const Record& indices) {
  Record scope = grid.params(indices);
  for (const auto& [name, index] : indices) scope.set(name, index);
  return scope;
}

Params PreparedClaim::first_params() const { return grid.params(grid.first_indices()); }

PreparedClaim::Expected PreparedClaim::expected(std::uint64_t row, const Record& indices,
                                                const Runtime& runtime) const {
  if (statements_->empty()) return {};
  if (row < first_rows_.size()) return first_rows_[row];
  try {
    return statements_->at(row, scope_of(grid, indices), runtime);
  } catch (const UsageError& error) {
    if (indices.empty()) throw;
    throw UsageError("{} (at {})", error.what(), describe(indices));
  }
}

PreparedClaim::PreparedClaim(Claim written, const Runtime& runtime) : claim(std::move(written)) {
  constexpr std::uint64_t kMostRowsHeld = 100'000;
  at_place([&] { return claim.place; },
           [&] {
             if (claim.bfile) bfile = std::make_shared<BfileReader>(*claim.bfile, runtime);
             lay_out_rows(*this, runtime);
             if (claim.bfile) require_terms(*this);
           });
  statements_ = std::make_shared<Statements>(*this);
  const std::uint64_t held =
      statements_->empty() ? 0 : std::min({rows, kMostRowsHeld, runtime.memory() / 2048 + 1});
  for (GridCursor cursor(grid.axes, runtime); first_rows_.size() < held && cursor.advance();) {
    runtime.check();
    first_rows_.push_back(expected(first_rows_.size(), cursor.indices(), runtime));
  }
  if (!claim.contains) return;
  const Value& solutions = claim.contains->value;
  const bool is_list = solutions.is<Value::List>() && !solutions.as<Value::List>().empty();
  for (const Value& array : is_list ? solutions.as<Value::List>() : Value::List{Value()}) {
    contained.push_back(solution_of(array, grid.family->shape, claim.contains->place));
  }
}

}  // namespace census::detail
