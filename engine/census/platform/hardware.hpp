#pragma once

#include <string>
#include <vector>

// What the machine is made of, as Linux tells it. `root` is put before /proc and /sys.

namespace census::detail {

/// A hardware thread.
struct Processor {
  int number;
  int socket;
  int core;
  int sibling;  ///< Its place among the threads of its core.
};

/// Those that this process may use: the first thread of each core, socket by socket, and then the
/// second threads.
std::vector<Processor> granted_processors(const std::string& root = "");

/// Binds the calling thread.
void run_only_on(const std::vector<int>& processors);

/// The part of the machine that this process may use.
struct Hardware {
  explicit Hardware(const std::string& root = "");

  std::string processor = "unknown";
  std::size_t sockets = 0;
  std::size_t numa_nodes = 0;
  std::size_t cores = 0;
  int threads_per_core = 1;
};

}  // namespace census::detail
