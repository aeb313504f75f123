#include <census/io/stream_hash.hpp>

#include <unistd.h>
#include <xxhash.h>

#include <string>

namespace census::detail {

StreamHash::StreamHash()
    : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

void StreamHash::add(std::string_view bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

std::uint64_t StreamHash::add_file(int descriptor, std::uint64_t bytes,
                                   const CancellationToken& cancellation) {
  std::string piece(std::min<std::uint64_t>(bytes, 1 << 18), '\0');
  std::uint64_t done = 0;
  while (done < bytes) {
    cancellation.check();
    const ssize_t count = pread(descriptor, piece.data(), std::min(piece.size(), bytes - done),
                                static_cast<off_t>(done));
    if (count <= 0) break;
    add({piece.data(), static_cast<std::size_t>(count)});
    done += count;
  }
  return done;
}

std::uint64_t StreamHash::value() const { return XXH3_64bits_digest(state_.get()); }

}  // namespace census::detail
