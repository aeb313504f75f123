#include <census/claims/claim.hpp>

#include <census/claims/confirm.hpp>
#include <census/claims/formula.hpp>
#include <census/core/error.hpp>
#include <census/core/parse.hpp>

#include <set>

#include <map>

namespace census::detail {
namespace {

/// Works out what a statement says at each row.
class Reading {
 public:
  Reading(const Statement& statement, const Case& owner, bool verbal, const Runtime& runtime)
      : statement_(statement), verbal_(verbal), runtime_(runtime) {
    const Value& value = statement.value;
    const std::string& by = owner.claim.question.by;
    has_word_keys_ = !by.empty() && owner.claim.family->statistic(by).spell;
    has_terms_ = !owner.grid.axes.empty() && value.is<Value::List>();
    if (has_terms_ && value.as<Value::List>().size() != owner.rows.size()) {
      throw UsageError("{}: the list has {} terms, but the ranges have {} rows", statement.place,
                       value.as<Value::List>().size(), owner.rows.size());
    }
  }

  Value at(std::size_t row, const Record& scope) {
    return work_out(has_terms_ ? statement_.value.as<Value::List>()[row] : statement_.value, scope);
  }

 private:
  Value work_out(const Value& written, const Record& scope) {
    if (written.is<Value::List>()) {
      Value::List items;
      for (const Value& item : written.as<Value::List>()) {
        const bool is_word = has_word_keys_ && items.empty() && item.is<std::string>();
        items.push_back(is_word ? item : work_out(item, scope));
      }
      return items;
    }
    if (!written.is<std::string>()) return written;
    const std::string& text = written.as<std::string>();
    if (text == "none") return {};
    if (verbal_) return written;
    if (text == "true" || text == "false") return text == "true";
    return formulas_.try_emplace(text, text, statement_.place).first->second.value(scope, runtime_);
  }

