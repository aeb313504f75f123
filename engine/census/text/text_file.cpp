#include <census/text/text_file.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>
#include <census/text/text_reader.hpp>

namespace census::detail {

std::string read_text(const std::string& path, std::uint64_t most_bytes) {
  std::string text;
  for (TextReader reader(path); reader.read(text);) {
    if (text.size() > most_bytes)
      throw UsageError("{}: the file is larger than the limit of {}", path, size_text(most_bytes));
  }
  if (text.find('\0') != std::string::npos) {
    throw UsageError("{}: this is not a text file in UTF-8", path);
  }
  return text;
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0;
       (start = line.find_first_not_of(" \t\n", start)) != std::string_view::npos;) {
    words.push_back(line.substr(start, line.find_first_of(" \t\n", start) - start));
    start += words.back().size();
  }
  return words;
}

}  // namespace census::detail
