#pragma once

#include <census/claims/cell_batch.hpp>
#include <census/claims/table_header.hpp>
#include <census/io/spreadsheet.hpp>
#include <census/io/text_reader.hpp>

namespace census::detail {

/// Streams the cells of a claim's CSV or TSV file. Whatever reads throws a UsageError that names
/// the file, row and column of a fault.
class TableReader {
 public:
  /// The start of the file as it is written, by row, for a report.
  struct Excerpt {
    std::map<std::uint64_t, CsvRecord> rows;
    bool is_whole = true;
  };

  /// Reads as far as the header.
  TableReader(const Claim& claim, const Runtime& runtime);

  [[nodiscard]] const TableHeader& header() const { return header_; }
  [[nodiscard]] const Excerpt& excerpt() const { return excerpt_; }
  [[nodiscard]] bool has_ended() const { return !text_ && unparsed_.empty(); }

  /// Replaces the batch by the next cells, sorted. It is empty only at the end of the file.
  void read(CellBatch& batch);

  /// The row, from 1, and the column, from 0.
  [[nodiscard]] std::pair<std::uint64_t, std::size_t> position(CellBatch::Cell cell) const;
  /// `file: row 3, column 2`.
  [[nodiscard]] std::string place(CellBatch::Cell cell) const;
  /// False if the cell has only a digest.
  [[nodiscard]] static bool has_value(const CellBatch& batch, CellBatch::Cell cell) {
    return cell[batch.ways()] != DigitRecords::kEmpty;
  }
  /// What the cell says, read as a value of the same shape as `found`.
  [[nodiscard]] Value claimed(const CellBatch& batch, CellBatch::Cell cell,
                              const Value& found) const;
  /// The keys of a cell, by name.
  [[nodiscard]] Record keys(const CellBatch& batch, CellBatch::Cell cell) const;
  [[noreturn]] void refuse_repeat(const CellBatch& batch, CellBatch::Cell cell,
                                  std::pair<std::uint64_t, std::size_t> other) const;

 private:
  void find_header(const Claim& claim);
  void refuse_data_above(std::string_view above) const;
  [[nodiscard]] bool is_data_in_disguise(const std::string& text) const;
  [[nodiscard]] bool is_note(const CsvRecord& record) const;
  [[nodiscard]] bool repeats_header(std::span<const std::int64_t> words) const;
  std::string_view next_lines();
  [[nodiscard]] bool holds_numbers(std::size_t column) const;
  void seek_decimal_mark();
  std::string settled(const std::string& text, std::size_t column);
  void parse(std::string_view lines, CellBatch& batch);
  void add_text(CsvRecord record, CellBatch& batch);
  void add_records(const DigitRecords& records, std::uint64_t row, CellBatch& batch) const;
  [[nodiscard]] Value read_field(const std::string& text, std::size_t column) const;
  [[nodiscard]] Value read_key(const std::string& text, const TableHeader::Key& key) const;

  std::string path_;
  Runtime runtime_;
  Reservation memory_;
  std::unique_ptr<TextReader> text_;
  std::string unparsed_;
  std::string ahead_;  // What follows that, and has been read to find the decimal mark.
  DecimalMark decimal_mark_{','};
  bool has_looked_ahead_ = false;
  TableHeader header_;
  std::optional<CsvParser> parser_;
  std::vector<std::size_t> unheaded_;         // Columns that must be empty.
  std::vector<std::optional<Value>> across_;  // By column, the keys in a two-way header,
  std::vector<std::int64_t> across_words_;    // and their words in the batch.
  std::uint64_t row_ = 0;                     // The last that was read.
  Excerpt excerpt_;
  std::size_t excerpt_bytes_ = 0;
};

}  // namespace census::detail
