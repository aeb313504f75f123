#include <census/claims/table_reader.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

constexpr std::size_t kLongestRecord = 16 << 20;
constexpr std::int64_t kNoWord = DigitRecords::kEmpty;

bool is_comment(const CsvRecord& record) { return record.empty() || record[0].starts_with("# "); }

/// Whether it reads as a value of any kind but words, or as a digest.
bool could_be_value(const std::string& cell) {
  constexpr std::size_t kDigestDigits = 16;
  if (cell.size() == kDigestDigits &&
      cell.find_first_not_of("0123456789abcdef") == std::string::npos)
    return true;
  // A number that would be refused below the header is still no title.
  if (cell.find_first_of("0123456789") != std::string::npos)
    return cell.find_first_not_of("0123456789+-.,'_ /eE") == std::string::npos &&
           (cell.find('-', 1) == std::string::npos ||
            cell.find_first_of("eE ") != std::string::npos);
  return contains({"none", "true", "false"}, folded_name(cell));
}

}  // namespace

TableReader::TableReader(const Claim& claim, const Runtime& runtime)
    : path_(claim.table.value()), runtime_(runtime), memory_(runtime, "reading a table") {
  runtime_.note_input(path_);
  text_ = std::make_unique<TextReader>(path_, runtime_.cancellation());
  find_header(claim);
  const CsvRecord& fields = header_.fields;
  const auto is_key = [&](std::size_t column) {
    return std::ranges::count(header_.keys, column, &TableHeader::Key::column) > 0;
  };
  const auto across =
      std::ranges::find(header_.keys, TableHeader::Key::kAcross, &TableHeader::Key::column);
  across_.resize(header_.is_two_way ? fields.size() : 0);
  for (std::size_t column = header_.value_column; column < across_.size(); ++column) {
    if (holds_numbers(column)) decimal_mark_.learn(fields[column]);
  }
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (column < header_.value_column ? !is_key(column)
                                      : header_.is_two_way && fields[column].empty()) {
      unheaded_.push_back(column);
    } else if (header_.is_two_way && column >= header_.value_column) {
      across_[column] =
          at_place([&] { return path_ + ": " + cell_place(row_, column); },
                   [&] { return read_key(settled(fields[column], column), *across); });
    }
  }
}

void TableReader::find_header(const Claim& claim) {
  constexpr int kMostLines = 1000;
  HeaderSearch search(claim);
  std::string above;
  for (int lines = 0; lines < kMostLines && above.size() < kLongestRecord && !has_ended();
       ++lines) {
    if (unparsed_.find('\n') == std::string::npos && next_lines().empty()) break;
    const std::string line = unparsed_.substr(0, unparsed_.find('\n') + 1);
    if (line.find('\0') != std::string::npos)
      throw UsageError("{}: this is not a text file; save the table as CSV", path_);
    unparsed_.erase(0, line.size());
    above += line;
    if (std::optional<TableHeader> found = search.take(line)) {
      header_ = std::move(*found);
      row_ = std::max<std::size_t>(CsvParser(header_.separator).parse(above).size(), 1);
      parser_.emplace(header_.separator);
      decimal_mark_ = DecimalMark(header_.separator);
      refuse_data_above(std::string_view(above).substr(0, above.size() - line.size()));
      excerpt_.rows[row_] = header_.fields;
      return;
    }
  }
  at_place([&] { return path_; }, [&] { search.give_up(); });
}

void TableReader::refuse_data_above(std::string_view above) const {
  std::uint64_t number = 0;
  for (const std::string_view line : split(above, '\n')) {
    ++number;
    const CsvRecord fields = bare_fields(std::string(line) + '\n', header_.separator);
    if (is_comment(fields)) continue;
    const bool has_value = header_.is_verbal ? fields.size() > header_.value_column
                                             : std::ranges::any_of(fields, could_be_value);
    if (fields.size() > 1 ? has_value : is_data_in_disguise(fields[0]))
      throw UsageError(
          "{}: line {} could be data, but it is above the header in row {}; move it below, or "
          "start it with '# ' if it is a title",
          path_, number, row_);
  }
}

