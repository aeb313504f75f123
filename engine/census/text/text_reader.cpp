#include <census/text/text_reader.hpp>

#include <census/base/error.hpp>

#include <fcntl.h>
#include <poll.h>
#include <unicode/ucnv.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace census::detail {

/// ICU's conversion to UTF-8 from the encoding that a byte order mark names.
class TextReader::Decoder {
 public:
  explicit Decoder(const char* encoding)
      : from_(ucnv_open(encoding, &status_)), to_(ucnv_open("UTF-8", &status_)) {
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status_);
  }

  /// Converts the next bytes in place; none means the end. False if they are not valid.
  bool decode(std::string& bytes) {
    std::string text(3 * (bytes.size() + pivot_.size()), '\0');
    char* out = text.data();
    const char* in = bytes.data();
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, out + text.size(), &in,
                   in + bytes.size(), pivot_.data(), &pivot_read_, &pivot_written_,
                   pivot_.data() + pivot_.size(), 0, static_cast<UBool>(bytes.empty()), &status_);
    bytes.assign(text.data(), out);
    return U_SUCCESS(status_) != 0;
  }

 private:
  UErrorCode status_ = U_ZERO_ERROR;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
};

TextReader::TextReader(std::string path, std::optional<CancellationToken> cancellation)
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
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark = 0;
    const char* encoding = ucnv_detectUnicodeSignature(
        bytes_.data(), static_cast<std::int32_t>(bytes_.size()), &mark, &status);
    bytes_.erase(0, mark);
    // UTF-8 passes as it is, so that a stray byte in a comment does no harm.
    if (mark > 0 && std::string_view(encoding) != "UTF-8")
      decoder_ = std::make_unique<Decoder>(encoding);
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
    if (cancellation_) cancellation_->check();
    pollfd request{descriptor_, POLLIN, 0};
    const int ready = poll(&request, 1, kPollMilliseconds);
    if (ready < 0 && errno == EINTR && !cancellation_) throw Stopped("interrupted");
    if (ready <= 0) continue;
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
