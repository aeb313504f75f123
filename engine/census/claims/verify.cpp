#include <census/claims/verify.hpp>

#include <census/claims/claimed_cells.hpp>
#include <census/claims/claimed_terms.hpp>
#include <census/claims/listing_check.hpp>
#include <census/claims/printed_check.hpp>
#include <census/claims/shift.hpp>
#include <census/problem/driver.hpp>
#include <census/tables/table_run.hpp>
#include <census/text/formula.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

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

class ClaimCheck final : public Execution, private RowSink {
 public:
  ClaimCheck(const PreparedClaim& subject, MethodChoice choice, const Runtime& runtime)
      : subject_(subject),
        claim_(subject.claim),
        family_(*subject.grid.family),
        cells_(subject.cells.get()),
        grid_(subject.grid),
        request_{grid_, claim_.question, std::move(choice)},
        choice_(request_.choice),
        runtime_(runtime),
        finding_{&subject, {subject.grid, claim_.question}},
        listing_(finding_, choice_.effort, runtime) {
    if (!claim_.methods.empty()) choice_.methods = claim_.methods;
    choice_.min_methods = std::max(choice_.min_methods, claim_.min_methods);
    if (subject.bfile) terms_.emplace(subject);
    if (subject.bfile && !subject.ends_with_bfile) finding_.terms_covered = subject.rows;
  }

  Finding run() {
    try {
      claim_.printed ? check_printed({subject_.grid, claim_.question, choice_}, finding_, runtime_)
                     : check_rows();
      if (finding_.verdict == Verdict::refuted) return std::move(finding_);
      if (!unchecked_.empty()) {
        conclude(Verdict::incomplete, unchecked_);
      } else if (finding_.coverage.independent() < claim_.min_methods) {
        finding_.lacks_only_methods = true;
        conclude(Verdict::incomplete,
                 fmt::format("min_methods is {}; raise --effort, or name the methods",
                             claim_.min_methods));
      }
    } catch (const Disagreement& error) {
      conclude(Verdict::conflict, error.what());
    } catch (const UsageError& error) {
      throw UsageError("{}{}", claim_.place.empty() ? "" : claim_.place + ": ", error.what());
    } catch (const Error& error) {
      conclude(Verdict::incomplete, error.what());
    } catch (const OverBudget&) {  // Only the search for a shift has a budget.
      conclude(Verdict::incomplete, "");
    }
    return std::move(finding_);
  }

 private:
  struct Refuted {};
  struct BfileEnded {};

  void check_rows() {
    // A sweep gives values alone, so it cannot serve a claim that looks at solutions.
    may_sweep_ = !claim_.value && !claim_.check && !claim_.contains && !claim_.question.digest &&
                 claim_.question.by.empty() &&
                 !(family_.is_valid && claim_.question.quantity == "count");
    if (cells_ == nullptr) start_rows();
    try {
      drive(*this, runtime_);
    } catch (const BfileEnded&) {
    } catch (const Refuted&) {
      finding_.was_cut_short = true;
    }
    if (cells_ != nullptr && finding_.counterexample)
      cells_->refuse_repeats(finding_.counterexamples);
    if (!terms_ || finding_.was_cut_short) return;
    subject_.bfile->read_to_end();  // A file with a fault anywhere is never confirmed.
    finding_.terms_covered = terms_->used();
    if (subject_.ends_with_bfile && terms_->used() < subject_.bfile->terms_read())
      note_terms_left_out();
  }

  void start_rows() {
    table_.emplace(request_, may_sweep_, static_cast<RowSink&>(*this), runtime_,
                   finding_.coverage.rows());
  }

  void note_terms_left_out() {
    const BfileReader& file = *subject_.bfile;
    const Range rows = subject_.grid.axes[0].range({});
    const Integer next = rows.first + terms_->used();
    std::vector<std::string> left_out;
    for (const Range& range :
         {Range{file.first_index(), rows.first - 1}, Range{next, file.last_index()}}) {
      if (range.size() > 0)
        left_out.push_back(range.first.get_str() +
                           (range.size() > 1 ? ".." + range.last.get_str() : ""));
    }
    unchecked_ =
        fmt::format("not checked: the terms at {}, because {}; --{} {}..{} checks just the others",
                    join(left_out, " and "), subject_.why_terms_are_left,
                    subject_.grid.axes[0].name, rows.first, std::min<Integer>(rows.last, next - 1));
    finding_.terms_covered.reset();
  }

  bool advance_through_cells(Clock::time_point until) {
    do {
      if (cells_->at_hand() == 0) {
        if (std::optional<Grid> grid = cells_->plan(may_sweep_)) {
          table_.reset();
          grid_ = std::move(*grid);
          start_rows();
        }
        if (cells_->at_hand() == 0) return true;
      }
      if (!table_->advance(cells_->at_hand(), until) && cells_->at_hand() > 0)
        throw std::logic_error("a table has cells that no row was planned for");
    } while (Clock::now() < until);
    return false;
  }

