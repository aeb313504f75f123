#pragma once

#include <census/base/cancellation.hpp>

#include <functional>
#include <string>
#include <vector>

namespace census::detail {

struct Command {
  std::vector<std::string> arguments;  ///< The first is the program, which is sought on the PATH.
  std::string folder;                  ///< Where it runs, unless this is empty.
  std::string input;                   ///< The path of its standard input.
  /// Optional: takes each line of its standard output.
  std::function<void(std::string_view)> on_line;
};

struct CommandOutcome {
  bool was_found = true;
  bool has_succeeded = false;
  std::string errors;  ///< The start of its standard error.
};

/// Runs a program within `memory` bytes. No shell reads its arguments. If the run is stopped,
/// `on_line` throws or this process is killed, the program is ended too.
CommandOutcome run_command(const Command& command, std::uint64_t memory,
                           const CancellationToken& cancellation);

}  // namespace census::detail
