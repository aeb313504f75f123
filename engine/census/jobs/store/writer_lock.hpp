#pragma once

#include <census/base/error.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

namespace census::detail {

/// The lock of a file's one writer. It lies on a byte that SQLite's own locks leave alone.
class WriterLock {
 public:
  WriterLock(const std::string& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0666)) {
    if (descriptor_ >= 0) return;
    throw Error(errno == ENOSPC || errno == EDQUOT ? ExitCode::resources : ExitCode::usage,
                fmt::format("cannot open {}: {}", path, std::strerror(errno)));
  }
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock() { close(descriptor_); }

  bool take() {
    return fcntl(descriptor_, F_OFD_SETLK, &first_byte_) == 0 ||
           (errno != EAGAIN && errno != EACCES);
  }
  bool is_taken() {
    return fcntl(descriptor_, F_OFD_GETLK, &first_byte_) == 0 && first_byte_.l_type != F_UNLCK;
  }

 private:
  int descriptor_;
  struct flock first_byte_ {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1
  };
};

}  // namespace census::detail
