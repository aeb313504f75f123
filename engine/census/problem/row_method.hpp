#pragma once

#include <census/problem/job.hpp>

// What a method supplies, as `Method::plan_rows`, to compute many rows of a table at once.
namespace census::detail {

/// Every parameter, index and term of such rows is below this, which leaves room to add two.
inline constexpr std::uint64_t kRowWordLimit = std::uint64_t{1} << 62;

/// Values in arithmetic progression: a stretch of a table.
struct Progression {
  std::uint64_t first = 0;
  std::int64_t rise = 0;
  std::uint64_t length = 1;
};

/// Rows that differ in one parameter, which rises by `stride` from each to the next.
struct RowRun {
  std::string parameter;
  std::uint64_t stride;
  std::uint64_t rows;
};

/// The numbers of consecutive rows. They are kept as arithmetic progressions, since a long one
/// can be compared in one step and printed much faster than its terms.
class Terms {
 public:
  void add(std::uint64_t term) { runs_.push_back({term, 0, 1}); }
  void add(const Progression& run) { runs_.push_back(run); }

  [[nodiscard]] std::span<const Progression> runs() const { return runs_; }
  /// Writes every term, and returns the end.
  std::uint64_t* unpack(std::uint64_t* out) const;
  [[nodiscard]] std::vector<std::uint64_t> unpacked() const;

  bool operator==(const Terms& other) const;

 private:
  std::vector<Progression> runs_;
};

/// How a method computes a run of rows.
struct RowPlan {
  /// Adds the terms of the next `rows` rows at each call.
  using Cursor = std::function<void(std::uint64_t rows, Terms&, Pacer&)>;

  /// A cursor that stands at this row of the run, from 0. Any thread may ask for one.
  std::function<Cursor(std::uint64_t row)> start;
  /// How many terms each row has, if its value is a list.
  std::optional<std::size_t> list_length;
  /// Rough costs in nodes' worth: of a new cursor's first row, and of each row after it.
  double start_work = 0;
  double row_work = 0;
};

}  // namespace census::detail
