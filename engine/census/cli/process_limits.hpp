#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

// The engine charges what is large to its budget, and stops in good order when that is spent. These
// are the last resort for all else, a user's own code included. Each ends the process with a
// message and status 4, which leaves a checkpoint and a partial file as a kill would.
namespace census::detail {

/// What to say when an allocation fails. It allocates nothing.
const char* out_of_memory_text();

/// Covers failures that cannot be thrown: GMP out of memory, and oneTBB unable to start a thread.
void exit_cleanly_on_exhaustion();

/// While it exists, the process may not grow much past this memory limit.
class MemoryWatchdog {
 public:
  explicit MemoryWatchdog(std::uint64_t limit);
  MemoryWatchdog(const MemoryWatchdog&) = delete;
  MemoryWatchdog& operator=(const MemoryWatchdog&) = delete;
  ~MemoryWatchdog();

 private:
  void watch(std::uint64_t ceiling);
  [[nodiscard]] std::uint64_t resident_bytes() const;

  std::string message_;
  int statistics_ = -1;
  std::mutex mutex_;
  std::condition_variable ended_;
  bool is_ended_ = false;
  std::thread thread_;
};

}  // namespace census::detail
