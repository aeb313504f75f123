#pragma once

#include <census/base/cancellation.hpp>

#include <cstdint>
#include <memory>
#include <string_view>

struct XXH3_state_s;

namespace census::detail {

/// The XXH3 checksum of some bytes, however they are cut into pieces.
class StreamHash {
 public:
  StreamHash();

  void add(std::string_view bytes);
  /// Adds the start of an open file, and says how many of the wanted bytes it had.
  std::uint64_t add_file(int descriptor, std::uint64_t bytes,
                         const CancellationToken& cancellation);

  [[nodiscard]] std::uint64_t value() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

}  // namespace census::detail
