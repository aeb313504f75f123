// The family `model` behind the command line and the output that MiniZinc expects of a solver.

#include <census/api/api.hpp>
#include <census/cli/messages.hpp>
#include <census/cli/run.hpp>
#include <census/cli/signals.hpp>
#include <census/enumerators/registry.hpp>
#include <census/io/output.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace census::detail {
namespace {

struct SolverFlags {
  std::string file;
  bool wants_all = false;
  bool wants_count = false;
  bool wants_statistics = false;
  bool is_from_minizinc = false;
  std::uint64_t limit = 0;
  unsigned threads = 0;
  double milliseconds = 0;
};

void declare_flags(CLI::App& app, SolverFlags& flags) {
  app.add_option("file", flags.file, "The FlatZinc file.")->required();
  app.add_flag("-a", flags.wants_all, "Print every solution, and not only the first.");
  app.add_option("-n", flags.limit, "Print at most this many solutions.");
  app.add_flag("--count", flags.wants_count, "Print the number of solutions instead.");
  app.add_option("-p", flags.threads, "Use this many threads. The default is one for each core.")
      ->check(CLI::Range(0U, Resources::kMostThreads));
  app.add_option("-t", flags.milliseconds, "Stop after this many milliseconds.");
  app.add_flag("-s", flags.wants_statistics, "Print statistics at the end.");
  app.add_flag("-f")->description("Allow a free search. This changes nothing.");
  app.add_option("-r")->description("Set a random seed. This changes nothing.");
  app.add_flag("--from-minizinc", flags.is_from_minizinc)->group("");
}

std::string statistic_line(std::string_view name, const auto& value) {
  return fmt::format("%%%mzn-stat: {}={}\n", name, value);
}

void run_solver(const SolverFlags& flags) {
  const StopSignals signals;
  const Clock::time_point start = Clock::now();
  const Family& family = built_in_families().at("model");
  api::Request request{family};
  Resources& resources = request.run.resources = {.cancellation = signals.token()};
  if (!flags.is_from_minizinc) resources.on_message = tell;
  if (flags.threads > 0) resources.threads = flags.threads;
  if (flags.milliseconds > 0)
    resources.cancellation = signals.token().child(Seconds(flags.milliseconds / 1000));
  // MiniZinc tells solutions apart by the variables that it marks for output.
  request.options = {{"file", flags.file}, {"over", "output"}};

  Output output("", CancellationToken());
  std::string statistics;
  Integer found = 0;
  bool is_complete = true;
  try {
    if (flags.wants_count) {
      found = api::count(request).count();
      // MiniZinc passes on statistics, but no other text. In JSON a large number needs its quotes.
      if (!flags.is_from_minizinc) return output.write(fmt::format("{}\n", found));
      statistics = statistic_line("count", '"' + found.get_str() + '"');
    } else {
      const Runtime runtime(resources);
      const Job job(family, family.params({{"file", flags.file}, {"over", "output"}}, runtime),
                    {.goal = Question::Goal::list});
      const std::uint64_t limit = flags.limit > 0   ? flags.limit
                                  : flags.wants_all ? Listing::kUnlimited
                                                    : 1;
      for_each_solution(job, runtime, limit, [&](const Solution& solution) {
        output.write(family.picture(job.params, solution) + "----------\n");
        ++found;
      });
      // For a model with an objective, the line that ends a search says that these are the best.
      is_complete = found < limit || job.params.compiled()->optimum;
    }
  } catch (const Stopped&) {
    if (flags.wants_count && !flags.is_from_minizinc) throw;
    is_complete = false;
  }
  if (flags.wants_statistics)
    statistics += statistic_line("solveTime", Seconds(Clock::now() - start).count());
  if (!statistics.empty()) output.write(statistics + "%%%mzn-stat-end\n");
  if (is_complete) output.write(found > 0 ? "==========\n" : "=====UNSATISFIABLE=====\n");
  if (!is_complete && found == 0) output.write("=====UNKNOWN=====\n");
}

}  // namespace
}  // namespace census::detail

int main(int argc, char** argv) {
  using namespace census;
  return detail::run_program(argc, argv, [&] {
    CLI::App app(
        "Solves a FlatZinc model for MiniZinc. For all else, see: census count model --help");
    detail::SolverFlags flags;
    detail::declare_flags(app, flags);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? ExitCode::done : ExitCode::usage;
    }
    detail::run_solver(flags);
    return ExitCode::done;
  });
}
