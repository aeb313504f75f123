#include <census/claims/judge.hpp>

namespace census::detail {

void Judge::refute(const Row& row, Counterexample example) {
  record(Verdict::refuted, row, std::move(example));
}

void Judge::compare(const Row& row, Counterexample pair, const std::optional<Value>& corrected) {
  pair.corrected = corrected;
  if (pair.found != corrected.value_or(pair.claimed)) {
    refute(row, std::move(pair));
  } else if (pair.found != pair.claimed) {
    record(Verdict::erratum, row, std::move(pair));
  }
}

/// The first refutation takes the place of any errata.
void Judge::record(Verdict verdict, const Row& row, Counterexample example) {
  constexpr std::uint64_t kMostListed = 100'000;
  constexpr double kBytesEach = 8192;
  if (finding.verdict == Verdict::refuted && verdict != Verdict::refuted) return;
  if (std::exchange(finding.verdict, verdict) != verdict) {
    finding.counterexamples.clear();
    finding.counterexample_count = 0;
    listed_bytes_ = 0;
    finding.rows_before_refutation = row.number;
  }
  // As a number and as text, a value takes about 30 times its size in Python's report. The rows
  // need room too.
  const double bytes = kBytesEach + 64 * (bytes_of(example.claimed) + bytes_of(example.found) +
                                          bytes_of(example.corrected.value_or(Value())));
  const bool has_room = finding.subject->claim.finds_all &&
                        finding.counterexamples.size() < kMostListed &&
                        listed_bytes_ + bytes <= static_cast<double>(runtime_.memory());
  if (finding.counterexample_count++ == finding.counterexamples.size() &&
      (finding.counterexamples.empty() || has_room)) {
    listed_bytes_ += bytes;
    if (example.indices.empty()) example.indices = row.indices;
    // Without its model, which may be large.
    const Params params =
        row.params.empty() ? finding.subject->grid.values(row.indices) : row.params;
    for (const auto& [name, value] : params) example.params.set(name, value);
    finding.counterexamples.push_back(std::move(example));
    if (finding.counterexample_count == 1) finding.counterexample = finding.counterexamples[0];
  }
  if (verdict == Verdict::refuted && !finding.subject->claim.finds_all) throw Refuted();
}

void Judge::close() {
  const std::size_t needed = finding.subject->claim.min_methods;
  if (finding.verdict == Verdict::refuted) return;
  if (!unchecked_.empty()) {
    conclude(Verdict::incomplete, unchecked_);
  } else if (finding.coverage.independent() < needed) {
    finding.lacks_only_methods = true;
    conclude(Verdict::incomplete,
             message("min_methods is {}; raise <<effort>>, or name the methods", needed));
  }
}

void Judge::conclude(Verdict verdict, std::string reason) {
  finding.reason = std::move(reason);
  finding.was_cut_short |= !finding.lacks_only_methods;
  // What has been refuted stays so, however the search for more counterexamples ends.
  if (finding.verdict == Verdict::refuted && verdict == Verdict::incomplete) return;
  finding.verdict = verdict;
  finding.counterexample.reset();
  finding.counterexamples.clear();
  finding.counterexample_count = 0;
}

}  // namespace census::detail
