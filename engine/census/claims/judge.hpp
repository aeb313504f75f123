#pragma once

#include <census/claims/verify.hpp>
#include <census/tables/row_batch.hpp>

namespace census::detail {

/// Keeps a claim's finding as its rows are checked, and decides the verdict.
class Judge {
 public:
  /// Thrown at the first counterexample, unless the claim asks for all.
  struct Refuted {};

  Judge(const PreparedClaim& subject, const Runtime& runtime)
      : finding{&subject, {subject.grid, subject.claim.question}}, runtime_(runtime) {}

  void refute(const Row& row, Counterexample example);
  /// What was found must be the corrected value if there is one, and otherwise the claimed value. A
  /// row at which the two differ makes the claim an erratum.
  void compare(const Row& row, Counterexample pair, const std::optional<Value>& corrected);

  /// Notes something that the claim says, and that could not be checked.
  void leave_unchecked(std::string reason) { unchecked_ = std::move(reason); }
  /// Once every row has been checked.
  void close();
  /// Ends the check with a conflict, or as incomplete.
  void conclude(Verdict verdict, std::string reason);

  Finding finding;

 private:
  void record(Verdict verdict, const Row& row, Counterexample example);

  const Runtime& runtime_;
  std::string unchecked_;
  double listed_bytes_ = 0;  // Of the counterexamples.
};

}  // namespace census::detail
