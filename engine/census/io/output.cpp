#include <census/io/output.hpp>

#include <census/base/error.hpp>
#include <census/io/deferred_writes.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <filesystem>
#include <thread>

namespace census::detail {
namespace {

constexpr int kStallMilliseconds = 50;

/// Whether the path names one of this process's open files, which must not be replaced.
bool is_descriptor_alias(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/");
}

/// The file that a write to `path` would reach, which need not exist yet.
std::string follow_links(std::filesystem::path path) {
  std::error_code error;
  for (int hops = 0; hops < 40 && std::filesystem::is_symlink(path, error); ++hops) {
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  }
  return path;
}

}  // namespace

bool is_write_protected(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 &&
         ((status.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0);
}

Output::Output(const std::string& path, CancellationToken cancellation,
               const std::optional<Mark>& resume_at)
    : cancellation_(std::move(cancellation)) {
  struct stat status {};
  if (!path.empty() && path != "-") {
    name_ = path;
    if (is_descriptor_alias(path) ||
        (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
      // A named pipe has no room until it has a reader, and the wait must heed a stop.
      while ((descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC)) < 0) {
        if (errno != ENXIO || !S_ISFIFO(status.st_mode)) fail();
        cancellation_.check();
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      }
    } else {
      open_partial(path, resume_at);
    }
    owned_ = true;
  }
  may_stall_ = fstat(descriptor_, &status) == 0 &&
               (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode) || isatty(descriptor_) == 1);
}

void Output::open_partial(const std::string& path, const std::optional<Mark>& resume_at) {
  target_ = follow_links(path);
  // Renaming would replace it all the same.
  if (is_write_protected(target_))
    throw ResourceError("cannot write {}: it is write-protected", name_);
  const std::string partial = target_ + ".partial";
  descriptor_ = open(partial.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  try {
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw UsageError("another run is writing {}", name_);
    if (resume_at) {
      StreamHash& found = hash_.emplace();
      has_resumed_ =
          resume_at->bytes > 0 &&
          found.add_file(descriptor_, resume_at->bytes, cancellation_) == resume_at->bytes &&
          found.value() == resume_at->hash;
      if (!has_resumed_) hash_.emplace();
    }
    const std::uint64_t kept = size_.emplace(has_resumed_ && resume_at ? resume_at->bytes : 0);
    if (ftruncate(descriptor_, static_cast<off_t>(kept)) != 0) fail();
  } catch (const Error&) {
    close(descriptor_);
    throw;
  }

  if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(descriptor_, old.st_mode & 0777);
  partial_ = partial;
}

Output::~Output() {
  if (!partial_.empty() && !has_resumed_ && !is_marked_) unlink(partial_.c_str());
  if (owned_) close(descriptor_);
}

void Output::write(std::string_view lines) {
  has_lines_ |= !lines.empty();
  if (hash_) hash_->add(lines);
  if (size_) {
    const std::uint64_t offset = std::exchange(*size_, *size_ + lines.size());
    return DeferredWrites::submit(lines, [this, lines, offset] { write_at(lines, offset); });
  }
  if (!may_stall_) return write_all(lines);
  bool is_within_line = false;
  for (std::string_view rest = lines; !rest.empty();) {
    const std::size_t room = wait_for_room(is_within_line);
    if (room == 0) {
      broken_lines_ = std::count(lines.begin(), lines.end() - std::ssize(rest), '\n');
      cancellation_.check();
    }
    // As many whole lines as cannot block, or else a piece of one long line.
    const std::size_t end = rest.rfind('\n', room - 1);
    is_within_line = end == std::string_view::npos;
    const std::string_view piece = rest.substr(0, is_within_line ? room : end + 1);
    write_all(piece);
    rest.remove_prefix(piece.size());
  }
}

void Output::offer(std::string_view lines) {
  try {
    write(lines);
  } catch (const ReaderClosed&) {
  }
}

/// How many bytes can be written without blocking; zero if the run stopped while there was none.
/// The reader of a line that has been begun gets a second to take more of it.
std::size_t Output::wait_for_room(bool is_within_line) const {
  int unread = 0;
  if (ioctl(descriptor_, FIONREAD, &unread) == 0 && unread == 0) {
    if (const int capacity = fcntl(descriptor_, F_GETPIPE_SZ); capacity > 0) return capacity;
  }
  pollfd request{descriptor_, POLLOUT, 0};
  const Clock::time_point earliest = Clock::now() + std::chrono::seconds(is_within_line ? 1 : 0);
  while (poll(&request, 1, kStallMilliseconds) <= 0) {
    if (cancellation_.is_cancelled() && Clock::now() >= earliest) return 0;
  }
  return PIPE_BUF;
}

void Output::write_all(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EPIPE || errno == ECONNRESET) {
      throw ReaderClosed();
    } else if (errno == EAGAIN) {
      pollfd request{descriptor_, POLLOUT, 0};
      poll(&request, 1, kStallMilliseconds);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void Output::write_at(std::string_view bytes, std::uint64_t offset) {
  while (!bytes.empty()) {
    const ssize_t written =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) fail();
    bytes.remove_prefix(written);
    offset += written;
  }
}

Output::Mark Output::mark() {
  if (partial_.empty() || !hash_) return {};
  if (fdatasync(descriptor_) != 0) fail();
  is_marked_ = true;
  return {size_.value_or(0), hash_->value()};
}

void Output::commit() {
  if (partial_.empty()) return;
  if (fsync(descriptor_) != 0 || rename(partial_.c_str(), target_.c_str()) != 0) fail();
  partial_.clear();
}

std::string Output::keep_partial() { return std::exchange(partial_, ""); }

void Output::give_up() {
  const auto with_note = [&](std::string_view cause) {
    const std::string partial = keep_partial();
    return fmt::format("{}{}{}", cause, partial.empty() ? "" : "; the output so far is in ",
                       partial);
  };
  const bool is_worth_keeping = !partial_.empty() && (has_lines_ || has_resumed_) && !has_failed_;
  try {
    throw;
  } catch (const Stopped& stop) {
    throw Stopped(with_note(stop.what()));
  } catch (const Error& error) {
    if (!is_worth_keeping) throw;
    const std::string message = with_note(error.what());
    if (error.code() == ExitCode::usage) throw UsageError("{}", message);
    if (error.code() == ExitCode::disagreement) throw Disagreement("{}", message);
    throw ResourceError("{}", message);
  } catch (const std::bad_alloc&) {
    if (!is_worth_keeping) throw;
    throw ResourceError("{}", with_note("out of memory"));
  }
}

void Output::fail() {
  has_failed_ = true;
  throw ResourceError("cannot write {}: {}", name_, std::strerror(errno));
}

}  // namespace census::detail
