#include <census/io/bfile.hpp>

#include <census/core/error.hpp>
#include <census/core/parse.hpp>
#include <census/core/text_file.hpp>

namespace census::detail {
namespace {

Integer plain_integer(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with('-') || word.starts_with('+'));
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw UsageError("{} is not a whole number", quote(word));
  }
  if (digits.size() > kMostDigits) throw UsageError("a number may have {} digits", kMostDigits);
  return Integer(std::string(word.substr(word.starts_with('+'))), 10);
}

void add_term(Bfile& file, std::string_view line) {
  const std::vector<std::string_view> words = words_of(line.substr(0, line.find('#')));
  if (words.empty()) return;
  if (words.size() != 2) throw UsageError("a line holds an index and a term, not {}", quote(line));
  const Integer index = plain_integer(words[0]);
  if (file.terms.empty()) file.first = index;
  if (const Integer next = file.last() + 1; index != next) {
    throw UsageError("index {} must come next, not {}: a b-file has no gap or repeat", next, index);
  }
  file.terms.push_back(plain_integer(words[1]));
}

}  // namespace

Bfile parse_bfile(std::string_view text, const std::string& path) {
  Bfile file{.path = path};
  for_each_line(text, [&](std::uint64_t number, std::string_view line) {
    at_place([&] { return fmt::format("{}:{}", path, number); }, [&] { add_term(file, line); });
  });
  if (file.terms.empty()) throw UsageError("{}: the b-file holds no term", path);
  return file;
}

Bfile read_bfile(const std::string& path) {
  return parse_bfile(read_text(path, kLargestBfile), path);
}

}  // namespace census::detail
