// A table is written line by line, but its method may be quick only from one line to the next. So
// each column keeps a cursor, a band of lines is computed column by column, and blocks read across.

#include <census/tables/block_source.hpp>

#include <atomic>

namespace census::detail {
namespace {

constexpr std::uint64_t kBytesPerColumn = 1024;

std::uint64_t terms_per_band(const Runtime& runtime) {
  return std::min<std::uint64_t>(1 << 20, runtime.memory() / 64);
}

/// Lines whose last indices all lie on one progression: that of the columns.
struct Band {
  std::vector<RowBlock::Line> lines;
  std::uint64_t first_column = 0;
  std::uint64_t stride = 1;
  std::uint64_t columns = 0;
  std::size_t terms_per_cell = 1;
  std::vector<std::uint64_t> terms;  // Column after column, each with room for every line.

  [[nodiscard]] std::size_t place(std::uint64_t column, std::size_t line) const {
    return (column * lines.size() + line) * terms_per_cell;
  }
  [[nodiscard]] bool holds(std::size_t line, std::uint64_t index) const {
    const Progression& inner = lines[line].inner;
    return inner.first <= index && index - inner.first < inner.length * stride;
  }
};

class ColumnSource final : public BlockSource {
 public:
  ColumnSource(const TableRequest& request, Record indices, std::shared_ptr<const RowSweep> model,
               const Runtime& runtime)
      : request_(request),
        outer_axis_(request.grid.axes.size() - 2),
        indices_(std::move(indices)),
        model_(std::move(model)),
        outer_(model_->indices()),
        runtime_(runtime) {}

  Filler cut(RowBlock& block, std::uint64_t most) override {
    if ((!band_ || line_ == band_->lines.size()) && !compute_band()) return {};
    const std::size_t first_line = line_;
    for (most = std::min(most, rows_per_block(*model_));
         block.rows < most && line_ < band_->lines.size();) {
      RowBlock::Line line = band_->lines[line_];
      const std::uint64_t left = line.inner.length - taken_;
      line.inner.first += taken_ * line.inner.rise;
      line.inner.length = std::min(left, most - block.rows);
      block.rows += line.inner.length;
      block.lines.push_back(line);
      taken_ = line.inner.length < left ? taken_ + line.inner.length : 0;
      line_ += taken_ == 0 ? 1 : 0;
    }
    block.list_length = model_->list_length();
    block.methods = model_->methods();
    return [band = band_, first_line](RowBlock& empty) { transpose(*band, first_line, empty); };
  }

 private:
  struct Column {
    std::shared_ptr<const RowSweep> sweep;
    std::optional<RowSweep::Cursor> cursor;
  };

  static void transpose(const Band& band, std::size_t line, RowBlock& block) {
    for (const auto& [outer, inner] : block.lines) {
      const std::uint64_t first = (inner.first - band.first_column) / band.stride;
      for (std::uint64_t column = first; column < first + inner.length; ++column) {
        for (std::size_t i = 0; i < band.terms_per_cell; ++i)
          block.terms.add(band.terms[band.place(column, line) + i]);
      }
      ++line;
    }
  }

  /// False if there is no further line, or some column of it cannot be swept.
  bool compute_band() {
    const std::shared_ptr<Band> band = lay_out_band();
    band_ = nullptr;
    line_ = 0;
    if (band->lines.empty()) return false;
    band->terms.resize(band->place(band->columns, 0));
    std::vector<Column> columns(band->columns);
    for (std::size_t old = 0; old < columns_.size(); ++old) {
      const std::uint64_t column =
          (first_column_ + old * band->stride - band->first_column) / band->stride;
      if (column < columns.size()) columns[column] = std::move(columns_[old]);
    }
    columns_ = std::move(columns);
    first_column_ = band->first_column;
    std::atomic<bool> is_whole = true;
    runtime_.parallel_for(band->columns, [&](std::uint64_t column) {
      if (is_whole && !compute_column(*band, column)) is_whole = false;
    });
    if (is_whole) band_ = band;
    return is_whole;
  }

