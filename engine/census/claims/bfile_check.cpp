// A claim whose values are the terms of a b-file.

#include <census/claims/claimed_terms.hpp>
#include <census/claims/row_check.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

class BfileCheck final : public RowCheck {
 public:
  BfileCheck(Judge& judge, MethodChoice choice, const Runtime& runtime)
      : RowCheck(judge, std::move(choice), runtime), terms_(subject_) {
    if (!subject_.ends_with_bfile) judge_.finding.terms_covered = subject_.rows;
  }

 private:
  bool advance(Clock::time_point until) override {
    if (!table_) start_rows(subject_.grid);
    if (!subject_.ends_with_bfile) return !table_->advance(TableRun::kAllRows, until);
    // No row is computed before the file has shown that it has a term for it.
    const bool has_rows = table_->advance(terms_.at_hand(), until);
    if (!has_rows && terms_.at_hand() > 0 && !subject_.outlasts_rows)
      throw UsageError("{} has more terms than the ranges of the claim have rows", *claim_.bfile);
    return !has_rows || terms_.at_hand() == 0;
  }

  /// Rows that are lists use up a b-file sooner than its terms could tell.
  void require_value() override {
    if (subject_.ends_with_bfile && terms_.is_used_up()) throw SourceEnded();
  }

  void check_value(const Row& row, const Expected& expected) override {
    Value found = found_at(row);
    const Value claimed = terms_.next(row.indices, found);
    if (found.is<Value::List>()) judge_.finding.terms_covered.reset();  // It is not one a row.
    judge_.compare(row,
                   {.claimed = claimed,
                    .found = found,
                    .is_table = !claim_.question.by.empty(),
                    .term = terms_.differing_index()},
                   expected.corrected);
  }

  void check_block(const RowBlock& block, std::uint64_t& checked) override {
    if (is_plain()) checked = terms_.skip_equal_rows(block);
    if (checked == block.rows) return;
    const std::vector<std::uint64_t> terms = block.terms.unpacked();
    while (checked < block.rows) {
      require_value();
      check_swept_row(block, terms, checked++);
    }
  }

  void finish() override {
    if (judge_.finding.was_cut_short) return;
    subject_.bfile->read_to_end();  // A file with a fault anywhere is never confirmed.
    judge_.finding.terms_covered = terms_.used();
    if (subject_.ends_with_bfile && terms_.used() < subject_.bfile->terms_read())
      note_terms_left_out();
  }

  void note_terms_left_out() {
    const BfileReader& file = *subject_.bfile;
    const Range rows = subject_.grid.axes[0].range({});
    const Integer next = rows.first + terms_.used();
    std::vector<std::string> left_out;
    for (const Range& range :
         {Range{file.first_index(), rows.first - 1}, Range{next, file.last_index()}}) {
      if (range.size() > 0)
        left_out.push_back(range.first.get_str() +
                           (range.size() > 1 ? ".." + range.last.get_str() : ""));
    }
    judge_.leave_unchecked(
        message("not checked: the terms at {}, because {}; <<{} {}..{}>> checks just the others",
                join(left_out, " and "), subject_.why_terms_are_left, subject_.grid.axes[0].name,
                rows.first, std::min<Integer>(rows.last, next - 1)));
    judge_.finding.terms_covered.reset();
  }

  ClaimedTerms terms_;
};

}  // namespace

std::unique_ptr<RowCheck> check_of_bfile(Judge& judge, MethodChoice choice,
                                         const Runtime& runtime) {
  return std::make_unique<BfileCheck>(judge, std::move(choice), runtime);
}

}  // namespace census::detail
