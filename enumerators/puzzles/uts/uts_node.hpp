#pragma once

// OpenSSL 3 would have every hash go through a context that costs more than one block does.
#define OPENSSL_API_COMPAT 0x10100000L
#include <openssl/sha.h>

#include <bit>
#include <cstdint>
#include <cstring>

namespace census::detail {

/// A node of an Unbalanced Tree Search tree: a SHA-1, as five big-endian words.
struct UtsNode {
  /// Words go to and from the hash four at a time: a wide load of narrow stores would stall.
  using Four = std::uint32_t __attribute__((vector_size(16), aligned(4)));

  static UtsNode root(std::uint32_t seed) { return hash(Four{}, Four{seed, kEndMark}, 20); }

  [[nodiscard]] UtsNode child(std::uint32_t number) const {
    return hash(head, Four{tail, number, kEndMark}, 24);
  }

  /// Uniform below 2^31.
  [[nodiscard]] std::uint32_t draw() const { return tail & 0x7FFFFFFF; }

  Four head;
  std::uint32_t tail;

 private:
  static constexpr std::uint32_t kEndMark = 0x80000000;

  static Four big_endian(Four x) {
    if (std::endian::native == std::endian::big) return x;
    x = x << 16 | x >> 16;
    return (x & 0x00FF00FF) << 8 | (x >> 8 & 0x00FF00FF);
  }

  /// Of a message that fits half a block with its end mark.
  static UtsNode hash(Four first, Four second, std::uint32_t bytes) {
    const Four block[] = {big_endian(first), big_endian(second), Four{},
                          big_endian(Four{0, 0, 0, 8 * bytes})};
    const Four start{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    SHA_CTX state;
    std::memcpy(&state, &start, sizeof start);
    state.h4 = 0xC3D2E1F0;
    SHA1_Transform(&state, reinterpret_cast<const unsigned char*>(block));
    UtsNode node{.tail = state.h4};
    std::memcpy(&node.head, &state, sizeof node.head);
    return node;
  }
};

}  // namespace census::detail
