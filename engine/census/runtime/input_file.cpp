#include <census/runtime/input_file.hpp>

#include <census/base/error.hpp>
#include <census/io/text_reader.hpp>
#include <census/text/words.hpp>

#include <filesystem>

namespace census::detail {

InputFile read_input(const std::string& path, std::uint64_t most_bytes, const Runtime& runtime) {
  struct Held {
    Held(const Runtime& runtime, const std::string& path) : memory(runtime, "reading " + path) {}

    Reservation memory;
    std::string text;
  };
  runtime.note_input(path);
  const auto held = std::make_shared<Held>(runtime, path);
  std::string& text = held->text;
  const auto make_room = [&](std::uint64_t bytes) {
    const std::uint64_t old = held->memory.bytes();
    held->memory.grow(static_cast<double>(bytes));
    text.reserve(bytes);
    held->memory.shrink(old);
  };
  const auto require_size = [&](std::uint64_t bytes) {
    if (bytes > most_bytes)
      throw UsageError("{}: the file is larger than the limit of {}", path, size_text(most_bytes));
  };

  TextReader reader(path, runtime);
  std::error_code unknown;
  if (const std::uint64_t size = std::filesystem::file_size(path, unknown); !unknown) {
    require_size(size);
    make_room(size);
  }
  for (std::string piece; reader.read(piece); piece.clear()) {
    if (piece.find('\0') != std::string::npos)
      throw UsageError("{}: this is not a text file in UTF-8", path);
    const std::uint64_t size = text.size() + piece.size();
    require_size(size);
    if (size > text.capacity()) make_room(2 * size);
    text += piece;
  }
  return {path, {held, &text}};
}

}  // namespace census::detail
