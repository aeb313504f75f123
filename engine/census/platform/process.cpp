#include <census/platform/process.hpp>

#include <census/base/error.hpp>
#include <census/platform/guardian.hpp>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cstring>

namespace census::detail {
namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw ResourceError("cannot make a pipe: {}", std::strerror(errno));
    reading.emplace(ends[0]);
    writing.emplace(ends[1]);
  }

  std::optional<Descriptor> reading;
  std::optional<Descriptor> writing;
};

// The shell ends the program when the lifeline does, and reports its status there. This process
// could not learn that by itself if it ignores SIGCHLD. The program keeps the lifeline open, so
// that it is known to have ended.
constexpr const char* kSupervisor = R"sh(
  exec 3<&0 4>&2 2>/dev/null
  { read -r _ <&3; kill 0; } >/dev/null 4>&- &
  trap : TERM
  (ulimit -d "$1"; exec 2>&4 4>&- <"$2"; shift 2; exec "$@")
  echo $? >&3
  kill $!
  wait
)sh";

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
  constexpr std::string_view kNotFound = "127\n";
  std::vector<std::string> arguments{
      std::to_string((std::min<std::uint64_t>(memory, INT64_MAX / 2) + kToStart) / 1024),
      command.input};
  arguments.insert(arguments.end(), command.arguments.begin(), command.arguments.end());
  std::optional<Guardian>
      child;  // It is ended after the pipes close, so it cannot be stuck in one.
  Pipe output;
  Pipe errors;
  child.emplace(kSupervisor, std::move(arguments), command.folder, *output.writing,
                *errors.writing);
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
  std::string status;
  while (!status.ends_with('\n') && read_more(child->lifeline(), status)) continue;
  outcome.was_found = status != kNotFound;
  outcome.has_succeeded = status == "0\n";
  cancellation.check();
  return outcome;
}

}  // namespace census::detail