  /// Takes lines while they are not empty, lie on the same columns, and fit.
  std::shared_ptr<Band> lay_out_band() {
    const auto band = std::make_shared<Band>();
    band->terms_per_cell = model_->list_length().value_or(1);
    const Axis& axis = request_.grid.axes.back();
    const std::uint64_t widest = most_columns(*model_, runtime_);
    const std::uint64_t most_cells = terms_per_band(runtime_) / band->terms_per_cell;
    Progression inner;
    for (std::uint64_t low = kRowWordLimit, high = 0; outer_.length > 0;
         outer_.first += outer_.rise, --outer_.length) {
      if (band->lines.empty() || !axis.is_constant) {
        const Range range = axis.range(indices_at(outer_.first));
        if (range.size() == 0 || range.first < 0 || range.last + range.stride >= kRowWordLimit)
          break;
        inner = {range.first.get_ui(), range.stride.get_si(), range.size().get_ui()};
        if (!grid_of_columns_) grid_of_columns_ = inner;
        const auto distance = static_cast<std::int64_t>(inner.first - grid_of_columns_->first);
        if (inner.rise != grid_of_columns_->rise || distance % inner.rise != 0) break;
        low = std::min(low, inner.first);
        high = std::max(high, inner.first + (inner.length - 1) * inner.rise);
      }
      const std::uint64_t columns = (high - low) / inner.rise + 1;
      // A line takes three words of its own, beside its cells.
      if (columns > widest || (columns + 3) * (band->lines.size() + 1) > most_cells) break;
      band->lines.push_back({outer_.first, inner});
      band->first_column = low;
      band->stride = inner.rise;
      band->columns = columns;
    }
    return band;
  }

  bool compute_column(Band& band, std::uint64_t number) {
    const std::uint64_t index = band.first_column + number * band.stride;
    Column& column = columns_[number];
    for (std::size_t line = 0; line < band.lines.size();) {
      std::size_t end = line;
      while (end < band.lines.size() && band.holds(end, index)) ++end;
      if (end == line) {
        column = {};
        ++line;
        continue;
      }
      if (!column.cursor || column.cursor->row() == column.sweep->rows()) {
        if (!start(column, band.lines[line].outer, index)) return false;
      }
      const std::uint64_t rows = std::min(end - line, column.sweep->rows() - column.cursor->row());
      column.cursor->next(rows, runtime_).unpack(&band.terms[band.place(number, line)]);
      line += rows;
    }
    return true;
  }

  bool start(Column& column, std::uint64_t outer, std::uint64_t index) const {
    Record indices = indices_at(outer);
    indices.set(request_.grid.axes.back().name, index);
    const Progression& all = model_->indices();
    column.sweep = RowSweep::plan(request_, indices, outer_axis_,
                                  {outer, all.first + (all.length - 1) * all.rise, all.rise});
    if (!column.sweep || column.sweep->methods() != model_->methods() ||
        column.sweep->list_length() != model_->list_length())
      return false;
    column.cursor.emplace(*column.sweep, 0);
    return true;
  }

  [[nodiscard]] Record indices_at(std::uint64_t outer) const {
    Record indices = indices_;
    indices.set(request_.grid.axes[outer_axis_].name, outer);
    return indices;
  }

  const TableRequest& request_;
  std::size_t outer_axis_;
  Record indices_;
  std::shared_ptr<const RowSweep> model_;  // Every column must have its methods and its shape.
  Progression outer_;                      // The lines that are in no band yet.
  const Runtime& runtime_;
  std::optional<Progression> grid_of_columns_;  // The first line's last indices.
  std::vector<Column> columns_;
  std::uint64_t first_column_ = 0;
  std::shared_ptr<const Band> band_;
  std::size_t line_ = 0;     // The next block starts in this line of the band,
  std::uint64_t taken_ = 0;  // after this many of its rows.
};

}  // namespace

std::uint64_t most_columns(const RowSweep& column, const Runtime& runtime) {
  constexpr std::uint64_t kFewestLines = 16;
  const std::uint64_t terms = column.list_length().value_or(1);
  return std::min(terms_per_band(runtime) / kFewestLines, runtime.memory() / 4 / kBytesPerColumn) /
         std::max<std::uint64_t>(terms, 1);
}

std::unique_ptr<BlockSource> down_columns(const TableRequest& request, const Record& indices,
                                          std::shared_ptr<const RowSweep> column,
                                          const Runtime& runtime) {
  return std::make_unique<ColumnSource>(request, indices, std::move(column), runtime);
}

}  // namespace census::detail
