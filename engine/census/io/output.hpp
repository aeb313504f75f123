#pragma once

#include <census/base/cancellation.hpp>
#include <census/base/error.hpp>
#include <census/io/stream_hash.hpp>

#include <atomic>
#include <exception>
#include <string>
#include <string_view>

namespace census::detail {

/// Nobody reads the output any more, so the run may end quietly.
struct ReaderClosed : std::exception {};

/// Standard output, a device, a pipe, or a file that appears whole or not at all.
/// A file is written as PATH.partial, which is renamed by `commit`, left by `keep_partial`, and
/// otherwise removed, unless a mark points into it.
class Output {
 public:
  /// A point in a partial file.
  struct Mark {
    std::uint64_t bytes;
    std::uint64_t hash;  ///< Of all the bytes before it.
  };

  /// An empty path or `-` is standard output. Only with `resume_at` can marks be made; a partial
  /// file that is unchanged up to there goes on from there. Throws ResourceError.
  Output(const std::string& path, CancellationToken cancellation,
         const std::optional<Mark>& resume_at = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Writes whole lines. Behind a reader that has stalled, a stop throws between two lines.
  /// In a partial file they get their place at once, and are submitted to DeferredWrites.
  void write(std::string_view lines);
  /// As `write`, for a run whose exit status matters even if nobody reads.
  void offer(std::string_view lines);
  void commit();
  /// Makes all that was written durable. Anything but a file has the empty mark.
  Mark mark();
  [[nodiscard]] bool has_resumed() const { return has_resumed_; }
  /// Returns the partial file's path, or an empty string if this is no file.
  std::string keep_partial();
  /// Throws the exception that is being handled. After a stop, or after a failure that left whole
  /// lines in the partial file, it keeps that file and adds its path to the message.
  [[noreturn]] void give_up();

  /// The lines of a `write` that were out when it threw Stopped.
  [[nodiscard]] std::uint64_t lines_of_broken_write() const { return broken_lines_; }

 private:
  void open_partial(const std::string& path, const std::optional<Mark>& resume_at);
  [[nodiscard]] std::size_t wait_for_room(bool is_within_line) const;
  void write_all(std::string_view bytes);
  void write_at(std::string_view bytes, std::uint64_t offset);
  [[noreturn]] void fail();

  CancellationToken cancellation_;
  std::string name_ = "standard output";
  std::string target_;
  std::string partial_;  // Set while the partial file is ours to remove.
  int descriptor_ = 1;
  bool owned_ = false;
  bool has_resumed_ = false;
  bool is_marked_ = false;
  bool may_stall_ = false;
  bool has_lines_ = false;
  std::atomic<bool> has_failed_ = false;
  std::optional<std::uint64_t> size_;  // Of the partial file, once all writes have run.
  std::optional<StreamHash> hash_;     // Of all that is in the partial file.
  std::uint64_t broken_lines_ = 0;
};

/// Whether a file exists that this process may not write, or that its mode lets nobody write.
bool is_write_protected(const std::string& path);

}  // namespace census::detail
