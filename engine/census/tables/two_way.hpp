#pragma once

#include <census/io/markup.hpp>
#include <census/tables/cells.hpp>

namespace census::detail {

/// Lays out two indices, or one and a statistic, as rows and columns. Lines are held until the
/// columns and their widths are known.
class TwoWayWriter final : public CellSink {
 public:
  using Write = std::function<void(const Text&)>;

  /// Throws UsageError if the table or the format has no such layout.
  TwoWayWriter(TableFormat format, const Grid& grid, const Job& job, const Runtime& runtime);

  /// Writes the lines that can be.
  void flush(const Write& write, bool is_complete);

 private:
  struct Line {
    Integer index;
    std::vector<std::uint32_t> columns;  // By their numbers.
    std::string cells;                   // Each ends in a null character.
  };

  void go_to(const Integer& first) override;
  void add(const Integer& last, const Value& value) override;
  void lay_out_columns(Text& text);
  [[nodiscard]] std::string line_of(std::vector<std::string> cells) const;

  TableFormat format_;
  const Job& job_;
  const Runtime& runtime_;
  std::string corner_;
  bool streams_;
  Reservation memory_;
  std::map<Integer, std::uint32_t> numbers_;  // Of the columns, in the order that they were met.
  std::vector<Integer> keys_;                 // By number.
  std::vector<std::size_t> places_;  // By number, once the heading is out. The index is at 0.
  std::vector<std::size_t> widths_;  // By place.
  std::vector<Line> lines_;
};

}  // namespace census::detail