  const Statement& statement_;
  bool verbal_;
  bool has_terms_ = false;
  bool has_word_keys_ = false;
  const Runtime& runtime_;
  std::map<std::string, Formula> formulas_;
};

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
void index_by_bfile(Claim& claim, const Runtime& runtime) {
  if (!make_grid(*claim.family, claim.settings, runtime).axes.empty()) return;
  const std::vector<Parameter>& parameters = claim.family->parameters;
  const auto is_first = [&](const Setting& setting) { return setting.name == parameters[0].name; };
  if (parameters.empty() || parameters[0].kind != Parameter::Kind::integer ||
      std::any_of(claim.settings.begin(), claim.settings.end(), is_first)) {
    throw UsageError("a b-file needs an index: a range on an option, or --for");
  }
  claim.settings.push_back(
      {parameters[0].name, fmt::format("{}..{}", claim.bfile->first, claim.bfile->last())});
}

void check_form(const Claim& claim) {
  if (!claim.asks_quantity() && !claim.contains && !claim.check) {
    throw UsageError(
        "the claim checks nothing; it needs claimed, bfile, between, digest, contains or check");
  }
  if (claim.claimed && claim.bfile) throw UsageError("give claimed or bfile, not both");
  if (claim.corrected && !claim.claimed && !claim.bfile)
    throw UsageError("corrected needs claimed or bfile beside it");
  if (claim.offset && !claim.bfile) throw UsageError("offset numbers the rows of a bfile only");
  if (claim.bfile && !claim.question.by.empty())
    throw UsageError("a b-file cannot hold counts split with by");
  if ((claim.family != nullptr) == claim.value.has_value())
    throw UsageError("a claim needs a family or a value, not both");
}

/// Whatever a job would refuse later.
void check_jobs(const Case& checked) {
  const Claim& claim = checked.claim;
  const Params params = checked.grid.params(checked.rows[0].indices);
  (void)unbudgeted_jobs(*claim.family, params, claim.question, claim.methods);
  if (claim.check) (void)Job(*claim.family, params, {.check = claim.check});
  if (!claim.contains) return;
  (void)Job(*claim.family, params, {.goal = Question::Goal::list, .quantity = "count"});
}

void lay_out_rows(Case& into, const Runtime& runtime) {
  static const Family kArithmetic{.name = "a claim with no family"};
  Claim& claim = into.claim;
  check_form(claim);
  claim.question.digest = claim.digest.has_value();
  if (claim.family != nullptr) {
    // Named outright, so that a construction's bound cannot stand in for the main quantity.
    if (claim.question.quantity.empty()) claim.question.quantity = claim.family->quantities().at(0);
    const Method& last = claim.family->methods.back();
    if (last.replays && contains(last.quantities, claim.question.quantity))
      claim.question.check = claim.check;
  }
  if (claim.bfile) index_by_bfile(claim, runtime);
  into.grid =
      make_grid(claim.family != nullptr ? *claim.family : kArithmetic, claim.settings, runtime);
  into.grid.validate(runtime);
  const auto refuse = [] { throw UsageError("a claim may have {} rows", kMostClaimRows); };
  if (into.grid.axes.size() == 1 && into.grid.axes[0].range({}).size() > kMostClaimRows) refuse();
  for (GridCursor cursor(into.grid.axes, runtime); cursor.advance();) {
    if (into.rows.size() == kMostClaimRows) refuse();
    runtime.require_memory(1024.0 * static_cast<double>(into.rows.size()),
                           "holding the rows of a claim");
    into.rows.push_back({cursor.indices()});
  }
  if (claim.family != nullptr) check_jobs(into);
}

void read_terms(Case& into) {
  const Claim& claim = into.claim;
  if (into.grid.axes.size() > 1 && !claim.offset) {
    throw UsageError("a b-file for two indices needs offset, the number of its first row");
  }
  for (std::size_t i = 0; i < into.rows.size(); ++i) {
    const Integer index = claim.offset ? Integer(*claim.offset + i)
                                       : into.rows[i].indices.begin()->second.as<Integer>();
    if (index < claim.bfile->first || index > claim.bfile->last()) {
      throw UsageError("{} has the terms {}..{}, and the claim needs term {}", claim.bfile->path,
                       claim.bfile->first, claim.bfile->last(), index);
    }
    into.rows[i].claimed = claim.bfile->terms[Integer(index - claim.bfile->first).get_ui()];
  }
}

}  // namespace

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

Case::Case(Claim written, const Runtime& runtime) : claim(std::move(written)) {
  at_place([&] { return claim.place; },
           [&] {
             lay_out_rows(*this, runtime);
             if (claim.bfile) read_terms(*this);
           });
  const auto each_row = [&](const Statement& statement, bool verbal, const auto& store) {
    Reading reading(statement, *this, verbal, runtime);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      runtime.check();
      try {
        store(rows[i], reading.at(i, scope_of(grid, rows[i].indices)));
      } catch (const UsageError& error) {
        if (rows[i].indices.empty()) throw;
        throw UsageError("{} (at {})", error.what(), describe(rows[i].indices));
      }
    }
  };
  const Family& family = *grid.family;
  const bool verbal = claim.family != nullptr &&
                      contains(family.verbal_quantities,
                               Job(family, grid.params(rows[0].indices), claim.question).quantity);
  for (const auto& pair :
       {std::pair{&claim.claimed, &Row::claimed}, {&claim.corrected, &Row::corrected}}) {
    if (!*pair.first) continue;
    const Statement& statement = **pair.first;
    each_row(statement, verbal, [&](Row& row, const Value& value) {
      row.*pair.second = claim.question.by.empty() ? value : tidy_table(value, statement.place);
    });
  }
  if (claim.value) each_row(*claim.value, false, [](Row&, const Value&) {});
  if (claim.digest) {
    each_row(*claim.digest, true, [&](Row& row, const Value& value) {
      row.digest = value.text();
      if (row.digest.size() == 16 &&
          row.digest.find_first_not_of("0123456789abcdef") == std::string::npos)
        return;
      throw UsageError("{}: a digest is 16 lower-case hex digits", claim.digest->place);
    });
  }
  if (claim.between) {
    const Value& bounds = claim.between->value;
    const auto refuse = [&] {
      throw UsageError("{}: between needs two numbers, [low, high]", claim.between->place);
    };
    if (!bounds.is<Value::List>() || bounds.as<Value::List>().size() != 2) refuse();
    for (const Value& bound : bounds.as<Value::List>()) {
      each_row({bound, claim.between->place}, false, [&](Row& row, const Value& value) {
        if (!is_number(value)) refuse();
        row.between.push_back(value);
      });
    }
  }
  if (!claim.contains) return;
  const Value& solutions = claim.contains->value;
  const bool is_list = solutions.is<Value::List>() && !solutions.as<Value::List>().empty();
  for (const Value& array : is_list ? solutions.as<Value::List>() : Value::List{Value()}) {
    contained.push_back(solution_of(array, family.shape, claim.contains->place));
  }
}

}  // namespace census::detail
