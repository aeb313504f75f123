#include <census/bench/comparison.hpp>

#include <census/base/error.hpp>
#include <census/io/json.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

/// A few runs close together show less than a machine varies between days.
constexpr double kLeastNoise = 0.05;

/// Half the spread, or more where the runs were too few or too short to show it.
double uncertainty(double spread, double runs, double seconds) {
  return std::max(spread / 2, runs < 3 ? 0.25 : seconds < Point::kShortestTrusted ? 0.1 : 0);
}

}  // namespace

EarlierRun::EarlierRun(std::string_view text, const std::string& path, const Suite& suite,
                       const Plan& plan) {
  const Json run = Json::parse(text, path);
  const auto require = [](std::string_view what, const std::string& then, const std::string& now) {
    if (then != now)
      throw UsageError("its {} is {}, and this run's is {}", what, quote(then), quote(now));
  };
  at_place(
      [&] { return "cannot compare with " + path; },
      [&] {
        require("format", fmt::format("{}", run.number("format")), std::to_string(kJsonFormat));
        require("suite", run.text("suite"), suite.name);
        version_ = run.text("suite_version");
        require("size", run.text("size"), suite.size);
        for (const Json& workload : run.items("workloads")) {
          const std::string id = workload.text("id");
          const auto same = std::find_if(suite.workloads.begin(), suite.workloads.end(),
                                         [&](const Workload& each) { return each.id() == id; });
          if (same == suite.workloads.end()) continue;
          // Only a new version may give a name to other work.
          if (version_ != suite.version && workload.text("definition") != same->definition())
            continue;
          require("definition of " + quote(id), workload.text("definition"), same->definition());
          for (const Json& point : workload.items("points")) {
            const double threads = point.number("threads");
            if (!(point.number("rate") > 0) ||
                std::count(plan.threads.begin(), plan.threads.end(), threads) == 0)
              continue;
            points_[{id, threads}] = {
                point.number("rate"),
                uncertainty(point.number("spread"), point.number("runs"), point.number("seconds"))};
          }
        }
        if (points_.empty())
          throw UsageError(
              "it has no workload that this run also measures on the same number of threads");
      });
}

std::optional<Change> EarlierRun::change(const Measurement& measurement, const Point& point) const {
  const auto found = points_.find({measurement.workload->id(), point.threads});
  if (found == points_.end()) return {};
  const double now =
      uncertainty(point.spread(), static_cast<double>(point.times.size()), point.seconds());
  return Change{measurement.rate(point) / found->second.rate,
                kLeastNoise + found->second.uncertainty + now};
}

}  // namespace census::detail
