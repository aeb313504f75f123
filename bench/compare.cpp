#include "compare.hpp"

#include "baselines.hpp"

#include <census/base/error.hpp>
#include <census/cli/run.hpp>
#include <census/enumerators/registry.hpp>
#include <census/text/parse.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <stdexcept>

namespace census::bench {
namespace {

constexpr auto kLongEnough = std::chrono::seconds(12);

double seconds_of(const Work& work) {
  const Clock::time_point start = Clock::now();
  benchmark::DoNotOptimize(work());
  return Seconds(Clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

void measure(benchmark::State& state, const Comparison& comparison) {
  std::vector<double> seconds;
  std::vector<double> ratios;
  const Clock::time_point start = Clock::now();
  const auto enough = [&] {
    const std::size_t fewest = comparison.baseline ? 3 : 1;
    return seconds.size() == 9 || (seconds.size() >= fewest && seconds.size() % 2 == 1 &&
                                   Clock::now() - start > kLongEnough);
  };
  while (state.KeepRunning()) {
    while (!enough()) {
      const double baseline = comparison.baseline ? seconds_of(comparison.baseline) : 0;
      seconds.push_back(seconds_of(comparison.work));
      ratios.push_back(baseline / seconds.back());
    }
    state.SetIterationTime(median(seconds));
  }
  state.SetLabel(comparison.baseline_name);
  state.counters["seconds"] = median(seconds);
  state.counters["rate"] = comparison.items / median(seconds);
  if (comparison.baseline) state.counters["ratio"] = median(ratios);
}

}  // namespace

Work command(const std::string& line) {
  return [line = "census " + line + " --output /dev/null"] {
    const std::vector<std::string_view> parts = detail::split(line, ' ');
    const std::vector<std::string> words(parts.begin(), parts.end());
    std::vector<const char*> argv;
    argv.reserve(words.size());
    for (const std::string& word : words) argv.push_back(word.c_str());
    const int status = run(built_in_families(), static_cast<int>(argv.size()), argv.data());
    if (status != 0) throw std::runtime_error("failed: " + line);
    return status;
  };
}

Work shell(const std::string& line) {
  return [line] {
    if (std::system((line + " >/dev/null").c_str()) != 0)
      throw std::runtime_error("failed: " + line);
    return 0;
  };
}

bool is_fast_machine() {
  static const bool kIsFast = seconds_of([] { return mix_only(100'000'000); }) < 0.03;
  return kIsFast;
}

void on_one_thread(const std::string& table, const std::string& line, double items,
                   const std::string& baseline_name, const Work& baseline) {
  compare({table + '/' + line, command(line + " --threads 1"), items, baseline_name, baseline});
}

void on_two_threads(const std::string& line, double items) {
  compare({"scaling/" + line + " --threads 2", command(line + " --threads 2"), items, "one thread",
           command(line + " --threads 1")});
}

void compare(const Comparison& comparison) {
  benchmark::RegisterBenchmark(comparison.name.c_str(), measure, comparison)
      ->Iterations(1)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

void observe(const std::string& name, const std::string& meaning,
             const std::function<Figure()>& run) {
  const auto once = [=](benchmark::State& state) {
    while (state.KeepRunning()) {
      const Figure figure = run();
      state.counters = {{"seconds", figure.seconds}, {"rate", 0}, {"ratio", figure.ratio}};
    }
    state.SetLabel(meaning);
  };
  benchmark::RegisterBenchmark(name.c_str(), once)->Iterations(1)->Unit(benchmark::kMillisecond);
}

}  // namespace census::bench
