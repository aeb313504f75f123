#include <census/io/csv.hpp>

#include <census/base/error.hpp>
#include <census/text/digits.hpp>

#if __has_include(<csv.h>)
#include <csv.h>
#endif

namespace census::detail {

#if __has_include(<csv.h>)

CsvParser::CsvParser(char separator)
    : parser_(new csv_parser, [](csv_parser* parser) {
        csv_free(parser);
        delete parser;
      }) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
  csv_set_space_func(parser_.get(), [](unsigned char c) -> int { return c == ' '; });
  csv_set_blk_size(parser_.get(), 1 << 16);
}

std::vector<CsvRecord> CsvParser::parse(std::string_view text) {
  const auto feed = [this](std::string_view bytes) {
    const auto on_field = [](void* field, std::size_t size, void* self) {
      static_cast<CsvParser*>(self)->fields_.emplace_back(
          std::string_view(static_cast<const char*>(field), size));
    };
    const auto on_record = [](int, void* self) {
      CsvParser& parser = *static_cast<CsvParser*>(self);
      parser.records_.push_back(std::exchange(parser.fields_, {}));
    };
    if (csv_parse(parser_.get(), bytes.data(), bytes.size(), on_field, on_record, this) <
        bytes.size())
      throw std::bad_alloc();
  };
  // The last line end closes a record unless it is in quotes.
  feed(text.substr(0, text.size() - 1));
  const std::size_t closed = records_.size();
  feed("\n");
  open_bytes_ = records_.size() > closed ? 0 : text.size() + (closed == 0 ? open_bytes_ : 0);
  return std::exchange(records_, {});
}

#else

CsvParser::CsvParser(char) {
  throw UsageError("this census was built without libcsv, so it cannot read a table");
}

std::vector<CsvRecord> CsvParser::parse(std::string_view) { return {}; }

#endif

std::optional<DigitRecords> DigitRecords::read(std::string_view text, char separator) {
  std::uint32_t lines = 0;
  std::uint32_t separators = 0;
  for (const char c : text) {
    lines += c == '\n' ? 1 : 0;
    separators += c == separator ? 1 : 0;
  }
  DigitRecords records{std::vector<std::int64_t>(lines + separators),
                       std::vector<std::uint32_t>(lines)};
  std::int64_t* const fields = records.fields.data();
  std::uint32_t* ends = records.ends.data();
  std::uint32_t size = 0;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    const bool is_quoted = *at == '"';
    if (is_quoted) [[unlikely]]
      ++at;
    const char* const start = at;
    const std::uint64_t value = take_digits(at, end);
    const std::int64_t field = at == start ? kEmpty : static_cast<std::int64_t>(value);
    if (at - start > 18 || (is_quoted && *at++ != '"') || (*at != separator && *at != '\n'))
      return {};
    fields[size++] = field;
    if (*at == '\n') *ends++ = size;
  }
  return records;
}

}  // namespace census::detail
