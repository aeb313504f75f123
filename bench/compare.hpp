#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace census::bench {

/// Work to be timed. It returns something that depends on all of it.
using Work = std::function<std::uint64_t()>;

/// Runs a command line of the program in this process, with its output discarded.
Work command(const std::string& line);

struct Comparison {
  std::string name;
  Work work;
  double items;  ///< Solutions or rows in one run.
  std::string baseline_name;
  Work baseline;  ///< May be empty.
};

/// Registers a benchmark that times the two in turn, nine times or, if they are slow, three.
/// Its counters are the medians over the pairs:
/// `seconds`, `rate` in items a second, and `ratio`, which is the baseline's time over ours.
void compare(const Comparison& comparison);

struct Figure {
  double seconds;
  double ratio;
};

/// Registers a benchmark that runs once and works out a ratio of its own.
void observe(const std::string& name, const std::string& meaning,
             const std::function<Figure()>& run);

}  // namespace census::bench
