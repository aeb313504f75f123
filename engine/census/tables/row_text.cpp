// What makes it fast: along a progression, thousands of rows differ only in the last four digits
// of each number. Such a row is a copy of the one before and two look-ups.

#include <census/tables/row_text.hpp>

namespace census::detail {
namespace {

constexpr std::size_t kWidestNumber = 20;
constexpr std::size_t kWidestCopy = 64;

/// A number in a row that was just written, and how it changes from row to row.
struct Field {
  std::uint64_t value;
  std::int64_t rise;
  std::size_t end = 0;  ///< Of its digits, from the start of the row.

  /// How many more rows keep all but the last four digits.
  [[nodiscard]] std::uint64_t rows_alike() const {
    if (value < kGroup || std::abs(rise) >= kGroup / 4) return 0;
    if (rise == 0) return kRowWordLimit;
    const std::uint64_t low = value % kGroup;
    return rise > 0 ? (kGroup - 1 - low) / rise : low / -rise;
  }
};

template <std::size_t Bytes>
char* copy_rows(char* out, std::size_t length, std::uint64_t rows, Field index, Field value) {
  std::array<char, Bytes> model;
  std::memcpy(model.data(), out - length, Bytes);
  std::uint64_t low_index = index.value % kGroup;
  std::uint64_t low_value = value.value % kGroup;
  for (; rows > 0; --rows, out += length) {
    std::memcpy(out, model.data(), Bytes);
    std::memcpy(out + index.end - 4, &kGroupDigits[low_index += index.rise], 4);
    std::memcpy(out + value.end - 4, &kGroupDigits[low_value += value.rise], 4);
  }
  return out;
}

char* put(char* out, const std::string& piece) {
  for (const char c : piece) *out++ = c;
  return out;
}

/// `start` is all of a row before its last index.
char* write_run(char* out, const std::string& start, Field& index, Progression values,
                const RowLayout& layout) {
  Field value{values.first, values.rise};
  for (std::uint64_t left = values.length; left > 0;) {
    const char* row = out;
    out = write_decimal(put(out, start), index.value);
    index.end = out - row;
    out = write_decimal(put(out, layout.before_value), value.value);
    value.end = out - row;
    out = put(out, layout.after);

    const std::size_t length = out - row;
    std::uint64_t alike = left > 1 && length <= kWidestCopy ? value.rows_alike() : 0;
    if (alike > 0) {
      alike = std::min({alike, left - 1, index.rows_alike()});
      out = length <= kWidestCopy / 2 ? copy_rows<kWidestCopy / 2>(out, length, alike, index, value)
                                      : copy_rows<kWidestCopy>(out, length, alike, index, value);
    }
    left -= alike + 1;
    index.value += (alike + 1) * index.rise;
    value.value += (alike + 1) * value.rise;
  }
  return out;
}

/// Hands out terms in order.
class TermReader {
 public:
  explicit TermReader(const Terms& terms) : next_(terms.runs().begin()) {}

  Progression take(std::uint64_t most) {
    if (rest_.length == 0) rest_ = *next_++;
    const Progression taken{rest_.first, rest_.rise, std::min(most, rest_.length)};
    rest_.first += taken.length * taken.rise;
    rest_.length -= taken.length;
    return taken;
  }

 private:
  std::span<const Progression>::iterator next_;
  Progression rest_{.length = 0};
};

}  // namespace

void write_rows(std::span<const RowBlock::Line> lines, const Terms& terms,
                std::size_t terms_per_row, const RowLayout& layout, Text& text) {
  TermReader reader(terms);
  std::string start = layout.before_inner;
  for (const auto& [outer, inner] : lines) {
    if (layout.before_outer) {
      std::array<char, kWidestNumber + 4> digits{};
      start.assign(*layout.before_outer)
          .append(digits.data(), write_decimal(digits.data(), outer))
          .append(layout.before_inner);
    }
    const std::size_t widest = start.size() + kWidestNumber + layout.before_value.size() +
                               terms_per_row * (kWidestNumber + layout.within_list.size()) +
                               layout.after.size();
    char* out = text.room(inner.length * widest + kWidestCopy);
    Field index{inner.first, inner.rise};
    for (std::uint64_t left = inner.length; left > 0 && terms_per_row == 1;) {
      const Progression values = reader.take(left);
      out = write_run(out, start, index, values, layout);
      left -= values.length;
    }
    for (std::uint64_t row = 0; row < inner.length && terms_per_row > 1; ++row) {
      out = write_decimal(put(out, start), inner.first + row * inner.rise);
      for (std::size_t i = 0; i < terms_per_row; ++i) {
        out = put(out, i == 0 ? layout.before_value : layout.within_list);
        out = write_decimal(out, reader.take(1).first);
      }
      out = put(out, layout.after);
    }
    text.commit(out, inner.length);
  }
}

}  // namespace census::detail
