#include <census/cli/process_limits.hpp>

#include <census/base/error.hpp>
#include <census/cli/messages.hpp>
#include <census/platform/machine.hpp>
#include <census/text/words.hpp>

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

namespace census::detail {
namespace {

// A sanitizer's own memory is far more than any limit allows for.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool kIsSanitized = true;
#elif defined(__has_feature)
constexpr bool kIsSanitized = __has_feature(address_sanitizer);
#else
constexpr bool kIsSanitized = false;
#endif

/// It allocates nothing, and of several threads only the first is heard.
[[noreturn]] void exit_with(const char* message, const char* detail = "") {
  static std::mutex exiting;
  exiting.lock();
  std::fprintf(stderr, "%s: %s%s\n", program_name().c_str(), message, detail);
  std::_Exit(static_cast<int>(ExitCode::resources));
}

void* or_exit(void* block) {
  if (block == nullptr) exit_with(out_of_memory_text());
  return block;
}

[[noreturn]] void on_terminate() {
  try {
    if (const std::exception_ptr failure = std::current_exception())
      std::rethrow_exception(failure);
  } catch (const std::bad_alloc&) {
    exit_with(out_of_memory_text());
  } catch (const std::exception& error) {
    const bool is_of_threads =
        std::string_view(error.what()).find("pthread_create") != std::string_view::npos;
    exit_with(is_of_threads ? "the system has no memory for another thread, or allows no more; use "
                              "fewer --threads: "
                            : "failed: ",
              error.what());
  }
  std::abort();
}

}  // namespace

const char* out_of_memory_text() {
  rlimit addresses{};
  getrlimit(RLIMIT_AS, &addresses);
  return addresses.rlim_cur == RLIM_INFINITY ? "out of memory"
                                             : "out of memory; each thread's stack counts towards "
                                               "ulimit -v, so fewer --threads may help";
}

void exit_cleanly_on_exhaustion() {
  // GMP's manual forbids these to return null or to throw.
  mp_set_memory_functions([](std::size_t bytes) { return or_exit(std::malloc(bytes)); },
                          [](void* block, std::size_t, std::size_t bytes) {
                            return or_exit(std::realloc(block, bytes));
                          },
                          nullptr);
  std::set_terminate(on_terminate);
}

MemoryWatchdog::MemoryWatchdog(std::uint64_t limit)
    : message_(fmt::format("out of memory: the run has outgrown its limit of {} (--memory)",
                           size_text(limit))),
      statistics_(open("/proc/self/statm", O_RDONLY | O_CLOEXEC)) {
  constexpr std::uint64_t kAllowance = 20 << 20;
  const std::uint64_t ceiling = resident_bytes() + limit + limit / 10 + kAllowance;
  if (!kIsSanitized && ceiling < granted_memory())
    thread_ = std::thread([this, ceiling] { watch(ceiling); });
}

MemoryWatchdog::~MemoryWatchdog() {
  {
    const std::lock_guard lock(mutex_);
    is_ended_ = true;
  }
  ended_.notify_one();
  if (thread_.joinable()) thread_.join();
  close(statistics_);
}

/// It sleeps no longer than the threads could take to use up what is left.
void MemoryWatchdog::watch(std::uint64_t ceiling) {
  const double bytes_a_second = 2e9 * usable_cores();
  std::unique_lock lock(mutex_);
  while (!is_ended_) {
    if (resident_bytes() > ceiling) malloc_trim(0);
    const std::uint64_t resident = resident_bytes();
    if (resident > ceiling) exit_with(message_.c_str());
    const double seconds = static_cast<double>(ceiling - resident) / bytes_a_second;
    ended_.wait_for(lock, std::chrono::duration<double>(std::clamp(seconds, 0.001, 1.0)));
  }
}

/// Less the pages of files, such as the program's own code.
std::uint64_t MemoryWatchdog::resident_bytes() const {
  std::array<char, 128> text{};
  if (pread(statistics_, text.data(), text.size() - 1, 0) <= 0) return 0;
  char* next = text.data();
  std::array<std::uint64_t, 3> pages{};  // In all, resident, and resident but of files.
  for (std::uint64_t& count : pages) count = std::strtoull(next, &next, 10);
  return (pages[1] - pages[2]) * sysconf(_SC_PAGESIZE);
}

}  // namespace census::detail