  bool advance(Clock::time_point until) override {
    if (cells_ != nullptr) return advance_through_cells(until);

    if (!subject_.ends_with_bfile) return !table_->advance(TableRun::kAllRows, until);
    // No row is computed before the file has shown that it has a term for it.
    const bool has_rows = table_->advance(terms_->at_hand(), until);
    if (!has_rows && terms_->at_hand() > 0 && !subject_.outlasts_rows)
      throw UsageError("{} has more terms than the ranges of the claim have rows", *claim_.bfile);
    return !has_rows || terms_->at_hand() == 0;
  }

  std::optional<Progress> progress() override { return table_ ? table_->progress() : std::nullopt; }

  void take(std::span<const Row> rows) override {
    for (const Row& row : rows) {
      require_more_terms();
      finding_.coverage.add(row.indices, row.answer.methods);
      judge(row, subject_.expected(row.number, row.indices, runtime_));
    }
  }

  void take(const RowBlock& block, const Text&) override {
    std::uint64_t judged = terms_ && is_plain() ? terms_->skip_equal_rows(block) : 0;
    std::exception_ptr failure;
    try {
      if (judged < block.rows) judge_rows(block, judged);
    } catch (...) {
      failure = std::current_exception();
    }
    finding_.coverage.add(block, judged);
    finding_.swept_rows += judged;
    if (failure) std::rethrow_exception(failure);
  }

  /// Whether a row that has the claimed value needs no more checks.
  [[nodiscard]] bool is_plain() const { return !claim_.corrected && !claim_.between; }

  /// Goes on from row `judged`, and counts there each row that it comes to.
  void judge_rows(const RowBlock& block, std::uint64_t& judged) {
    const std::vector<std::uint64_t> terms = block.terms.unpacked();
    const bool has_file = terms_ || cells_ != nullptr;
    std::vector<std::optional<PreparedClaim::Expected>> expected(has_file ? 0 : block.rows);
    runtime_.parallel_for(expected.size(), [&](std::uint64_t i) {
      try {
        expected[i] = subject_.expected(block.number + i, block.indices_at(i), runtime_);
      } catch (
          const UsageError&) {  // It is thrown again in its turn, unless a row is refuted first.
      }
    });
    while (judged < block.rows) {
      require_more_terms();
      if (cells_ != nullptr && is_plain() && !block.list_length)
        judged += cells_->skip_equal_rows(std::span(terms).subspan(judged));
      if (judged == block.rows) return;
      const std::uint64_t i = judged++;
      Value found = value_at(terms, block.list_length, i);
      const bool is_expected = !has_file && expected[i];
      if (is_expected && expected[i]->claimed == found && is_plain()) continue;
      const Row row{
          block.number + i, block.indices_at(i), {{{claim_.question.quantity, std::move(found)}}}};
      judge(row, is_expected ? *expected[i] : subject_.expected(row.number, row.indices, runtime_));
    }
  }

  /// Rows that are lists use up a b-file sooner than its terms could tell.
  void require_more_terms() {
    if (subject_.ends_with_bfile && terms_->is_used_up()) throw BfileEnded();
  }

  void conclude(Verdict verdict, std::string reason) {
    finding_.reason = std::move(reason);
    finding_.was_cut_short |= !finding_.lacks_only_methods;
    // What has been refuted stays so, however the search for more counterexamples ends.
    if (finding_.verdict == Verdict::refuted && verdict == Verdict::incomplete) return;
    finding_.verdict = verdict;
    finding_.counterexample.reset();
    finding_.counterexamples.clear();
    finding_.counterexample_count = 0;
  }

