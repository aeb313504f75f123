#include <census/claims/verify.hpp>

#include <census/claims/formula.hpp>
#include <census/core/parse.hpp>
#include <census/scan/rows.hpp>

#include <set>

namespace census::detail {
namespace {

/// How many listed solutions go through the checker: for a claim, and at the least for a row.
constexpr std::uint64_t kSampleOfClaim = 20'000;
constexpr std::uint64_t kSampleOfRow = 20;

Fraction fraction_of(const Value& number) {
  return number.is<Integer>() ? Fraction(number.as<Integer>()) : number.as<Fraction>();
}

bool lies_between(const Value& value, const Value::List& bounds) {
  return (value.is<Integer>() || value.is<Fraction>()) &&
         fraction_of(bounds[0]) <= fraction_of(value) &&
         fraction_of(value) <= fraction_of(bounds[1]);
}

Value table_of(const Job& job, const Answer& answer) {
  Value::List table;
  for (const auto& [key, count] : answer.by)
    table.emplace_back(Value::List{job.key_of(key), count});
  return sorted_table(table);
}

class Trial {
 public:
  Trial(const Case& subject, Panel panel, const Runtime& runtime)
      : subject_(subject),
        claim_(subject.claim),
        family_(*subject.grid.family),
        panel_(std::move(panel)),
        runtime_(runtime),
        finding_{.subject = &subject} {
    if (!claim_.methods.empty()) panel_.methods = claim_.methods;
  }

  Finding run() {
    try {
      evaluate_rows(
          subject_.grid, runtime_, [&](const Params& params) { return compute(params); },
          [&](std::span<const Row> rows) {
            for (const Row& row : rows) judge(subject_.rows[finding_.coverage.rows()], row.answer);
          });
      if (finding_.coverage.independent() < claim_.min_methods) {
        conclude(Verdict::incomplete,
                 fmt::format("min_methods is {}; raise --effort, or name the methods",
                             claim_.min_methods));
      }
    } catch (const Refuted&) {
      finding_.verdict = Verdict::refuted;
    } catch (const Disagreement& error) {
      conclude(Verdict::conflict, error.what());
    } catch (const UsageError& error) {
      throw UsageError("{}{}", claim_.place.empty() ? "" : claim_.place + ": ", error.what());
    } catch (const Error& error) {
      conclude(Verdict::incomplete, error.what());
    }
    return std::move(finding_);
  }

 private:
  struct Refuted {};

  void conclude(Verdict verdict, std::string reason) {
    finding_.verdict = verdict;
    finding_.reason = std::move(reason);
    finding_.counterexample.reset();
  }

  /// This runs for several rows at once.
  [[nodiscard]] Answer compute(const Params& params) const {
    if (claim_.check) {
      try {
        (void)evaluate(Job(family_, params, {.check = claim_.check}), runtime_);
      } catch (const Disagreement& fault) {
        return {.quantities = {{"fault", fault.what()}}, .methods = {"replay"}};
      }
    }
    if (claim_.value || !claim_.asks_quantity()) {
      return {.quantities = {{"nothing", {}}},
              .methods = {claim_.value   ? "arithmetic"
                          : claim_.check ? "replay"
                                         : "rules"}};
    }
    return confirm(family_, params, claim_.question, panel_, runtime_);
  }

  [[nodiscard]] Value quantity(const Case::Row& row, const Params& params,
                               const Answer& answer) const {
    if (claim_.value) {
      return Formula(claim_.value->value.text(), "value")
          .value(scope_of(subject_.grid, row.indices), runtime_);
    }
    if (!claim_.asks_quantity()) return {};
    return answer.quantities.at(Job(family_, params, claim_.question).quantity);
  }

