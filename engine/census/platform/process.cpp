#include <census/platform/process.hpp>

#include <census/base/error.hpp>
#include <census/platform/descriptor.hpp>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace census::detail {
namespace {

std::string cause_of(int error) { return std::generic_category().message(error); }

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw ResourceError("cannot make a pipe: {}", cause_of(errno));
    reading.emplace(ends[0]);
    writing.emplace(ends[1]);
  }

  std::optional<Descriptor> reading;
  std::optional<Descriptor> writing;
};

class Child {
 public:
  Child(const Command& command, int output, int errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, command.input.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    if (!command.folder.empty())
      posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    // This program ignores SIGPIPE, but a child whose parent is killed should end by it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    std::vector<std::string> arguments = command.arguments;
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& each) { return each.data(); });
    error = posix_spawnp(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    is_running_ = error == 0;
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// It is asked first, so that it can end its own children.
  ~Child() {
    if (!is_running_) return;
    kill(id_, SIGTERM);
    for (int tries = 0; tries < 200; ++tries) {
      if (waitpid(id_, nullptr, WNOHANG) != 0) return;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    kill(id_, SIGKILL);
    wait();
  }

  void limit_memory(std::uint64_t bytes) const {
    const rlimit limit{bytes, bytes};
    prlimit(id_, RLIMIT_DATA, &limit, nullptr);
  }

  /// Whether it has succeeded.
  bool wait() {
    int status = -1;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    is_running_ = false;
    return status == 0;
  }

  int error;

 private:
  pid_t id_ = 0;
  bool is_running_;
};

/// Says whether there may be more.
bool read_more(int descriptor, std::string& text) {
  std::array<char, 1 << 14> buffer;
  const ssize_t size = read(descriptor, buffer.data(), buffer.size());
  if (size > 0) text.append(buffer.data(), size);
  return size > 0 || (size < 0 && errno == EINTR);
}

}  // namespace

CommandOutcome run_command(const Command& command, std::uint64_t memory,
                           const CancellationToken& cancellation) {
  constexpr std::uint64_t kToStart = 128 << 20;
  constexpr std::size_t kMostErrors = 1 << 14;
  std::optional<Child> child;  // It is ended after the pipes close, so it cannot be stuck in one.
  Pipe output;
  Pipe errors;
  if (const int error = child.emplace(command, *output.writing, *errors.writing).error;
      error != 0) {
    if (error == ENOENT) return {.was_found = false};
    throw ResourceError("cannot start {}: {}", command.arguments[0], cause_of(error));
  }
  child->limit_memory(std::min<std::uint64_t>(memory, INT64_MAX) + kToStart);
  output.writing.reset();
  errors.writing.reset();

  CommandOutcome outcome;
  std::string lines;
  std::array<pollfd, 2> open{{{*output.reading, POLLIN}, {*errors.reading, POLLIN}}};
  while (open[0].fd >= 0 || open[1].fd >= 0) {
    cancellation.check();
    if (poll(open.data(), open.size(), 50) <= 0) continue;
    if (open[0].revents != 0 && !read_more(open[0].fd, lines)) open[0].fd = -1;
    if (open[1].revents != 0 && !read_more(open[1].fd, outcome.errors)) open[1].fd = -1;
    outcome.errors.resize(std::min(outcome.errors.size(), kMostErrors));
    std::size_t start = 0;
    for (std::size_t end = 0; (end = lines.find('\n', start)) != std::string::npos;
         start = end + 1) {
      if (command.on_line) command.on_line(std::string_view(lines).substr(start, end - start));
    }
    lines.erase(0, start);
  }
  outcome.has_succeeded = child->wait();
  cancellation.check();
  return outcome;
}

}  // namespace census::detail
