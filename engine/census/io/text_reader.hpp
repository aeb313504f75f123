#pragma once

#include <census/base/cancellation.hpp>

#include <string>

namespace census::detail {

/// Reads a text file as people save it, a piece at a time. Text that starts with a byte order mark
/// becomes UTF-8 without one, and every kind of line end becomes LF.
class TextReader {
 public:
  /// `-` is standard input. A wait for input ends when the token is cancelled. Throws UsageError.
  TextReader(std::string path, CancellationToken cancellation);
  TextReader(const TextReader&) = delete;
  TextReader& operator=(const TextReader&) = delete;
  ~TextReader();

  /// Appends the next piece to `text`. At the end of the file it returns false.
  bool read(std::string& text);

 private:
  class Decoder;

  void read_bytes();
  [[noreturn]] void fail() const;

  std::string path_;
  CancellationToken cancellation_;
  int descriptor_;
  std::string bytes_;
  std::unique_ptr<Decoder> decoder_;
  bool is_at_start_ = true;
  bool is_after_return_ = false;
};

}  // namespace census::detail
