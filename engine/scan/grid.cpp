#include <census/scan/grid.hpp>

#include <census/core/error.hpp>

namespace census::detail {

Params Grid::params(const Record& indices) const {
  return at_place([&] { return indices.empty() ? "" : "at " + describe(indices); },
                  [&] { return family->params(options(indices)); });
}

void Grid::validate(const Runtime& runtime) const {
  GridCursor cursor(axes, runtime);
  if (!cursor.advance()) throw UsageError("the ranges hold no row");
  // The rows that most often break a limit are the first few and the last.
  constexpr int kFirstRows = 4096;
  for (int row = 0; row < kFirstRows; ++row) {
    (void)params(cursor.indices());
    if (!cursor.advance()) return;
  }
  Record last;
  for (const Axis& axis : axes) {
    const Range range = axis.range(last);
    if (range.size() == 0) return;
    last.set(axis.name, range.back());
  }
  (void)params(last);
}

bool GridCursor::advance() {
  if (std::exchange(started_, true) && !step_last_open_axis()) return false;
  while (open_.size() < axes_.size()) {
    pacer_.step();
    const Axis& axis = axes_[open_.size()];
    Range range = axis.range(indices_);
    if (range.first <= range.last) {
      indices_.set(axis.name, range.first);
      open_.push_back(std::move(range));
    } else if (!step_last_open_axis()) {
      return false;
    }
  }
  return true;
}

bool GridCursor::step_last_open_axis() {
  for (; !open_.empty(); open_.pop_back()) {
    Range& range = open_.back();
    range.first += range.stride;
    if (range.first > range.last) continue;
    indices_.set(axes_[open_.size() - 1].name, range.first);
    return true;
  }
  return false;
}

std::string describe(const Record& indices) {
  std::string text;
  for (const auto& [name, value] : indices) {
    if (value.is_null()) continue;
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, value.text(","));
  }
  return text;
}

}  // namespace census::detail