  [[nodiscard]] Answer compute(const Params& params, std::uint64_t number,
                               const Runtime& runtime) const override {
    if (claim_.check) {
      try {
        (void)evaluate(Job(family_, params, {.check = claim_.check}), runtime);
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
    return confirm(family_, params, claim_.question, number, choice_, runtime);
  }

  [[nodiscard]] Value quantity(const Row& row) const {
    if (claim_.value) {
      return Formula(claim_.value->value.text(), "value")
          .value(scope_of(subject_.grid, row.indices), runtime_);
    }
    if (!claim_.asks_quantity()) return {};
    return row.answer.quantities.at(claim_.question.quantity);
  }

  /// The first refutation takes the place of any errata.
  void record(Verdict verdict, const Row& row, Counterexample example) {
    constexpr std::uint64_t kMostListed = 100'000;
    constexpr std::uint64_t kBytesEach = 8192;
    if (finding_.verdict == Verdict::refuted && verdict != Verdict::refuted) return;
    if (std::exchange(finding_.verdict, verdict) != verdict) {
      finding_.counterexamples.clear();
      finding_.counterexample_count = 0;
      finding_.rows_before_refutation = row.number;
    }
    const std::uint64_t room =
        claim_.finds_all ? std::min(kMostListed, runtime_.memory() / kBytesEach) : 0;
    if (finding_.counterexample_count++ == finding_.counterexamples.size() &&
        finding_.counterexamples.size() < std::max<std::uint64_t>(room, 1)) {
      if (example.indices.empty()) example.indices = row.indices;
      // Without its model, which may be large.
      const Params params = row.params.empty() ? subject_.grid.params(row.indices) : row.params;
      for (const auto& [name, value] : params) example.params.set(name, value);
      finding_.counterexamples.push_back(std::move(example));
      if (finding_.counterexample_count == 1) finding_.counterexample = finding_.counterexamples[0];
    }
    if (verdict == Verdict::refuted && !claim_.finds_all) throw Refuted();
  }

  void refute(const Row& row, Counterexample example) {
    record(Verdict::refuted, row, std::move(example));
  }

  void judge(const Row& row, const PreparedClaim::Expected& expected) {
    if (claim_.check) judge_moves(row, expected);
    listing_.check_first(row.params, row.answer);
    for (const Solution& solution : subject_.contained) {
      if (!listing_.occurs(row.params, solution))
        refute(row, {.claimed = to_value(solution, family_.shape), .found = "no such solution"});
    }
    if (cells_ != nullptr) {
      for (Counterexample& pair : cells_->next(row)) compare(row, std::move(pair), expected);
      return;
    }
    const Value total = quantity(row);
    if (expected.claimed || terms_) judge_value(row, total, expected);
    if (!expected.between.empty() && !lies_between(total, expected.between)) {
      refute(row, {.claimed = fmt::format("between {} and {}", expected.between[0].text(),
                                          expected.between[1].text()),
                   .found = total});
    }
    if (claim_.digest && !row.answer.digest)
      unchecked_ = "not checked: the digest, because " + no_digest_text(row.answer.methods[0]);
    if (row.answer.digest && digest_text(*row.answer.digest) != expected.digest)
      refute(row, {.claimed = expected.digest, .found = digest_text(*row.answer.digest)});
  }

  /// The claim's moves must be legal. If it also rightly states the fewest moves, they must be
  /// that many, or else they are not the solution that the source says they are.
  void judge_moves(const Row& row, const PreparedClaim::Expected& expected) {
    if (const Value* fault = row.answer.quantities.find("fault")) {
      refute(row, {.claimed = "a solution", .found = *fault});
      throw Refuted();  // The row has no value to go on with.
    }
    const Answer replayed = carry_out(
        Job(family_, row.params, {.goal = Question::Goal::solve, .check = claim_.check}), runtime_);
    finding_.picture = replayed.picture;
    const Value& length = replayed.quantities.at("moves_at_most");
    const Value* fewest = row.answer.quantities.find("moves");
    const bool states_fewest =
        fewest != nullptr && !expected.corrected && expected.claimed == *fewest;
    if (states_fewest && length != *fewest)
      refute(row,
             {.claimed = fmt::format("a solution in {} moves", fewest->text()), .found = length});
  }

  void judge_value(const Row& row, const Value& total, const PreparedClaim::Expected& expected) {
    const bool is_table = !claim_.question.by.empty();
    Value found =
        is_table ? table_of(Job(family_, row.params, claim_.question), row.answer) : total;
    const Value claimed = terms_ ? terms_->next(row.indices, found) : *expected.claimed;
    if (found.is<Value::List>()) finding_.terms_covered.reset();  // It is not one a row.
    compare(row,
            {.claimed = claimed,
             .found = found,
             .is_table = is_table,
             .term = terms_ ? terms_->differing_index() : std::nullopt},
            expected);
  }

  /// What was found must be the corrected value if there is one, and otherwise the claimed value. A
  /// row at which the two differ makes the claim an erratum.
  void compare(const Row& row, Counterexample pair, const PreparedClaim::Expected& expected) {
    pair.corrected = expected.corrected;
    if (pair.found != pair.corrected.value_or(pair.claimed)) {
      refute(row, std::move(pair));
    } else if (pair.found != pair.claimed) {
      record(Verdict::erratum, row, std::move(pair));
    }
  }

  const PreparedClaim& subject_;
  const Claim& claim_;
  const Family& family_;
  ClaimedCells* cells_;
  Grid grid_;  // The rows in hand. Those of a table come in several grids.
  TableRequest request_;
  MethodChoice& choice_;
  const Runtime& runtime_;
  std::optional<ClaimedTerms> terms_;
  Finding finding_;
  ListingCheck listing_;
  bool may_sweep_ = false;
  std::string unchecked_;  // What the claim says that could not be checked, if anything.
  std::optional<TableRun> table_;
};

}  // namespace

std::string name_of(Verdict verdict) {
  constexpr const char* kNames[] = {"confirmed", "erratum", "refuted", "conflict", "incomplete"};
  return kNames[static_cast<int>(verdict)];
}

Finding verify(const PreparedClaim& subject, MethodChoice choice, const Runtime& runtime) {
  const std::uint64_t effort = std::max(choice.effort, kDefaultEffort);
  Finding finding = ClaimCheck(subject, std::move(choice), runtime).run();
  if (finding.verdict == Verdict::refuted) look_for_shift(finding, effort, runtime);
  return finding;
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
