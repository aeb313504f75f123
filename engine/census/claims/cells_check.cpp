// A claim whose values are the cells of a table in a file.

#include <census/claims/claimed_cells.hpp>
#include <census/claims/row_check.hpp>

namespace census::detail {
namespace {

class CellsCheck final : public RowCheck {
 public:
  using RowCheck::RowCheck;

 private:
  /// The rows come in several grids, as the cells are read.
  bool advance(Clock::time_point until) override {
    do {
      if (cells_.at_hand() == 0) {
        if (std::optional<Grid> grid = cells_.plan(may_sweep_)) start_rows(std::move(*grid));
        if (cells_.at_hand() == 0) return true;
      }
      const bool has_rows = table_->advance(cells_.at_hand(), until);
      CENSUS_ASSERT(has_rows || cells_.at_hand() == 0);
    } while (Clock::now() < until);
    return false;
  }

  void check_value(const Row& row, const Expected& expected) override {
    for (Counterexample& pair : cells_.next(row))
      judge_.compare(row, std::move(pair), expected.corrected);
  }

  void check_block(const RowBlock& block, std::uint64_t& checked) override {
    const std::vector<std::uint64_t> terms = block.terms.unpacked();
    while (checked < block.rows) {
      if (is_plain() && !block.list_length)
        checked += cells_.skip_equal_rows(std::span(terms).subspan(checked));
      if (checked < block.rows) check_swept_row(block, terms, checked++);
    }
  }

  void finish() override {
    if (judge_.finding.counterexample) cells_.refuse_repeats(judge_.finding.counterexamples);
  }

  ClaimedCells& cells_ = *subject_.cells;
};

}  // namespace

std::unique_ptr<RowCheck> check_of_cells(Judge& judge, MethodChoice choice,
                                         const Runtime& runtime) {
  return std::make_unique<CellsCheck>(judge, std::move(choice), runtime);
}

}  // namespace census::detail