/// Whether a single field would be a row of the table if it were cut at another separator.
bool TableReader::is_data_in_disguise(const std::string& text) const {
  const auto is_row_at = [&](char separator) {
    CsvRecord fields = bare_fields(text + '\n', separator);
    std::erase(fields, "");
    std::vector<TableHeader::Key> keys = header_.keys;
    std::erase_if(keys, [](const auto& key) { return key.column == TableHeader::Key::kAcross; });
    std::ranges::sort(keys, {}, &TableHeader::Key::column);
    if (fields.size() <= keys.size()) return false;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const bool is_word = keys[i].kind == TableHeader::Key::Kind::number_option
                               ? folded_name(fields[i]) == "any"
                               : keys[i].takes_words;
      if (!is_word && !could_be_value(fields[i])) return false;
    }
    return header_.is_verbal || could_be_value(fields[keys.size()]);
  };
  return std::ranges::any_of(std::string_view(",;\t |"), is_row_at);
}

/// An empty row, a comment, or a remark on a row of its own. `#N/A` beside a value is none of them.
bool TableReader::is_note(const CsvRecord& record) const {
  if (is_comment(record)) return true;
  if (record.size() != 1 || record[0].find_first_of("0123456789+-") == 0 ||
      record[0].find('\n') != std::string::npos || is_data_in_disguise(record[0]))
    return false;
  // Such as `n=5: 11` or `a(5) = 11`.
  std::string text = record[0];
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("=:(),").find(c) != std::string_view::npos; },
      ' ');
  std::vector<std::string> values;
  for (const std::string_view word : words_of(text)) {
    if (word != "a" && !contains(header_.fields, word)) values.emplace_back(word);
  }
  return !is_data_in_disguise(join(values, " "));
}

/// A header such as `,2,3` is all digits, and so may come among the records of digits.
bool TableReader::repeats_header(std::span<const std::int64_t> words) const {
  while (!words.empty() && words.back() == kNoWord) words = words.first(words.size() - 1);
  const auto corner = std::span(header_.fields).first(header_.value_column);
  return std::ranges::all_of(corner, &std::string::empty) &&
         std::ranges::equal(words, across_words_);
}

/// The whole lines at the start of `unparsed_`, after reading more.
std::string_view TableReader::next_lines() {
  constexpr std::size_t kBytesAtOnce = 1 << 19;
  for (std::size_t wanted = kBytesAtOnce;; wanted *= 2) {
    while (text_ && unparsed_.size() < wanted) {
      if (!ahead_.empty()) {
        unparsed_ += std::exchange(ahead_, {});
        continue;
      }
      if (text_->read(unparsed_)) continue;
      text_ = nullptr;
      if (!unparsed_.empty() && !unparsed_.ends_with('\n')) unparsed_ += '\n';
    }
    const std::string_view lines = std::string_view(unparsed_).substr(0, unparsed_.rfind('\n') + 1);
    if (!lines.empty() || !text_) return lines;
    if (wanted >= kLongestRecord)
      throw UsageError("{}: row {}: a row may be up to {} long", path_, row_ + 1,
                       size_text(kLongestRecord));
  }
}

void TableReader::read(CellBatch& batch) {
  constexpr std::size_t kFewestCells = 1 << 16;
  constexpr std::size_t kMostBytes = 8 << 20;
  batch.clear();
  across_words_.clear();
  for (const std::optional<Value>& key : across_)
    across_words_.push_back(key ? batch.encode(*key) : kNoWord);
  for (std::size_t bytes = 0;
       !has_ended() && batch.size() < kFewestCells && (bytes < kMostBytes || batch.size() == 0);) {
    const std::string_view lines = next_lines();
    parse(lines, batch);
    bytes += lines.size();
    unparsed_.erase(0, lines.size());
    if (parser_->open_bytes() > (has_ended() ? 0 : kLongestRecord))
      throw UsageError("{}: row {}: a quote is never closed", path_, row_ + 1);
    memory_.grow(
        static_cast<double>(batch.bytes() - std::min<std::size_t>(batch.bytes(), memory_.bytes())));
  }
  if (const auto repeat = batch.sort())
    refuse_repeat(batch, repeat->second, position(repeat->first));
}

void TableReader::parse(std::string_view lines, CellBatch& batch) {
  constexpr std::size_t kPieceBytes = 64 << 10;
  std::vector<std::string_view> pieces;
  for (; !lines.empty(); lines.remove_prefix(pieces.back().size()))
    pieces.push_back(
        lines.substr(0, lines.find('\n', std::min(kPieceBytes, lines.size() - 1)) + 1));
  std::vector<std::optional<DigitRecords>> digits(pieces.size());
  if (!header_.is_verbal && !header_.has_digests)
    runtime_.parallel_for(pieces.size(), [&](std::uint64_t i) {
      digits[i] = DigitRecords::read(pieces[i], header_.separator);
    });
  // A word of digits may have zeros in front, which a number would lose.
  const bool has_words = std::ranges::any_of(header_.keys, [](const TableHeader::Key& key) {
    return key.takes_words && key.kind != TableHeader::Key::Kind::number_option;
  });
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!digits[i] || has_words || excerpt_.is_whole || parser_->open_bytes() > 0) {
      for (CsvRecord& record : parser_->parse(pieces[i])) add_text(std::move(record), batch);
      continue;
    }
    add_records(*digits[i], row_ + 1, batch);
    row_ += digits[i]->ends.size();
  }
}

