// The formula over many rows. The sequence d does not depend on n, so one pass through it serves a
// whole table of sizes. Across steps, the sequences go through their increments side by side.

#include <enumerators/puzzles/circles/josephus.hpp>

#include <enumerators/puzzles/circles/ceilings.hpp>

#include <cmath>

namespace census::detail {
namespace {

using Wide = __int128_t;  // It holds step * n.
using Run = CircleRun<Wide>;

void add_first_ds(const Run& run, const Circle<Wide>& circle, std::vector<Wide>& ds) {
  for (int before = 0; before < run.places(); ++before)
    ds.push_back(first_d(circle, circle.turn > 0 ? circle.n - circle.turn : before));
}

void add_row(const Circle<Wide>& circle, std::span<Wide> ds, Terms& terms, Pacer& pacer) {
  thread_local std::vector<std::uint64_t> row;
  row.clear();
  for (Wide& d : ds) {
    iterate_ceilings(circle, d, pacer);
    row.push_back(place_of(circle, d));
  }
  std::sort(row.begin(), row.end());
  for (const std::uint64_t place : row) terms.add(place);
}

/// The places of the rows, from this circle on, that one value of d serves in a straight line.
Progression rows_served(const Circle<Wide>& circle, Wide stride, Wide d, Wide rows) {
  const auto after = [&](Wide later) {
    Circle<Wide> larger = circle;
    larger.n += later * stride;
    return larger;
  };
  const auto laps = [&](Wide later) {
    return laps_short(after(later), raw_place(after(later), d));
  };
  const Wide passed = circle.step - 1;
  const auto first = static_cast<std::uint64_t>(place_of(circle, d));
  if (rows == 1 || d <= passed * (circle.n + stride)) return {first};
  if (passed > 0) rows = std::min(rows, ((d - 1) / passed - circle.n) / stride + 1);
  while (laps(rows - 1) != laps(0)) rows = (rows + 1) / 2;
  return {first, rows > 1 ? static_cast<std::int64_t>(place_of(after(1), d) - first) : 0,
          static_cast<std::uint64_t>(rows)};
}

RowPlan::Cursor down_sizes(const Run& run, std::uint64_t row) {
  std::vector<Wide> ds;
  add_first_ds(run, run.at(row), ds);
  return [ds, circle = run.at(row), stride = run.stride](std::uint64_t rows, Terms& terms,
                                                         Pacer& pacer) mutable {
    for (; rows > 0 && ds.size() > 1; --rows, circle.n += stride) add_row(circle, ds, terms, pacer);
    while (rows > 0) {
      iterate_ceilings(circle, ds[0], pacer);
      const Progression served = rows_served(circle, stride, ds[0], rows);
      terms.add(served);
      circle.n += served.length * stride;
      rows -= served.length;
    }
  };
}

/// Takes each d past all its increments up to the least of n and the largest step. Doubles do
/// that in vectors, and are exact while step * n is below 2^48.
void pass_small_increments(const Run& run, std::uint64_t row, std::vector<Wide>& ds, Pacer& pacer) {
  constexpr double kRounder = 0x1.8p52;  // Adding it rounds to a whole number.
  const Circle<Wide> last = run.at(row + ds.size() / run.places() - 1);
  if (last.step * last.n >> 48 != 0) return;
  std::vector<double> values(ds.begin(), ds.end());
  std::vector<double> steps(ds.size());
  for (std::size_t i = 0; i < ds.size(); ++i)
    steps[i] = static_cast<double>(run.at(row + i / run.places()).step);
  const auto end = static_cast<std::int64_t>(std::min(last.n, last.step));
  for (auto small = static_cast<std::int64_t>(last.turn > 0 ? last.n - last.turn : 0) + 1;
       small <= end; ++small) {
    const auto increment = static_cast<double>(small);
    const double inverse = 1 / increment;
    const double half = 0.5 - 0.5 * inverse;  // It turns rounding into a ceiling.
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double times = steps[i] - (values[i] * inverse + half + kRounder - kRounder);
      values[i] += (times + std::abs(times)) * (increment / 2);
    }
    pacer.step(1 + values.size() / 16);
  }
  std::copy(values.begin(), values.end(), ds.begin());
}

RowPlan::Cursor across(const Run& run, std::uint64_t row) {
  return [run, row](std::uint64_t rows, Terms& terms, Pacer& pacer) mutable {
    std::vector<Wide> ds;
    for (std::uint64_t i = 0; i < rows; ++i) add_first_ds(run, run.at(row + i), ds);
    if (run.varying == &Circle<Wide>::step) pass_small_increments(run, row, ds, pacer);
    for (std::uint64_t i = 0; i < rows; ++i)
      add_row(run.at(row++), std::span(ds).subspan(i * run.places(), run.places()), terms, pacer);
  };
}

}  // namespace

bool plan_rows_by_formula(const Job& first, const RowRun& rows, RowPlan& plan) {
  const std::optional<Run> run = Run::of(first, rows);
  if (!run) return false;
  const Circle<Wide> last = run->at(rows.rows - 1);
  const auto n = static_cast<double>(last.n);
  const auto step = static_cast<double>(last.step);
  const double least = last.turn > 0 ? n - static_cast<double>(last.turn) + 1 : 1;
  const double small = run->places() * std::max(std::min(n, step) - least, 0.0);
  const double large =
      run->places() * (1 + step * std::log(n / std::clamp(step, std::min(least, n), n)));
  if (run->is_list) plan.list_length = run->places();
  if (run->varying == &Circle<Wide>::n && last.turn == 0) {
    plan.start = [run](std::uint64_t row) { return down_sizes(*run, row); };
    plan.start_work = small + large;
    plan.row_work =
        (small + large) / static_cast<double>(rows.rows) + (run->is_list ? run->places() : 0);
  } else {
    plan.start = [run](std::uint64_t row) { return across(*run, row); };
    plan.row_work = (run->varying == &Circle<Wide>::step ? small / 16 : small) + large;
  }
  return true;
}

}  // namespace census::detail
