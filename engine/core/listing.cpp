#include <census/core/listing.hpp>

namespace census {

constinit const std::array<std::array<char, 4>, detail::kGroup> detail::kGroupDigits = [] {
  std::array<std::array<char, 4>, kGroup> groups{};
  for (std::uint32_t n = 0; n < kGroup; ++n) {
    for (std::uint32_t place = 4, rest = n; place-- > 0; rest /= 10) {
      groups[n][place] = static_cast<char>('0' + rest % 10);
    }
  }
  return groups;
}();

namespace {

constexpr std::size_t kNumberRoom = 28;  // Twenty digits, a sign and the punctuation around them.

char* write_signed(char* out, std::int64_t n) {
  if (n >= 0) return detail::write_decimal(out, n);
  *out = '-';
  return detail::write_decimal(out + 1, -static_cast<std::uint64_t>(n));
}

}  // namespace

void Listing::encode(const Solution& solution, Text& text) const {
  if (spell_ && format_ == ListFormat::text) return text.append(spell_(solution) + '\n', 1);
  const bool brackets = format_ == ListFormat::jsonl;
  const char separator = format_ == ListFormat::text ? ' ' : ',';
  char* out = text.room((2 * solution.size() + 1) * kNumberRoom);
  if (brackets) *out++ = '[';
  for (const auto& [first, second] : solution) {
    if (shape_ == Shape::pairs) {
      if (brackets) *out++ = '[';
      out = write_signed(out, first);
      *out++ = ',';
    }
    out = write_signed(out, shape_ == Shape::set ? first : second);
    if (brackets && shape_ == Shape::pairs) *out++ = ']';
    *out++ = separator;
  }
  if (!solution.empty()) --out;
  if (brackets) *out++ = ']';
  *out++ = '\n';
  text.commit(out, 1);
}

void Listing::encode_each(std::span<const std::uint64_t> numbers, Text& text) const {
  const bool brackets = format_ == ListFormat::jsonl;
  char* out = text.room(numbers.size() * kNumberRoom);
  for (const std::uint64_t number : numbers) {
    if (brackets) *out++ = '[';
    out = detail::write_decimal(out, number);
    if (brackets) *out++ = ']';
    *out++ = '\n';
  }
  text.commit(out, numbers.size());
}

void Listing::encode_each(std::span<const Integer> numbers, Text& text) const {
  const bool brackets = format_ == ListFormat::jsonl;
  for (const Integer& number : numbers) {
    text.append(brackets ? "[" : "", 0);
    text.append(number.get_str(), 0);
    text.append(brackets ? "]\n" : "\n", 1);
  }
}

bool Listing::add(const Solution& solution) {
  constexpr std::size_t kBufferBytes = 1 << 16;
  encode(solution, buffer_);
  return (buffer_.view().size() < kBufferBytes && written_ + buffer_.lines() < limit_) || flush();
}

bool Listing::flush() { return write(std::exchange(buffer_, {})); }

bool Listing::write(const Text& text) {
  std::string_view lines = text.view();
  const std::uint64_t wanted = std::min(text.lines(), limit_ - written_);
  if (wanted < text.lines()) {
    std::size_t end = 0;
    for (std::uint64_t line = 0; line < wanted; ++line) end = lines.find('\n', end) + 1;
    lines = lines.substr(0, end);
  }
  if (wanted > 0) sink_(lines);
  written_ += wanted;
  return written_ < limit_;
}

}  // namespace census
