#pragma once

#include <census/claims/claim.hpp>
#include <census/tables/row_block.hpp>

namespace census::detail {

/// Pairs the rows of a claim, in order, with the terms of its b-file. A row that is a list takes as
/// many terms as it has items, and one that a statistic splits takes a term for each key.
/// A missing term is a UsageError.
class ClaimedTerms {
 public:
  explicit ClaimedTerms(const PreparedClaim& subject)
      : subject_(subject), file_(*subject.bfile), position_(subject.skipped_terms) {}

  /// What the file says of the next row. Where the file sets the range and ends within a list,
  /// `found` is cut to the same length.
  Value next(const Record& indices, Value& found);
  /// Passes over the first rows of the next block, as far as the file agrees, and says how many.
  std::uint64_t skip_equal_rows(const RowBlock& block);

  /// At least this many terms follow those that have been used; none once they all have.
  std::uint64_t at_hand() { return file_.terms_from(position_).size(); }
  bool is_used_up() { return known_equal_ == 0 && at_hand() == 0; }
  [[nodiscard]] std::uint64_t used() const { return used_; }
  /// The index of the first term that differed in the last row, if the row's own are another.
  [[nodiscard]] const std::optional<Integer>& differing_index() const { return differing_; }

 private:
  Value next_terms(const Record& indices, Value& found);
  /// Goes to the first term of a row, and says whether rows take their terms one after another.
  bool seek(const Record& indices, bool is_list);

  const PreparedClaim& subject_;
  BfileReader& file_;
  bool has_started_ = false;
  std::uint64_t position_;
  std::uint64_t used_ = 0;
  std::size_t known_equal_ = 0;  // Terms of the next row that the file may have dropped already.
  std::optional<Integer> differing_;
};

/// Throws the UsageError for a term that the file does not have.
[[noreturn]] void refuse_missing_term(BfileReader& file, const Integer& index);

}  // namespace census::detail