  void judge(const Case::Row& row, const Answer& answer) {
    finding_.coverage.add(family_, row.indices, answer.methods);
    const Params params = subject_.grid.params(row.indices);
    const auto refute = [&](Counterexample example) {
      example.indices = row.indices;
      example.params = params;
      finding_.counterexample = std::move(example);
      throw Refuted();
    };
    if (const Value* fault = answer.quantities.find("fault"))
      refute({.claimed = "a solution", .found = *fault});
    if (claim_.check) {
      const Answer replayed = carry_out(
          Job(family_, params, {.goal = Question::Goal::solve, .check = claim_.check}), runtime_);
      finding_.picture = replayed.picture;
      const Value& length = replayed.quantities.at("moves_at_most");
      const Value* fewest = answer.quantities.find("moves");
      if (fewest != nullptr && !row.corrected && row.claimed == *fewest && length != *fewest) {
        refute({.claimed = fmt::format("a solution in {} moves", fewest->text()), .found = length});
      }
    }
    check_listed(params, answer);
    for (const Solution& solution : subject_.contained) {
      if (!occurs(params, solution))
        refute({.claimed = to_value(solution, family_.shape), .found = "no such solution"});
    }

    const Value total = quantity(row, params, answer);
    const bool is_table = !claim_.question.by.empty();
    const Value found = is_table ? table_of(Job(family_, params, claim_.question), answer) : total;
    if (row.claimed) {
      const Counterexample example{row.indices, params,        *row.claimed,
                                   found,       row.corrected, is_table};
      if (found != row.corrected.value_or(*row.claimed)) refute(example);
      if (found != *row.claimed && !finding_.counterexample) {
        finding_.verdict = Verdict::erratum;
        finding_.counterexample = example;
      }
    }
    if (!row.between.empty() && !lies_between(total, row.between)) {
      refute({.claimed =
                  fmt::format("between {} and {}", row.between[0].text(), row.between[1].text()),
              .found = total});
    }
    if (answer.digest && digest_text(*answer.digest) != row.digest) {
      refute({.claimed = row.digest, .found = digest_text(*answer.digest)});
    }
  }

  [[nodiscard]] Job listing_job(const Params& params, const std::string& up_to) const {
    return {family_, params, {.goal = Question::Goal::list, .up_to = up_to}};
  }

  /// The first solutions must keep the rules and differ; if they are all, they must number the
  /// count.
  void check_listed(const Params& params, const Answer& answer) {
    const Value* count = answer.quantities.find("count");
    if (!family_.obeys || count == nullptr) return;
    const std::uint64_t limit = std::max(kSampleOfClaim / subject_.rows.size(), kSampleOfRow);
    std::set<Solution> seen;
    const auto check = [&](const Solution& solution) {
      if (family_.obeys(params, solution) && seen.insert(solution).second)
        return draw(params, solution);
      throw Disagreement("at {}: the listed solution {} {}", describe(params),
                         to_value(solution, family_.shape).text(),
                         seen.contains(solution) ? "comes twice" : "breaks the rules");
    };
    const bool listed = within_effort(panel_.effort, runtime_, [&](const Runtime& runtime) {
      for_each_solution(listing_job(params, claim_.question.up_to), runtime, limit, check);
    });
    finding_.solutions_checked += seen.size();
    const Integer& total = count->as<Integer>();
    if (seen.size() > total || (listed && seen.size() < limit && seen.size() != total)) {
      throw Disagreement("at {}: {} solutions were listed, but the count is {}", describe(params),
                         seen.size(), total);
    }
  }

  /// The checker decides, and a list that is short enough must agree. With no checker, the list
  /// decides.
  bool occurs(const Params& params, const Solution& wanted) {
    struct Found {};
    const auto look = [&](const Runtime& runtime) {
      for_each_solution(listing_job(params, ""), runtime, Listing::kUnlimited,
                        [&](const Solution& solution) {
                          runtime.charge(static_cast<double>(8 * solution.size()));
                          if (solution == wanted) throw Found();
                        });
    };
    if (family_.obeys && !family_.obeys(params, wanted)) return false;
    try {
      if (!family_.obeys) {
        look(runtime_);
        return false;
      }
      if (within_effort(panel_.effort, runtime_, look)) {
        throw Disagreement("{} keeps the rules but is not listed",
                           to_value(wanted, family_.shape).text());
      }
    } catch (const Found&) {
    }
    finding_.solutions_checked += family_.obeys ? 1 : 0;
    finding_.picture.clear();
    draw(params, wanted);
    return true;
  }

  void draw(const Params& params, const Solution& solution) {
    if (finding_.picture.empty()) finding_.picture = family_.picture(params, solution);
  }

  const Case& subject_;
  const Claim& claim_;
  const Family& family_;
  Panel panel_;
  const Runtime& runtime_;
  Finding finding_;
};

}  // namespace

std::string name_of(Verdict verdict) {
  constexpr const char* kNames[] = {"confirmed", "erratum", "refuted", "conflict", "incomplete"};
  return kNames[static_cast<int>(verdict)];
}

Finding verify(const Case& subject, Panel panel, const Runtime& runtime) {
  return Trial(subject, std::move(panel), runtime).run();
}

ExitCode exit_code(const std::vector<Finding>& findings) {
  ExitCode code = ExitCode::done;
  for (const Finding& finding : findings) {
    if (finding.verdict == Verdict::refuted || finding.verdict == Verdict::conflict)
      return ExitCode::disagreement;
    if (finding.verdict == Verdict::incomplete) code = ExitCode::stopped;
  }
  return code;
}

}  // namespace census::detail
