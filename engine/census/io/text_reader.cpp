#include <census/io/text_reader.hpp>

#include <census/base/error.hpp>

#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace census::detail {

/// The conversion to UTF-8 by iconv, which reads the byte order mark itself.
class TextReader::Decoder {
 public:
  explicit Decoder(const char* encoding) : converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1)
      throw ResourceError("this system cannot convert text from {}", encoding);
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { iconv_close(converter_); }

  /// Converts the next bytes in place; none means the end. False if they are not valid.
  bool decode(std::string& bytes) {
    const bool is_end = bytes.empty();
    unread_ += bytes;
    bytes.resize(2 * unread_.size());
    char* in = unread_.data();
    char* out = bytes.data();
    std::size_t left = unread_.size();
    std::size_t room = bytes.size();
    iconv(converter_, &in, &left, &out, &room);
    const bool is_valid = left == 0 || (errno == EINVAL && !is_end);
    bytes.resize(bytes.size() - room);
    unread_.erase(0, unread_.size() - left);
    return is_valid;
  }

 private:
  iconv_t converter_;
  std::string unread_;  // The start of a character that the last piece cut in two.
};

TextReader::TextReader(std::string path, CancellationToken cancellation)
    : path_(std::move(path)),
      cancellation_(std::move(cancellation)),
      descriptor_(path_ == "-" ? dup(STDIN_FILENO)
                               : open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
  if (descriptor_ < 0) fail();
}

TextReader::~TextReader() { close(descriptor_); }

bool TextReader::read(std::string& text) {
  read_bytes();
  const bool has_more = !bytes_.empty();
  if (std::exchange(is_at_start_, false)) {
    using namespace std::string_view_literals;
    // UTF-8 passes as it is, so that a stray byte in a comment does no harm.
    if (bytes_.starts_with("\xEF\xBB\xBF")) {
      bytes_.erase(0, 3);
    } else if (bytes_.starts_with("\xFF\xFE\0\0"sv) || bytes_.starts_with("\0\0\xFE\xFF"sv)) {
      decoder_ = std::make_unique<Decoder>("UTF-32");
    } else if (bytes_.starts_with("\xFF\xFE") || bytes_.starts_with("\xFE\xFF")) {
      decoder_ = std::make_unique<Decoder>("UTF-16");
    }
  }
  if (decoder_ && !decoder_->decode(bytes_))
    throw UsageError("{}: the file is not valid in its own encoding; save it as UTF-8", path_);
  if (is_after_return_ || bytes_.find('\r') != std::string::npos) {
    char* out = bytes_.data();
    for (const char c : bytes_) {
      *out = c == '\r' ? '\n' : c;
      out += std::exchange(is_after_return_, c == '\r') && c == '\n' ? 0 : 1;
    }
    bytes_.resize(out - bytes_.data());
  }
  text += bytes_;
  return has_more;
}

/// A whole piece, unless the file ends first.
void TextReader::read_bytes() {
  constexpr int kPollMilliseconds = 50;
  bytes_.resize(1 << 16);
  std::size_t size = 0;
  while (size < bytes_.size()) {
    cancellation_.check();
    pollfd request{descriptor_, POLLIN, 0};
    if (poll(&request, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t count = ::read(descriptor_, &bytes_[size], bytes_.size() - size);
    if (count == 0) break;
    if (count < 0 && errno != EINTR && errno != EAGAIN) fail();
    size += std::max<ssize_t>(count, 0);
  }
  bytes_.resize(size);
}

void TextReader::fail() const {
  throw UsageError("cannot read {}: {}", path_, std::strerror(errno));
}

}  // namespace census::detail
