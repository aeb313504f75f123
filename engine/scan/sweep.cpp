// What makes it fast: along a progression, thousands of rows differ only in the last four digits
// of each number. Such a row is a copy of the one before and two look-ups.

#include <census/scan/sweep.hpp>

#include <census/scan/scan.hpp>

namespace census::detail {
namespace {

constexpr std::uint64_t kRowsPerBlock = 8192;
constexpr std::size_t kWidestCopy = 64;

/// A number in a row that was just written, and how it changes from row to row.
struct Field {
  std::uint64_t value;
  std::int64_t rise;
  std::size_t end = 0;  ///< Of its digits, from the start of the row.

  /// How many more rows keep all but the last four digits.
  [[nodiscard]] std::uint64_t rows_alike() const {
    if (value < kGroup || std::abs(rise) >= kGroup / 4) return 0;
    if (rise == 0) return kRowsPerBlock;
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

void render(Field& index, Progression values, const RowStyle& style, Text& text) {
  const std::size_t widest = style.before.size() + style.between.size() + style.after.size() + 40;
  char* out = text.room(values.length * widest + kWidestCopy);
  Field value{values.first, values.rise};
  for (std::uint64_t left = values.length; left > 0;) {
    const char* row = out;
    out = write_decimal(put(out, style.before), index.value);
    index.end = out - row;
    out = write_decimal(put(out, style.between), value.value);
    value.end = out - row;
    out = put(out, style.after);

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
  text.commit(out, values.length);
}

}  // namespace

void write_sweep(const Sweep::Cursor& cursor, Progression indices, const RowStyle& style,
                 const Runtime& runtime, const std::function<void(const Text&)>& write) {
  // Blocks start small, so that the first rows show at once even where rows are slow.
  std::uint64_t block_rows = 1;
  const auto next = [&]() -> Block {
    if (indices.length == 0) return {};
    const std::uint64_t rows = std::min(indices.length, block_rows);
    block_rows = std::min(2 * block_rows, kRowsPerBlock);
    std::vector<Progression> runs;
    for (std::uint64_t left = rows; left > 0; left -= runs.back().length) {
      runs.push_back(cursor(left));
    }
    const Field first{indices.first, indices.rise};
    indices.first += rows * indices.rise;
    indices.length -= rows;
    return [&style, first, runs = std::move(runs)](Text& text) {
      Field index = first;
      for (const Progression& run : runs) render(index, run, style, text);
    };
  };
  scan_in_order(runtime, next, [&](const Text& text) {
    write(text);
    return true;
  });
}

}  // namespace census::detail