void TableReader::add_text(CsvRecord record, CellBatch& batch) {
  constexpr std::size_t kMostExcerptBytes = 1 << 20;
  ++row_;
  make_bare(record);
  if (is_note(record) || record == header_.fields) return;
  // A key that takes words would take a whole row, and claim nothing.
  if (record.size() == 1 &&
      (record[0].find('\n') != std::string::npos || is_data_in_disguise(record[0])))
    throw UsageError("{}: {}: {} is one cell; check the row's separators and quotes", path_,
                     cell_place(row_, 0), quote(record[0]));
  DigitRecords words{std::vector(record.size(), kNoWord),
                     {static_cast<std::uint32_t>(record.size())}};
  for (std::size_t column = 0; column < record.size(); ++column) {
    excerpt_bytes_ += record[column].size() + sizeof(std::string);
    if (record[column].empty()) continue;
    words.fields[column] =
        batch.encode(at_place([&] { return path_ + ": " + cell_place(row_, column); },
                              [&] { return read_field(settled(record[column], column), column); }));
  }
  add_records(words, row_, batch);
  excerpt_.is_whole = excerpt_bytes_ <= kMostExcerptBytes;
  if (excerpt_.is_whole) excerpt_.rows[row_] = std::move(record);
}

bool TableReader::holds_numbers(std::size_t column) const {
  const auto key = std::ranges::find(header_.keys, column, &TableHeader::Key::column);
  if (key != header_.keys.end()) return key->kind != TableHeader::Key::Kind::other_option;
  return !header_.is_verbal && column >= header_.value_column &&
         (header_.is_two_way || column == header_.value_column);
}

/// The cell that shows the mark may come after one that needs it, in a file that is read only once.
void TableReader::seek_decimal_mark() {
  constexpr std::size_t kMostBytesAhead = 16 << 20;
  CsvParser parser(header_.separator);
  std::string text = unparsed_;
  for (bool has_more = text_ != nullptr; !decimal_mark_.has_evidence();) {
    const std::size_t end = text.rfind('\n') + 1;
    for (CsvRecord& record :
         end > 0 ? parser.parse(text.substr(0, end)) : std::vector<CsvRecord>()) {
      make_bare(record);
      for (std::size_t column = 0; column < record.size() && !is_note(record); ++column) {
        if (holds_numbers(column)) decimal_mark_.learn(record[column]);
      }
    }
    text.erase(0, end);
    if (!has_more || ahead_.size() > kMostBytesAhead) return;
    std::string piece;
    has_more = text_->read(piece);
    ahead_ += piece;
    text += piece + (has_more ? "" : "\n");
  }
}

std::string TableReader::settled(const std::string& text, std::size_t column) {
  if (!holds_numbers(column)) return text;
  const bool has_doubt = decimal_mark_.learn(text);
  decimal_mark_.require_consistency();
  if (!has_doubt) return text;
  if (!std::exchange(has_looked_ahead_, true)) seek_decimal_mark();
  return decimal_mark_.settled(text);
}

Value TableReader::read_field(const std::string& text, std::size_t column) const {
  if (column < header_.value_column) {
    const auto key = std::ranges::find(header_.keys, column, &TableHeader::Key::column);
    return key == header_.keys.end() ? text : read_key(text, *key);
  }
  const bool is_value = header_.is_two_way ? column < across_.size() && across_[column]
                                           : column == header_.value_column;
  if (!is_value || header_.is_verbal) return text;
  if (words_of(text).size() == 1) return cell_scalar(text, header_.separator);
  // Only the true value will tell a list from digits in groups.
  if (!cell_integer(text, header_.separator)) (void)cell_list(text, header_.separator);
  return text;
}

