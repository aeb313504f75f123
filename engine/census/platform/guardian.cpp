#include <census/platform/guardian.hpp>

#include <census/base/error.hpp>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace census::detail {

Guardian::Guardian(const char* script, std::vector<std::string> arguments,
                   const std::string& folder, int output, int errors) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw ResourceError("cannot make a pipe: {}", std::strerror(errno));
  lifeline_.emplace(ends[0]);
  const Descriptor far_end(ends[1]);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, far_end, STDIN_FILENO);
  for (const auto& [from, to] : {std::pair{output, STDOUT_FILENO}, {errors, STDERR_FILENO}}) {
    from >= 0 ? posix_spawn_file_actions_adddup2(&actions, from, to)
              : posix_spawn_file_actions_addopen(&actions, to, "/dev/null", O_WRONLY, 0);
  }
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  // What this process ignores or blocks would pass on to the script and its children.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  for (const int signal : {SIGCHLD, SIGPIPE, SIGTERM}) sigaddset(&signals, signal);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  arguments.insert(arguments.begin(), {"/bin/sh", "-c", script, "census"});
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& each) { return each.data(); });
  const int error = posix_spawn(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw ResourceError("cannot start {}: {}", arguments[0], std::strerror(error));
}

Guardian::~Guardian() {
  shutdown(*lifeline_, SHUT_WR);
  // The socket hangs up once the script and all that it started have let go of it.
  pollfd hang_up{*lifeline_, 0};
  int ready = 0;
  while ((ready = poll(&hang_up, 1, 1000)) < 0 && errno == EINTR) continue;
  if (ready <= 0) kill(-id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace census::detail
