#pragma once

#include <census/strips/saved_sweep.hpp>
#include <census/tables/row_batch.hpp>
#include <census/tables/row_sweep.hpp>

namespace census::detail {

/// Where a row lies. A *line* is the rows that differ only in the size with this name.
struct StripPlace {
  std::string line;
  std::string name;
  std::uint64_t size;
};

/// The rows of a table that lie on strips, with one sweep for each line. Without `--along`, a line
/// is swept only where that is the quicker way.
class StripRows {
 public:
  StripRows(const TableRequest& request, const Runtime& runtime);

  /// False if the row is sure to be counted by itself. Any thread may ask.
  [[nodiscard]] bool may_cover(const Row& row) const;
  /// Gives the row its answer, if a sweep has it.
  bool compute(Row& row);
  /// After a stop.
  void save();

 private:
  struct Line {
    std::uint64_t last = 0;
    double sizes = 0;  // Their sum.
    std::uint64_t rows_swept = 0;
    bool is_planned = false;
    bool lacks_room_for_matrix = false;
    std::optional<Strip> strip;
    std::unique_ptr<SavedSweep> sweep;
    std::map<std::uint64_t, Integer> dense_counts;  // By size.
    std::string dense_method;
  };

  void plan(Line& line, const StripPlace& place, const Record& indices) const;
  void try_dense_forms(Line& line, std::uint64_t size) const;
  /// Nothing if no sweep fits in memory.
  std::optional<Answer> swept(Line& line, std::uint64_t size) const;
  void confirm(Row& row, const Line& line, std::uint64_t size);

  const TableRequest& request_;
  const Grid& grid_;
  const Runtime& runtime_;
  std::map<std::string, Line> lines_;
  double spare_effort_;  // For the rows beyond the sample.
};

/// The sweep along the grid's one index, for all sizes.
struct EndlessSweep {
  /// Throws OutOfReach, with the reason, if the rows can only be counted one by one.
  EndlessSweep(const TableRequest& request, const Runtime& runtime);

  Strip strip;
  Sweep sweep;
};

}  // namespace census::detail
