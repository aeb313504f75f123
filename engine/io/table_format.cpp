#include <census/io/table_format.hpp>

#include <census/core/error.hpp>
#include <census/core/parse.hpp>
#include <census/io/json.hpp>

namespace census::detail {
namespace {

/// `text` with `escape` before each `special`.
std::string escaped(std::string_view text, char special, char escape) {
  std::string result;
  for (const char c : text) {
    if (c == special) result += escape;
    result += c;
  }
  return result;
}

std::string csv_cell(const Value& value) {
  std::string text = value.is_null() ? "" : value.text();
  // A spreadsheet would run text that starts like a formula.
  if (value.is<std::string>() && text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + escaped(text, '"', '"') + '"';
}

}  // namespace

TableWriter::TableWriter(TableFormat format, std::vector<std::string> indices, const Job& job,
                         std::optional<Integer> offset)
    : format_(format),
      columns_(std::move(indices)),
      index_count_(columns_.size()),
      job_(job),
      split_(!job.by.empty()),
      next_number_(std::move(offset)) {
  if (split_) columns_.push_back(contains(columns_, job.by) ? "by_" + job.by : job.by);
  if (contains(columns_, job_.quantity))
    throw UsageError("an index cannot be named {}", job_.quantity);
  columns_.push_back(job_.quantity);
  if (job.digest) columns_.emplace_back("digest");
}

std::string TableWriter::header(const std::vector<std::string>& comments) const {
  std::string text;
  if (format_ == TableFormat::bfile) {
    for (std::string comment : comments) {
      std::replace_if(
          comment.begin(), comment.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
      text += fmt::format("# {}\n", comment);
    }
  }
  if (format_ == TableFormat::csv || format_ == TableFormat::markdown) {
    text = line({columns_.begin(), columns_.end()});
  }
  if (format_ == TableFormat::markdown) text += line(Value::List(columns_.size(), "---:"));
  return text;
}

void TableWriter::append(const Record& indices, const Answer& answer, Text& text) {
  const auto append_line = [&](std::initializer_list<Value> results) {
    Value::List cells;
    if (const std::optional<Integer> number = take_numbers(1)) {
      cells = {*number, *std::prev(results.end())};
    } else {
      for (const auto& [name, index] : indices) cells.push_back(index);
      cells.insert(cells.end(), results);
    }
    if (format_ == TableFormat::bfile && !cells.back().is<Integer>()) {
      throw UsageError("a b-file holds whole numbers, and {} is {}", job_.quantity,
                       quote(cells.back().text()));
    }
    if (answer.digest) cells.emplace_back(digest_text(*answer.digest));
    text.append(line(cells), 1);
  };
  if (!split_) return append_line({answer.quantities.at(job_.quantity)});
  for (const auto& [statistic, count] : answer.by) append_line({job_.key_of(statistic), count});
}

std::string TableWriter::line(const Value::List& cells) const {
  if (format_ == TableFormat::jsonl) {
    Json object = Json::object();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_key = i < index_count_ + split_;
      object.set(columns_[i], is_key ? Json::plain(cells[i]) : Json::result(cells[i]));
    }
    return object.line();
  }
  std::vector<std::string> texts;
  for (const Value& cell : cells) {
    texts.push_back(format_ == TableFormat::csv        ? csv_cell(cell)
                    : format_ == TableFormat::markdown ? escaped(cell.text(), '|', '\\')
                                                       : cell.text());
  }
  if (format_ == TableFormat::markdown) return "| " + join(texts, " | ") + " |\n";
  return join(texts, format_ == TableFormat::csv ? "," : " ") + '\n';
}

RowStyle TableWriter::style(const Record& indices) const {
  // A sample row is cut at its last two cells, so that both ways of writing agree to the byte.
  constexpr int kMark = 987654321;
  Value::List cells;
  if (!next_number_) {
    for (const auto& [name, index] : indices) cells.push_back(index);
    cells.pop_back();
  }
  cells.insert(cells.end(), {kMark, kMark});
  const std::string sample = line(cells);
  const std::string mark = std::to_string(kMark);
  const std::size_t second = sample.rfind(mark);
  const std::size_t first = sample.rfind(mark, second - 1);
  return {sample.substr(0, first), sample.substr(first + mark.size(), second - first - mark.size()),
          sample.substr(second + mark.size())};
}

std::optional<Integer> TableWriter::take_numbers(const Integer& rows) {
  if (!next_number_) return {};
  return std::exchange(*next_number_, Integer(*next_number_ + rows));
}

}  // namespace census::detail
