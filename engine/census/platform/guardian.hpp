#pragma once

#include <census/platform/descriptor.hpp>

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace census::detail {

/// A shell script that can clean up after this process, even if that is killed. Its standard input
/// is a socket, the *lifeline*, which ends when this object or this process does. It has a process
/// group of its own, so that a signal to ours does not reach it.
class Guardian {
 public:
  /// Output that has no descriptor is discarded. Throws ResourceError.
  Guardian(const char* script, std::vector<std::string> arguments, const std::string& folder = "",
           int output = -1, int errors = -1);
  Guardian(const Guardian&) = delete;
  Guardian& operator=(const Guardian&) = delete;
  /// Waits a second for the script to end, and then kills its group.
  ~Guardian();

  /// What the script writes to its standard input can be read here.
  [[nodiscard]] int lifeline() const { return *lifeline_; }

 private:
  std::optional<Descriptor> lifeline_;
  pid_t id_ = 0;
};

}  // namespace census::detail
