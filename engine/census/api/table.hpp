#pragma once

#include <census/api/request.hpp>
#include <census/tables/table_style.hpp>

// One quantity over ranges. The request's options must include at least one range.
namespace census::api {

/// `text`, `bfile`, `csv`, `jsonl`, `markdown`, `latex` or `oeis`.
using TableFormat = detail::TableFormat;
/// `rows`, `grid` or `antidiagonals`.
using TableLayout = detail::TableLayout;

struct TableRow {
  Record indices;
  Value value;
  /// The counts by the question's statistic: those of the request's `keys`, or else all but zeros.
  std::vector<std::pair<Value, Integer>> by;
  std::optional<std::uint64_t> digest;
};

struct TableSummary {
  bool is_complete = true;  ///< False for a shard, which fills its checkpoint and gives no row.
  std::uint64_t rows = 0;
  std::uint64_t earlier_rows = 0;  ///< Those of them that an earlier run wrote.
  /// Of the rows of this run: the fewest independent methods at any, and which ran where.
  std::size_t independent = 0;
  std::string coverage;
  /// For a table that was to be confirmed: which rows were not. It is empty if all were.
  std::string unconfirmed;
};

std::vector<TableRow> table(const Request& request,
                            const std::optional<Confirmation>& confirmation = {});

/// Hands over the rows in order, one at a time, and holds none of them.
TableSummary for_each_row(const Request& request,
                          const std::function<void(const TableRow&)>& receive,
                          const std::optional<Confirmation>& confirmation = {});

struct TableFile {
  std::string path;  ///< The file appears whole or not at all. An empty path is standard output.
  TableFormat format = TableFormat::text;
  Value offset;                    ///< Optional: the number of a b-file's first line.
  std::string program = "census";  ///< As the header of a b-file names it.
  TableLayout layout = TableLayout::rows;
  std::string plot;   ///< Optional: the path of an SVG picture of the table.
  std::string claim;  ///< Optional: the path of a claim file, by which `verify` computes it again.
};

/// With a checkpoint, a stopped table goes on in its partial file.
TableSummary write_table(const Request& request, const TableFile& file,
                         const std::optional<Confirmation>& confirmation = {});

}  // namespace census::api
