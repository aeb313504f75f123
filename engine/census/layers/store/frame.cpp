#include <census/layers/store/frame.hpp>

#include <census/base/error.hpp>
#include <census/layers/store/block.hpp>

#include <lz4.h>
#include <xxhash.h>

namespace census::detail {
namespace {

struct FrameHeader {
  std::uint32_t plain_size;
  std::uint32_t packed_size;
  std::uint64_t place_check;  // So that damaged sizes are never believed.
  std::uint64_t checksum;
};

Word place_check(const FrameHeader& header, std::uint64_t offset) {
  return mix(mix(offset) + (Word{header.plain_size} << 32 | header.packed_size));
}

}  // namespace

Frame::Frame(std::string_view bytes) : plain_size_(static_cast<std::uint32_t>(bytes.size())) {
  constexpr int kAcceleration = 4;  // Records in the order of their hashes repeat little.
  if (bytes.size() > LZ4_MAX_INPUT_SIZE) throw ResourceError("a state is too large to be saved");
  const int size = static_cast<int>(bytes.size());
  const std::span<const char> plain(bytes);
  bytes_.resize(sizeof(FrameHeader) + LZ4_compressBound(size));
  bytes_.resize(sizeof(FrameHeader) + LZ4_compress_fast(plain.data(), &bytes_[sizeof(FrameHeader)],
                                                        size, LZ4_compressBound(size),
                                                        kAcceleration));
  CENSUS_ASSERT(bytes_.size() > sizeof(FrameHeader));
}

bool Frame::write(int descriptor, std::uint64_t offset) {
  FrameHeader header{plain_size_, static_cast<std::uint32_t>(size() - sizeof header)};
  header.place_check = place_check(header, offset);
  header.checksum =
      XXH3_64bits_withSeed(&bytes_[sizeof header], header.packed_size, header.place_check);
  std::memcpy(bytes_.data(), &header, sizeof header);
  return write_at(descriptor, bytes_, offset);
}

std::optional<std::string> Frame::read(int descriptor, std::uint64_t& offset) {
  FrameHeader header{};
  if (!read_at(descriptor, reinterpret_cast<char*>(&header), sizeof header, offset) ||
      header.place_check != place_check(header, offset))
    return {};
  std::string packed(header.packed_size, '\0');
  if (!read_at(descriptor, packed.data(), packed.size(), offset + sizeof header) ||
      XXH3_64bits_withSeed(packed.data(), packed.size(), header.place_check) != header.checksum)
    return {};
  std::string plain;
  plain.reserve(header.plain_size + kSlack);
  plain.resize(header.plain_size);
  const int size = static_cast<int>(plain.size());
  if (LZ4_decompress_safe(packed.data(), plain.data(), static_cast<int>(packed.size()), size) !=
      size)
    return {};
  offset += sizeof header + packed.size();
  return plain;
}

}  // namespace census::detail
