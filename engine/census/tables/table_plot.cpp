#include <census/tables/table_plot.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

constexpr std::size_t kBinsOfLine = 1420;
constexpr std::size_t kBinsOfSide = 200;

std::size_t bins_of(const IndexScale& scale, std::size_t most) {
  return std::min<Integer>(scale.size(), most).get_ui();
}

std::size_t bin_of(const Integer& index, const IndexScale& scale, std::size_t most) {
  return Integer((index - scale.first) / scale.stride * bins_of(scale, most) / scale.size())
      .get_ui();
}

/// Widens the scale so that it has this range, whose stride is 0 if it is one number.
void include(std::optional<IndexScale>& scale, const IndexScale& range) {
  if (!scale) return void(scale = range);
  scale = IndexScale{std::min(scale->first, range.first), std::max(scale->last, range.last),
                     gcd(gcd(scale->stride, range.stride), range.first - scale->first)};
}

IndexScale settled(const std::optional<IndexScale>& found) {
  IndexScale scale = found.value_or(IndexScale());
  if (scale.stride == 0) scale.stride = 1;
  return scale;
}

/// That of the first or the second index.
IndexScale scale_of(const Grid& grid, std::size_t way, const Runtime& runtime) {
  std::optional<IndexScale> scale;
  if (grid.axes[0].assign) {
    for (GridCursor rows(grid.axes, runtime); rows.advance();) {
      const Integer& index = rows.indices().begin()[static_cast<long>(way)].second.as<Integer>();
      include(scale, {index, index, 0});
    }
    return settled(scale);
  }
  for (GridCursor lines(std::span(grid.axes).first(way), runtime); lines.advance();) {
    const Range range = grid.axes[way].range(lines.indices());
    if (range.size() > 0) include(scale, {range.first, range.back(), range.stride});
    if (grid.axes[way].is_constant) break;
  }
  return settled(scale);
}

}  // namespace

TablePlot::TablePlot(const Grid& grid, const Job& job, const Runtime& runtime)
    : job_(job),
      names_(grid.index_names()),
      is_line_(has_ways(grid, job, 1)),
      memory_(runtime, "the plot") {
  if (!is_line_ && !has_ways(grid, job, 2))
    throw UsageError("<<plot>> needs one index, two indices, or one index and <<by>>");
  down_ = scale_of(grid, 0, runtime);
  if (names_.size() == 2) across_ = scale_of(grid, 1, runtime);
  rows_.resize(bins_of(down_, is_line_ ? kBinsOfLine : kBinsOfSide));
}

void TablePlot::go_to(const Integer& first) {
  row_ = bin_of(first, down_, rows_.size());
  if (rows_[row_].bins.empty()) rows_[row_].index = first;
}

void TablePlot::add(const Integer& last, const Value& value) {
  if (value.is_null()) return;
  const std::optional<Magnitude> number = Magnitude::of(value);
  if (!number)
    throw UsageError("<<plot>> needs numbers, and {} is {}", job_.quantity, quote(value.text()));
  const std::int64_t column = is_line_ ? 0
                              : job_.by.empty()
                                  ? static_cast<std::int64_t>(bin_of(last, across_, kBinsOfSide))
                                  : last.get_si();
  Bin& bin = rows_[row_].bins[column];
  if (bin.cells == 0) {
    memory_.grow(2 * sizeof(Bin));
    bin.first = bin.least = bin.most = *number;
  }
  bin = {bin.first,
         *number,
         std::min(bin.least, *number),
         std::max(bin.most, *number),
         bin.sum + number->value,
         bin.cells + 1};
}

std::string TablePlot::svg(const std::string& title) const {
  return is_line_ ? as_line(title) : as_heat_map(title);
}

/// The first, least, greatest and last value of each bin draw the same picture as all of them do.
std::string TablePlot::as_line(const std::string& title) const {
  std::vector<Magnitude> values;
  for (const Row& row : rows_) {
    for (const auto& [column, bin] : row.bins) values.insert(values.end(), {bin.least, bin.most});
  }
  const ValueScale scale(values);
  std::vector<PlotPoint> points;
  for (const Row& row : rows_) {
    const double x = down_.place(row.index);
    if (row.bins.empty()) points.push_back({x});
    for (const auto& [column, bin] : row.bins) {
      points.push_back({x, scale.place(bin.first)});
      if (bin.cells == 1) continue;
      for (const Magnitude& value : {bin.least, bin.most, bin.last})
        points.push_back({x, scale.place(value)});
    }
  }
  return line_plot(title, down_.axis(names_[0]), scale.axis(job_.quantity), points);
}

std::string TablePlot::as_heat_map(const std::string& title) const {
  const bool is_split = !job_.by.empty();
  const bool has_words = is_split && job_.statistic().spell;
  std::map<std::int64_t, Integer> indices;  // A key that is a word has only its rank.
  std::optional<IndexScale> keys;
  for (const Row& row : rows_) {
    for (const auto& [key, bin] : row.bins) indices[key] = key;
  }
  for (Integer rank = 0; auto& [key, index] : indices) {
    if (has_words) index = rank++;
    include(keys, {index, index, 0});
  }
  const IndexScale across = is_split ? settled(keys) : across_;

  std::vector<std::vector<Bin>> bins(rows_.size(), std::vector<Bin>(bins_of(across, kBinsOfSide)));
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (const auto& [key, part] : rows_[row].bins) {
      Bin& bin = bins[row][is_split ? bin_of(indices[key], across, kBinsOfSide) : key];
      bin = {.most = bin.cells == 0 ? part.most : std::max(bin.most, part.most),
             .sum = bin.sum + part.sum,
             .cells = bin.cells + part.cells};
    }
  }
  const auto mean = [](const Bin& bin) {
    return std::isfinite(bin.sum) ? Magnitude::of(bin.sum / bin.cells) : bin.most;
  };
  std::vector<Magnitude> values;
  bool has_means = false;
  for (const std::vector<Bin>& row : bins) {
    for (const Bin& bin : row) {
      if (bin.cells > 0) values.push_back(mean(bin));
      has_means |= bin.cells > 1;
    }
  }
  const ValueScale scale(values);
  std::vector<std::vector<std::optional<double>>> shades(bins.size());
  for (std::size_t row = 0; row < bins.size(); ++row) {
    for (const Bin& bin : bins[row])
      shades[row].push_back(bin.cells > 0 ? std::optional(scale.place(mean(bin))) : std::nullopt);
  }

  PlotAxis columns = across.axis(is_split ? job_.by : names_[1]);
  if (has_words) {
    constexpr std::size_t kMostWords = 12;
    columns.ticks.clear();
    for (const auto& [key, rank] : indices) {
      if (rank % (indices.size() / kMostWords + 1) == 0)
        columns.ticks.push_back({across.place(rank), job_.key_of(key).text()});
    }
  }
  return heat_map(title, columns, down_.axis(names_[0]),
                  scale.axis((has_means ? "mean " : "") + job_.quantity), shades);
}

}  // namespace census::detail
