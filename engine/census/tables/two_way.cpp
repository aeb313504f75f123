#include <census/tables/two_way.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail {

TwoWayWriter::TwoWayWriter(TableFormat format, const Grid& grid, const Job& job,
                           const Runtime& runtime)
    : format_(format),
      job_(job),
      runtime_(runtime),
      streams_(format != TableFormat::text && job.by.empty() && grid.axes.back().is_constant),
      memory_(runtime, "holding the grid until its columns are known") {
  if (!has_ways(grid, job, 2))
    throw UsageError("<<layout grid>> needs two indices, or one index and <<by>>");
  if (job.digest)
    throw UsageError("<<layout grid>> has one value in each cell, so it cannot show <<digest>>");
  if (format == TableFormat::bfile || format == TableFormat::jsonl || format == TableFormat::oeis)
    throw UsageError("<<layout grid>> needs <<format text>>, csv, markdown or latex");
  const bool is_ambiguous = grid.axes[0].name == job.by;
  corner_ = grid.axes[0].name + (is_ambiguous ? "\\by_" : "\\") +
            (job.by.empty() ? grid.axes[1].name : job.by);
}

void TwoWayWriter::go_to(const Integer& first) {
  if (!lines_.empty() && lines_.back().index == first) return;
  if (!streams_) {
    const Line none;
    const Line& last = lines_.empty() ? none : lines_.back();
    memory_.grow(static_cast<double>(3 * sizeof(Line) + last.cells.capacity() +
                                     4 * last.columns.capacity()));
  }
  lines_.push_back({first});
}

void TwoWayWriter::add(const Integer& last, const Value& value) {
  constexpr double kBytesPerColumn = 300;
  Line& line = lines_.back();
  std::uint32_t number = line.columns.empty() ? 0 : line.columns.back() + 1;
  if (number >= keys_.size() || keys_[number] != last) {
    number = numbers_.try_emplace(last, keys_.size()).first->second;
    if (number == keys_.size()) {
      memory_.grow(kBytesPerColumn);
      keys_.push_back(last);
    }
  }
  line.columns.push_back(number);
  line.cells.append(cell_text(format_, value)).push_back('\0');
}

void TwoWayWriter::lay_out_columns(Text& text) {
  std::vector<std::string> heading{cell_text(format_, corner_)};
  places_.resize(keys_.size());
  for (const auto& [key, number] : numbers_) {
    places_[number] = heading.size();
    heading.push_back(cell_text(format_, job_.by.empty() ? Value(key) : job_.key_of(key.get_si())));
  }
  for (const std::string& cell : heading) widths_.push_back(cell.size());
  if (format_ != TableFormat::text) return text.append(table_opening(format_, heading), 0);
  for (const Line& line : lines_) {
    runtime_.check();
    widths_[0] = std::max(widths_[0], line.index.get_str().size());
    const std::vector<std::string_view> cells = split(line.cells, '\0');
    for (std::size_t i = 0; i < line.columns.size(); ++i) {
      std::size_t& width = widths_[places_[line.columns[i]]];
      width = std::max(width, cells[i].size());
    }
  }
  text.append(line_of(heading), 0);
}

std::string TwoWayWriter::line_of(std::vector<std::string> cells) const {
  if (format_ != TableFormat::text) return table_line(format_, cells);
  while (cells.back().empty()) cells.pop_back();
  for (std::size_t i = 0; i < cells.size(); ++i)
    cells[i].insert(0, widths_[i] - cells[i].size(), ' ');
  return join(cells, "  ") + '\n';
}

void TwoWayWriter::flush(const Write& write, bool is_complete) {
  constexpr std::size_t kBytesAtOnce = 1 << 16;
  const std::size_t ready = is_complete                   ? lines_.size()
                            : streams_ && !lines_.empty() ? lines_.size() - 1
                                                          : 0;
  if (ready == 0) return;
  Text text;
  if (widths_.empty()) lay_out_columns(text);
  for (const Line& line : std::span(lines_).first(ready)) {
    std::vector<std::string> cells(widths_.size());
    cells[0] = cell_text(format_, line.index);
    const std::vector<std::string_view> texts = split(line.cells, '\0');
    for (std::size_t i = 0; i < line.columns.size(); ++i) {
      const std::size_t place = places_[line.columns[i]];
      // A statistic leaves out its zeros.
      for (std::size_t gap = place - 1; i > 0 && !job_.by.empty() && cells[gap].empty(); --gap)
        cells[gap] = "0";
      cells[place] = texts[i];
    }
    text.append(line_of(std::move(cells)), 1);
    if (text.view().size() < kBytesAtOnce) continue;
    runtime_.check();
    write(text);
    text.clear();
  }
  write(text);
  lines_.erase(lines_.begin(), lines_.begin() + static_cast<long>(ready));
}

}  // namespace census::detail
