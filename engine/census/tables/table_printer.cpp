#include <census/tables/table_printer.hpp>

#include <census/base/error.hpp>
#include <census/tables/keys.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

void check_style(const TableStyle& style, const Grid& grid, const Job& job) {
  const bool is_bfile = style.format == TableFormat::bfile;
  if (style.offset && !is_bfile)
    throw UsageError(
        "<<offset>> sets the first line number of a b-file, so it needs <<format bfile>>");
  if (job.digest && (is_bfile || style.format == TableFormat::oeis))
    throw UsageError("{} holds one number for each row, so it cannot show <<digest>>",
                     is_bfile ? "a b-file" : message("<<format oeis>>"));
  if (!is_bfile || style.offset || style.layout == TableLayout::grid) return;
  if (!CellSink::has_ways(grid, job, 1) || grid.axes[0].range({}).stride != 1)
    throw UsageError(
        "a b-file with a stride, two indices or <<by>> needs <<offset>>, the number of its first "
        "row");
}

}  // namespace

const std::vector<std::string>& table_layout_names() {
  static const std::vector<std::string> kNames{"rows", "grid", "antidiagonals"};
  return kNames;
}

TableLayout parse_layout(std::string_view name, std::string_view what) {
  return static_cast<TableLayout>(parse_choice(name, what, table_layout_names()));
}

TablePrinter::TablePrinter(const TableStyle& style, const Grid& grid, const Job& job,
                           const Runtime& runtime, Write write)
    : format_(style.format),
      fills_gaps_(style.fills_gaps && !job.by.empty() &&
                  (format_ == TableFormat::bfile || format_ == TableFormat::oeis)),
      job_(job),
      runtime_(runtime),
      write_(std::move(write)),
      writer_(style.format, grid.index_names(), job, style.offset) {
  check_style(style, grid, job);
  if (fills_gaps_) require_numeric_keys(job);
  if (style.layout == TableLayout::grid) {
    two_way_.emplace(format_, grid, job, runtime);
  } else {
    heading_.append(writer_.header(style.comments), 0);
  }
}

RowSink::Renderer TablePrinter::renderer_for(const RowBlock& block) {
  return two_way_ ? nullptr : writer_.renderer_for(block);
}

void TablePrinter::print(const RowBatch& batch) {
  if (two_way_) {
    two_way_->take(batch, job_);
    return two_way_->flush(write_, false);
  }
  if (batch.rendered != nullptr) return write(*batch.rendered);
  Text text;
  if (batch.block != nullptr) renderer_for (*batch.block)(*batch.block, text);
  for (const Row& row : batch.rows) {
    if (fills_gaps_) {
      const Answer filled{.quantities = row.answer.quantities,
                          .by = with_zeros(row.answer.by, {}, row.indices, runtime_)};
      writer_.append(row.indices, filled, text);
    } else {
      writer_.append(row.indices, row.answer, text);
    }
  }
  write(text);
  if (const std::optional<Integer>& index = writer_.first_long_term()) {
    runtime_.tell(fmt::format(
        "warning: term {} has over {} digits, which the OEIS does not accept in a b-file", *index,
        TableWriter::kMostOeisDigits));
  }
}

void TablePrinter::finish() {
  if (two_way_) two_way_->flush(write_, true);
  Text closing;
  closing.append(table_closing(format_), 0);
  write(closing);
}

void TablePrinter::skip(const Record& first_indices, bool has_lists, std::uint64_t lines) {
  writer_.skip(first_indices, has_lists, lines);
  heading_.clear();
}

void TablePrinter::write(const Text& text) {
  if (!heading_.view().empty()) write_(std::exchange(heading_, {}));
  write_(text);
}

}  // namespace census::detail
