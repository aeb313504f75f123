#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace census::bench {

/// Work to be timed. It returns something that depends on all of it.
using Work = std::function<std::uint64_t()>;

/// Runs a command line of the program in this process, with its output discarded.
Work command(const std::string& line);

/// Runs a line of the shell, which must succeed, with its output discarded.
Work shell(const std::string& line);

/// Whether one core mixes so fast that runs of five seconds need larger jobs.
bool is_fast_machine();

struct Comparison {
  std::string name;  ///< Its table in docs/speed.md, a slash, and the work.
  Work work;
  double items;  ///< Solutions or rows in one run; zero where a rate means nothing.
  std::string baseline_name;
  Work baseline;  ///< May be empty.
};

/// Registers a benchmark that times the two in turn, nine times or, if slow, at least three.
/// Slow work with no baseline runs once. Its counters are the medians over the pairs:
/// `seconds`, `rate` in items a second, and `ratio`, which is the baseline's time over ours.
void compare(const Comparison& comparison);

void on_one_thread(const std::string& table, const std::string& line, double items,
                   const std::string& baseline_name, const Work& baseline);
/// Against one thread.
void on_two_threads(const std::string& line, double items);

struct Figure {
  double seconds;
  double ratio;
};

/// Registers a benchmark that runs once and works out a ratio of its own.
void observe(const std::string& name, const std::string& meaning,
             const std::function<Figure()>& run);

}  // namespace census::bench
