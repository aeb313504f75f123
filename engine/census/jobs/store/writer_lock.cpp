#include <census/jobs/store/writer_lock.hpp>

#include <census/base/error.hpp>
#include <census/io/output.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace census::detail {
namespace {

/// Empty if the file can be changed, or does not exist.
std::string why_unwritable(const std::string& path) {
  std::error_code missing;
  const std::filesystem::path file = std::filesystem::canonical(path, missing);
  if (missing) return "";
  if (is_write_protected(file)) return "it is write-protected";
  return is_write_protected(file.parent_path()) ? "its folder is read-only" : "";
}

}  // namespace

WriterLock::WriterLock(const std::string& path, bool wants) {
  if (const std::string why = wants ? why_unwritable(path) : ""; !why.empty())
    obstacle_ =
        std::make_exception_ptr(UsageError("cannot write the checkpoint {}: {}", path, why));
  const bool takes = wants && !obstacle_;
  descriptor_ =
      open(path.c_str(), (takes ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NONBLOCK, 0666);
  if (descriptor_ < 0) {
    if (errno == ENOSPC || errno == EDQUOT)
      throw ResourceError("cannot open {}: {}", path, std::strerror(errno));
    throw UsageError("cannot open {}: {}", path, std::strerror(errno));
  }

  struct flock first_byte {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1
  };
  const int error =
      fcntl(descriptor_, takes ? F_OFD_SETLK : F_OFD_GETLK, &first_byte) == 0 ? 0 : errno;
  is_held_by_another_ =
      takes ? error == EAGAIN || error == EACCES : error == 0 && first_byte.l_type != F_UNLCK;
  has_locks_ = error != ENOLCK && error != ENOSYS && error != EOPNOTSUPP;
  if (takes && is_held_by_another_) {
    close(descriptor_);
    throw UsageError("another run is writing the checkpoint {}", path);
  }
  if (takes && !has_locks_) {
    obstacle_ = std::make_exception_ptr(ResourceError(
        "cannot write the checkpoint {}: its file system has no locks, so nothing would keep two "
        "runs from writing it at once. Put it on another file system, or mount this one with locks",
        path));
  }
}

WriterLock::~WriterLock() { close(descriptor_); }

}  // namespace census::detail
