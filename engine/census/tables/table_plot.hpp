#pragma once

#include <census/plot/scale.hpp>
#include <census/tables/cells.hpp>

namespace census::detail {

/// A line for one index, or a heat map for two ways. Cells that would share a spot of the picture
/// are summed up as they come, so memory does not grow with the rows.
class TablePlot final : public CellSink {
 public:
  /// Throws UsageError if the table has more ways.
  TablePlot(const Grid& grid, const Job& job, const Runtime& runtime);

  [[nodiscard]] std::string svg(const std::string& title) const;

 private:
  struct Bin {
    Magnitude first;
    Magnitude last;
    Magnitude least;
    Magnitude most;
    long double sum = 0;
    std::uint64_t cells = 0;
  };
  struct Row {
    Integer index;                     // The first that it holds.
    std::map<std::int64_t, Bin> bins;  // By the statistic's key, or by the bin of the second index.
  };

  void go_to(const Integer& first) override;
  void add(const Integer& last, const Value& value) override;
  [[nodiscard]] std::string as_line(const std::string& title) const;
  [[nodiscard]] std::string as_heat_map(const std::string& title) const;

  const Job& job_;
  std::vector<std::string> names_;
  bool is_line_;
  IndexScale down_;
  IndexScale across_;  // Of the second index.
  Reservation memory_;
  std::vector<Row> rows_;
  std::size_t row_ = 0;
};

}  // namespace census::detail
