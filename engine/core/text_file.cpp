#include <census/core/text_file.hpp>

#include <census/core/error.hpp>
#include <census/core/parse.hpp>

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace census::detail {
namespace {

std::string read_bytes(const std::string& path, std::uint64_t most_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> owned(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* file = path == "-" ? stdin : owned.get();
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file != nullptr && std::ferror(file) == 0) {
    if (std::feof(file) != 0) return bytes;
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    if (bytes.size() > most_bytes) {
      throw UsageError("{}: the file is larger than the limit of {}", path, size_text(most_bytes));
    }
  }
  if (errno == EINTR) throw Stopped("interrupted");
  throw UsageError("cannot read {}: {}", path, std::strerror(errno));
}

std::string from_utf16(std::string bytes, const std::string& path) {
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"),
                                                          iconv_close);
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter.get(), &in, &in_left, &out, &out_left);
  if (in_left > 0) throw UsageError("{}: the file is broken UTF-16; save it as UTF-8", path);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

std::string read_text(const std::string& path, std::uint64_t most_bytes) {
  std::string text = read_bytes(path, most_bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = from_utf16(text, path);
  if (text.find('\0') != std::string::npos) {
    throw UsageError("{}: this is not a text file in UTF-8", path);
  }
  std::size_t kept = 0;
  for (std::size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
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
