#include <census/tables/block_source.hpp>

namespace census::detail {
namespace {

class LineSource final : public BlockSource {
 public:
  LineSource(std::shared_ptr<const RowSweep> sweep, const Runtime& runtime)
      : sweep_(std::move(sweep)), runtime_(runtime), block_rows_(rows_per_block(*sweep_)) {
    // Each block gets a cursor of its own, and so any thread, unless starting one costs too much.
    if (sweep_->rows() > block_rows_ &&
        sweep_->start_work() > (sweep_->row_work() + 0.1) * static_cast<double>(block_rows_) / 2)
      shared_cursor_.emplace(*sweep_, 0);
  }

  Filler cut(RowBlock& block, std::uint64_t most) override {
    const Progression& indices = sweep_->indices();
    block.rows = std::min({most, block_rows_, indices.length - row_});
    if (block.rows == 0) return {};
    const std::uint64_t row = std::exchange(row_, row_ + block.rows);
    block.lines = {{0, {indices.first + row * indices.rise, indices.rise, block.rows}}};
    if (std::distance(block.indices.begin(), block.indices.end()) > 1)
      block.lines[0].outer = block.indices.end()[-2].second.as<Integer>().get_ui();
    block.list_length = sweep_->list_length();
    block.methods = sweep_->methods();
    if (shared_cursor_) {
      block.terms = shared_cursor_->next(block.rows, runtime_);
      return {};
    }
    return [sweep = sweep_, row, &runtime = runtime_](RowBlock& empty) {
      empty.terms = RowSweep::Cursor(*sweep, row).next(empty.rows, runtime);
    };
  }

 private:
  std::shared_ptr<const RowSweep> sweep_;
  const Runtime& runtime_;
  std::uint64_t block_rows_;
  std::optional<RowSweep::Cursor> shared_cursor_;
  std::uint64_t row_ = 0;
};

}  // namespace

std::uint64_t rows_per_block(const RowSweep& sweep) {
  constexpr double kMostTerms = 16384;
  constexpr double kWorkPerBlock = 1 << 19;
  constexpr double kRowsToFillVectors = 256;
  const double by_size = kMostTerms / static_cast<double>(4 * sweep.list_length().value_or(0) + 1);
  const double by_work = std::max(kWorkPerBlock / (sweep.row_work() + 1), kRowsToFillVectors);
  return static_cast<std::uint64_t>(std::max(std::min(by_size, by_work), 1.0));
}

std::unique_ptr<BlockSource> along_line(std::shared_ptr<const RowSweep> sweep,
                                        const Runtime& runtime) {
  return std::make_unique<LineSource>(std::move(sweep), runtime);
}

}  // namespace census::detail
