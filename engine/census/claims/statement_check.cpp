// A claim that states its values itself, as numbers or as a formula, or that states none.

#include <census/claims/row_check.hpp>

namespace census::detail {
namespace {

class StatementCheck final : public RowCheck {
 public:
  using RowCheck::RowCheck;

 private:
  bool advance(Clock::time_point until) override {
    if (!table_) start_rows(subject_.grid);
    return !table_->advance(TableRun::kAllRows, until);
  }

  void check_value(const Row& row, const Expected& expected) override {
    if (!expected.claimed) return;
    judge_.compare(row,
                   {.claimed = *expected.claimed,
                    .found = found_at(row),
                    .is_table = !claim_.question.by.empty()},
                   expected.corrected);
  }

  /// A formula is slower than a sweep, so all threads work it out.
  void check_block(const RowBlock& block, std::uint64_t& checked) override {
    const std::vector<std::uint64_t> terms = block.terms.unpacked();
    std::vector<std::uint8_t> agrees(block.rows);
    runtime_.parallel_for(is_plain() ? block.rows : 0, [&](std::uint64_t i) {
      try {
        agrees[i] = subject_.expected(block.number + i, block.indices_at(i), runtime_).claimed ==
                    value_at(terms, block.list_length, i);
      } catch (const UsageError&) {
        // It is thrown again in its turn, unless a row is refuted first.
      }
    });
    while (checked < block.rows) {
      if (const std::uint64_t i = checked++; agrees[i] == 0) check_swept_row(block, terms, i);
    }
  }
};

}  // namespace

std::unique_ptr<RowCheck> check_of_statement(Judge& judge, MethodChoice choice,
                                             const Runtime& runtime) {
  return std::make_unique<StatementCheck>(judge, std::move(choice), runtime);
}

}  // namespace census::detail
