#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct csv_parser;

namespace census::detail {

using CsvRecord = std::vector<std::string>;

/// Cuts text into records and fields, by libcsv. An empty line is a record with no field.
class CsvParser {
 public:
  /// Throws UsageError if census was built without libcsv.
  explicit CsvParser(char separator);

  /// The records that end in the next piece of text, which ends with a line end.
  std::vector<CsvRecord> parse(std::string_view text);
  /// How much has been read of a record that a quote keeps open.
  [[nodiscard]] std::size_t open_bytes() const { return open_bytes_; }

 private:
  std::shared_ptr<csv_parser> parser_;
  CsvRecord fields_;
  std::vector<CsvRecord> records_;
  std::size_t open_bytes_ = 0;
};

/// Records that hold nothing but digits, as nearly all of a large table does. They need no state,
/// so many pieces can be read at once.
struct DigitRecords {
  static constexpr std::int64_t kEmpty = std::numeric_limits<std::int64_t>::min();

  /// Nothing if some field is neither empty nor up to 18 digits. The text ends with a line end.
  static std::optional<DigitRecords> read(std::string_view text, char separator);

  std::vector<std::int64_t> fields;
  std::vector<std::uint32_t> ends;  ///< Of each record, among the fields.
};

}  // namespace census::detail