Value TableReader::read_key(const std::string& text, const TableHeader::Key& key) const {
  if (key.kind == TableHeader::Key::Kind::other_option) return text;
  const std::optional<Integer> number = cell_integer(text, header_.separator);
  if (key.kind == TableHeader::Key::Kind::statistic)
    return number && (text.size() == 1 || text[0] != '0') ? Value(*number) : text;
  if (number) return *number;
  if (key.takes_words && folded_name(text) == "any") return "any";
  (void)cell_scalar(text, header_.separator);  // It may know what is wrong.
  throw UsageError("{} must be a whole number, not {}", key.name, quote(text));
}

void TableReader::add_records(const DigitRecords& records, std::uint64_t row,
                              CellBatch& batch) const {
  // Copies, which the compiler knows that no word of a cell can overwrite.
  const std::size_t width = header_.fields.size();
  const std::size_t ways = header_.keys.size();
  const std::size_t stride = batch.stride();
  const std::size_t first_value = header_.value_column;
  const std::size_t values_end = header_.is_two_way ? width : first_value + 1;
  const TableHeader::Key* const keys = header_.keys.data();
  const bool has_digests = header_.has_digests;
  const std::int64_t no_digest = has_digests ? batch.encode("") : 0;
  const auto refuse = [&](std::size_t column, const std::string& fault) {
    throw UsageError("{}: {}: {}", path_, cell_place(row, column), fault);
  };

  std::int64_t* cell = batch.room(header_.is_two_way ? records.fields.size() : records.ends.size());
  for (std::uint32_t start = 0; const std::uint32_t end : records.ends) {
    const std::int64_t* const words = records.fields.data() + start;
    const std::size_t size = end - std::exchange(start, end);
    const auto require_empty = [&](std::size_t column) {
      if (column < size && words[column] != kNoWord)
        refuse(column, "the header has no name for this column");
    };
    if (size > first_value && words[first_value - 1] == kNoWord && repeats_header({words, size}))
        [[unlikely]] {
      ++row;
      continue;
    }
    for (const std::size_t column : unheaded_) require_empty(column);
    for (std::size_t column = width; column < size; ++column) require_empty(column);
    for (std::size_t column = first_value; column < std::min(size, values_end); ++column) {
      // A row that has only a digest still claims that.
      if (words[column] == kNoWord && (!has_digests || size < width)) continue;
      for (std::size_t way = 0; way < ways; ++way) {
        const std::size_t from = keys[way].column;
        cell[way] = from == TableHeader::Key::kAcross ? across_words_[column] : words[from];
        if (cell[way] == kNoWord) [[unlikely]]
          refuse(from, "the row has a value, but no " + keys[way].name);
      }
      cell[ways] = words[column];
      cell[ways + 1] = static_cast<std::int64_t>(row * width + column);
      if (stride > ways + 2) cell[ways + 2] = size < width ? no_digest : words[width - 1];
      cell += stride;
    }
    ++row;
  }
  batch.commit(cell);
}

std::pair<std::uint64_t, std::size_t> TableReader::position(CellBatch::Cell cell) const {
  const std::uint64_t packed = cell[header_.keys.size() + 1];
  return {packed / header_.fields.size(), packed % header_.fields.size()};
}

std::string TableReader::place(CellBatch::Cell cell) const {
  const auto [row, column] = position(cell);
  return path_ + ": " + cell_place(row, column);
}

Value TableReader::claimed(const CellBatch& batch, CellBatch::Cell cell, const Value& found) const {
  Value value = batch.decode(cell[batch.ways()]);
  if (header_.is_verbal) return value;
  if (!value.is<std::string>())
    return found.is<Value::List>() && !value.is_null() ? Value::List{value} : value;
  const std::string& text = value.as<std::string>();
  if (found.is<Value::List>()) return cell_list(text, header_.separator);
  return at_place([&] { return place(cell); },
                  [&] { return cell_scalar(text, header_.separator); });
}

Record TableReader::keys(const CellBatch& batch, CellBatch::Cell cell) const {
  Record named;
  for (std::size_t way = 0; way < batch.ways(); ++way) {
    const std::string& name = header_.keys[way].name;
    named.set(named.find(name) == nullptr ? name : "by_" + name, batch.decode(cell[way]));
  }
  return named;
}

void TableReader::refuse_repeat(const CellBatch& batch, CellBatch::Cell cell,
                                std::pair<std::uint64_t, std::size_t> other) const {
  throw UsageError("{}: the cell for {} is repeated with two values; the other is at {}",
                   place(cell), printable(describe(keys(batch, cell))),
                   cell_place(other.first, other.second));
}

}  // namespace census::detail
