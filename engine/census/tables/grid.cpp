#include <census/tables/grid.hpp>

#include <census/problem/setting.hpp>

namespace census::detail {
namespace {

Params at_row(const Record& indices, const std::function<Params()>& make) {
  return at_place([&] { return indices.empty() ? "" : "at " + describe(indices); }, make);
}

/// The rows that most often break a limit are the first few and the corners.
void check_rows(const Grid& grid, int first_rows, const Runtime& runtime) {
  GridCursor cursor(grid.axes, runtime);
  if (!cursor.advance()) throw UsageError("the ranges are empty, so there is no row to compute");
  for (int row = 0; row < first_rows; ++row) {
    runtime.check();
    (void)grid.values(cursor.indices());
    if (!cursor.advance()) return;
  }
  constexpr std::size_t kMostAxes = 10;  // Further ones are checked at their last value alone.
  for (std::size_t corner = 0; corner >> std::min(grid.axes.size(), kMostAxes) == 0; ++corner) {
    Record indices;
    std::size_t at_first = corner;
    for (const Axis& axis : grid.axes) {
      const Range range = axis.range(indices);
      if (range.size() == 0) break;
      axis.set(std::exchange(at_first, at_first / 2) % 2 == 1 ? range.first : range.back(),
               indices);
      if (&axis == &grid.axes.back()) (void)grid.values(indices);
    }
  }
}

bool works_with(Grid grid, std::size_t axis, const Range& range, int first_rows,
                const Runtime& runtime) {
  grid.axes[axis].range = [&](const Record&) { return range; };
  try {
    check_rows(grid, first_rows, runtime);
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

/// Says which part of one range is at fault, if its rows are valid at just one end.
std::string advice_for(const Grid& grid, std::size_t number, int first_rows,
                       const Runtime& runtime) {
  const Axis& axis = grid.axes[number];
  if (!axis.is_constant || axis.assign) return "";
  const Range all = axis.range({});
  const auto works = [&](const Integer& place) {
    runtime.check();
    const Integer index = all.first + std::min<Integer>(place, all.size() - 1) * all.stride;
    return works_with(grid, number, {index, index}, 1, runtime);
  };
  const bool starts_well = works(0);
  if (works(all.size()) == starts_well) return "";
  Integer low = 0;
  Integer high = 1;
  while (works(high) == starts_well) low = std::exchange(high, Integer(2 * high));
  while (high - low > 1) {
    const Integer middle = (low + high) / 2;
    (works(middle) == starts_well ? low : high) = middle;
  }
  Range good{all.first, all.first + low * all.stride, all.stride};
  Range bad{good.last + all.stride, all.back(), all.stride};
  if (!starts_well) std::swap(good, bad);
  if (!works_with(grid, number, good, first_rows, runtime)) return "";
  const std::string range = fmt::format("{}..{}{}", good.first, good.last,
                                        good.stride > 1 ? ':' + good.stride.get_str() : "");
  return fmt::format(
      "; the rows with {} = {}{} are impossible, and {} works", axis.name, bad.first,
      bad.size() > 1 ? ".." + bad.last.get_str() : "",
      axis.is_option ? option_text(axis.name, range) : option_text("for", axis.name + '=' + range));
}

}  // namespace

Params Grid::values(const Record& indices) const {
  return at_row(indices, [&] { return resolved(*family, options(indices), is_stored, *limits); });
}

Params Grid::params(const Record& indices) const {
  if (!family->compile) return values(indices);
  return at_row(indices, [&] {
    Record given = options(indices);
    std::unique_lock lock(compiled->mutex);
    if (compiled->params && compiled->given == given) return *compiled->params;
    compiled->params.reset();  // Two large models may not fit.
    lock.unlock();
    Params made = with_model(*family, resolved(*family, given, is_stored, *limits), *limits);
    lock.lock();
    compiled->given = std::move(given);
    compiled->params = made;
    return made;
  });
}

Record Grid::first_indices() const {
  GridCursor cursor(axes);
  cursor.advance();
  return cursor.indices();
}

std::vector<std::string> Grid::index_names() const {
  std::vector<std::string> names;
  for (const auto& [name, index] : first_indices()) names.push_back(name);
  return names;
}

void Grid::validate(const Runtime& runtime) const {
  constexpr int kRowsChecked = 4096;
  try {
    check_rows(*this, kRowsChecked, runtime);
  } catch (const UsageError& error) {
    std::string advice;
    for (std::size_t axis = 0; axis < axes.size() && advice.empty(); ++axis)
      advice = advice_for(*this, axis, kRowsChecked, runtime);
    throw UsageError("{}{}", error.what(), advice);
  }
}

Integer Grid::size(const Runtime& runtime) const {
  // The constant ranges at the end multiply, and only the others need be gone through.
  Integer factor = 1;
  std::span<const Axis> open = axes;
  for (; !open.empty() && open.back().is_constant; open = open.first(open.size() - 1))
    factor *= open.back().range({}).size();
  if (open.empty()) return factor;
  Integer rows;
  for (GridCursor lines(open.first(open.size() - 1), runtime); lines.advance(); runtime.check())
    rows += open.back().range(lines.indices()).size();
  return rows * factor;
}

bool GridCursor::skip(Integer rows) {
  while (rows >= open_.back().size()) {
    rows -= open_.back().size();
    open_.back().first = open_.back().last;
    if (axes_.size() > 1 && axes_.back().is_constant) {  // Whole lines go at once.
      const Integer width = axes_.back().range(indices_).size();
      Range& outer = open_[axes_.size() - 2];
      const Integer lines = std::min<Integer>(rows / width, outer.size() - 1);
      outer.first += lines * outer.stride;
      rows -= lines * width;
    }
    if (!advance()) return false;
  }
  open_.back().first += rows * open_.back().stride;
  axes_.back().set(open_.back().first, indices_);
  return true;
}

bool GridCursor::advance() {
  if (std::exchange(started_, true) && !step_last_open_axis()) return false;
  while (open_.size() < axes_.size()) {
    if (pacer_) pacer_->step();
    const Axis& axis = axes_[open_.size()];
    Range range = axis.range(indices_);
    if (range.first <= range.last) {
      axis.set(range.first, indices_);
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
    axes_[open_.size() - 1].set(range.first, indices_);
    return true;
  }
  return false;
}

Params scope_of(const Grid& grid, const Record& indices) {
  // A word may be spelled by the model.
  Params scope = grid.family->words.respell ? grid.params(indices) : grid.values(indices);
  for (const auto& [name, index] : indices) scope.set(name, index);
  return scope;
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
