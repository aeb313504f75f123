#include <census/tables/table_format.hpp>

#include <census/base/error.hpp>
#include <census/io/json.hpp>
#include <census/text/parse.hpp>

namespace census::detail {

std::vector<std::string> column_names(std::vector<std::string> indices, const Job& job) {
  if (!job.by.empty()) indices.push_back(contains(indices, job.by) ? "by_" + job.by : job.by);
  if (contains(indices, job.quantity))
    throw UsageError("an index cannot be named {}", job.quantity);
  indices.push_back(job.quantity);
  if (job.digest) indices.emplace_back("digest");
  return indices;
}

TableWriter::TableWriter(TableFormat format, const std::vector<std::string>& indices,
                         const Job& job, std::optional<Integer> offset)
    : format_(format),
      columns_(column_names(indices, job)),
      index_count_(indices.size()),
      job_(job),
      split_(!job.by.empty()),
      next_number_(std::move(offset)) {}

std::string TableWriter::header(const std::vector<std::string>& comments) const {
  std::string text;
  if (format_ == TableFormat::bfile) {
    for (std::string comment : comments) {
      std::replace_if(
          comment.begin(), comment.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
      text += fmt::format("# {}\n", comment);
    }
  }
  return text + table_opening(format_, texts_of({columns_.begin(), columns_.end()}));
}

void TableWriter::append(const Record& indices, const Answer& answer, Text& text) {
  const Value& value = answer.quantities.at(job_.quantity);
  if (split_) {
    for (const auto& [statistic, count] : answer.by)
      append_line(indices, {job_.key_of(statistic), count}, answer.digest, text);
  } else if (holds_terms() && value.is<Value::List>()) {
    number_lists(indices);
    for (const Value& term : value.as<Value::List>()) append_line(indices, {term}, {}, text);
  } else {
    append_line(indices, {value}, answer.digest, text);
  }
}

void TableWriter::number_lists(const Record& indices) {
  if (!next_number_) next_number_ = indices.begin()->second.as<Integer>();
}

void TableWriter::append_line(const Record& indices, std::initializer_list<Value> results,
                              std::optional<std::uint64_t> digest, Text& text) {
  Value::List cells;
  if (next_number_) {
    cells = {(*next_number_)++, *std::prev(results.end())};
  } else {
    for (const auto& [name, index] : indices) cells.push_back(index);
    cells.insert(cells.end(), results);
  }
  if (holds_terms() && !cells.back().is<Integer>()) {
    throw UsageError("{} holds whole numbers, and {} is {}",
                     format_ == TableFormat::bfile ? "a b-file" : message("<<format oeis>>"),
                     job_.quantity, quote(cells.back().text()));
  }
  if (format_ == TableFormat::oeis)
    return text.append((std::exchange(has_terms_, true) ? ", " : "") + cells.back().text(), 1);
  if (format_ == TableFormat::bfile && !first_long_term_ &&
      bit_length(cells.back().as<Integer>()) > 3 * kMostOeisDigits &&
      abs(cells.back().as<Integer>()) >= power(10, kMostOeisDigits))
    first_long_term_ = cells[0].as<Integer>();
  if (digest) cells.emplace_back(digest_text(*digest));
  text.append(line(cells), 1);
}

void TableWriter::append(const RowBlock& block, Text& text) {
  const std::vector<std::uint64_t> terms = block.terms.unpacked();
  for (std::uint64_t row = 0; row < block.rows; ++row) {
    append(block.indices_at(row), {{{job_.quantity, value_at(terms, block.list_length, row)}}},
           text);
  }
}

void TableWriter::skip(const Record& first_indices, bool has_lists, std::uint64_t lines) {
  if (format_ == TableFormat::bfile && has_lists) number_lists(first_indices);
  if (next_number_) *next_number_ += lines;
  has_terms_ = lines > 0;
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
  return table_line(format_, texts_of(cells));
}

std::vector<std::string> TableWriter::texts_of(const Value::List& cells) const {
  std::vector<std::string> texts(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) texts[i] = cell_text(format_, cells[i]);
  return texts;
}

/// A sample row is cut at its last numbers, so that both ways of writing agree to the byte.
RowLayout TableWriter::layout_of(const RowBlock& block) const {
  constexpr int kMark = 987654321;
  const std::size_t indices = next_number_ ? 1 : std::min<std::size_t>(index_count_, 2);
  const std::size_t terms = next_number_ ? 1 : std::min<std::size_t>(block.terms_per_row(), 2);
  Value::List cells;
  if (!next_number_) {
    for (const auto& [name, index] : block.indices) cells.push_back(index);
    cells.resize(index_count_ - indices);
  }
  cells.insert(cells.end(), indices, kMark);
  cells.push_back(block.list_length && !next_number_ ? Value(Value::List(terms, kMark)) : kMark);

  std::string sample = line(cells);
  const auto take_last = [&, mark = std::to_string(kMark)] {
    const std::size_t at = sample.rfind(mark);
    std::string after = sample.substr(at + mark.size());
    sample.resize(at);
    return after;
  };
  RowLayout layout{.after = take_last()};
  if (terms > 1) layout.within_list = take_last();
  layout.before_value = take_last();
  layout.before_inner = indices > 1 ? take_last() : sample;
  if (indices > 1) layout.before_outer = sample;
  return layout;
}

std::shared_ptr<const RowLayout> TableWriter::layout_for(const RowBlock& block) {
  // With two indices or fewer, nothing that a layout shows can change but the length of a list.
  if (!layout_ || index_count_ > 2 || block.list_length != list_length_)
    layout_ = std::make_shared<RowLayout>(layout_of(block));
  list_length_ = block.list_length;
  return layout_;
}

RowSink::Renderer TableWriter::renderer_for(const RowBlock& block) {
  if (format_ == TableFormat::oeis) {
    const bool is_first = !has_terms_;
    has_terms_ |= block.terms_per_row() > 0;
    return [is_first](const RowBlock& rows, Text& text) {
      for (const std::uint64_t term : rows.terms.unpacked()) {
        char* out = text.room(32);
        if (!is_first || text.lines() > 0) out = std::copy_n(", ", 2, out);
        text.commit(write_decimal(out, term), 1);
      }
    };
  }
  if (format_ == TableFormat::bfile && block.list_length) number_lists(block.indices);
  if (next_number_) {
    // Signed and huge numbers are rare, and take the slow way with a writer of their own.
    const std::uint64_t terms = block.rows * block.terms_per_row();
    const Integer first = std::exchange(*next_number_, Integer(*next_number_ + terms));
    if (first < 0 || first >= kRowWordLimit) {
      TableWriter slow = *this;
      slow.next_number_ = first;
      return [slow](const RowBlock& rows, Text& text) mutable { slow.append(rows, text); };
    }
    return [numbers = RowBlock::Line{0, {first.get_ui(), 1, terms}}, layout = layout_for(block)](
               const RowBlock& rows, Text& text) {
      write_rows({&numbers, 1}, rows.terms, 1, *layout, text);
    };
  }
  const auto needs_quotes = [](const RowBlock::Line& line) {
    const Progression& inner = line.inner;
    return std::max(line.outer, inner.first + (inner.length - 1) * inner.rise) >=
           kLargestJsonNumber;
  };
  if (format_ == TableFormat::jsonl &&
      std::any_of(block.lines.begin(), block.lines.end(), needs_quotes))
    return [slow = *this](const RowBlock& rows, Text& text) mutable { slow.append(rows, text); };
  return [layout = layout_for(block)](const RowBlock& rows, Text& text) {
    write_rows(rows.lines, rows.terms, rows.terms_per_row(), *layout, text);
  };
}

}  // namespace census::detail
