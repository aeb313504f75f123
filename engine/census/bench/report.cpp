#include <census/bench/report.hpp>

#include <census/base/error.hpp>
#include <census/base/version.hpp>
#include <census/io/json.hpp>
#include <census/platform/hardware.hpp>
#include <census/text/parse.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

#ifdef __clang__
constexpr const char* kCompiler = __VERSION__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

std::string rate_text(double rate, const std::string& unit) {
  constexpr std::array kPrefixes{"", "k ", "M ", "G ", "T "};
  std::size_t prefix = 0;
  for (; rate >= 999.5 && prefix + 1 < kPrefixes.size(); ++prefix) rate /= 1000;
  return fmt::format("{:.3g} {}{}/s", rate, kPrefixes[prefix], unit);
}

std::string aligned(const BenchReport::Table& table) {
  std::vector<std::size_t> widths(table.at(0).size());
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i)
      text += fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
    text.resize(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

/// A fiftieth of the machine would show in a score, but an idle system takes a little too.
bool was_disturbed(const Measurements& measured) {
  const auto processors = static_cast<double>(Hardware::get().hardware_threads.size());
  return measured.other_load > std::max(0.1, processors / 50);
}

Json point_json(const Measurement& measurement, const Point& point,
                const std::optional<Change>& change) {
  Json json = Json::object();
  json.set("threads", point.threads)
      .set("runs", point.times.size())
      .set("seconds", Json::real(point.seconds()))
      .set("rate", Json::real(measurement.rate(point)))
      .set("spread", Json::real(point.spread()))
      .set("speedup", Json::real(measurement.speedup(point)))
      .set("efficiency", Json::real(measurement.efficiency(point)))
      .set("too_short", point.is_too_short());
  if (change) {
    json.set("change", Json::object()
                           .set("ratio", Json::real(change->ratio))
                           .set("noise", Json::real(change->noise))
                           .set("verdict", change->verdict()));
  }
  return json;
}

}  // namespace

std::vector<std::string> BenchReport::setting() const {
  const Hardware& hardware = Hardware::get();
  return {fmt::format("suite {} version {}, size {}; every answer was right", printable(suite.name),
                      printable(suite.version), suite.size),
          fmt::format("processor {}, vectors {}", hardware.processor, name_of(simd)),
          fmt::format("sockets {}, NUMA nodes {}, cores {}, threads a core {}; {}pinned",
                      hardware.sockets, hardware.numa_nodes, hardware.cores,
                      hardware.threads_per_core, plan.pinned ? "" : "not "),
          fmt::format("census {}, built with {}", version(), kCompiler)};
}

BenchReport::Table BenchReport::points() const {
  Table table{
      {"workload", "threads", "runs", "seconds", "rate", "spread", "speed-up", "efficiency", ""}};
  for (const Measurement& measurement : measured.workloads) {
    for (const Point& point : measurement.points) {
      std::vector<std::string> remarks;
      if (const auto change = earlier ? earlier->change(measurement, point) : std::nullopt) {
        remarks.push_back(fmt::format("{:+.1f}%: {} (noise {:+.0f}% to {:+.0f}%)",
                                      100 * (change->ratio - 1), change->verdict(),
                                      100 / (1 + change->noise) - 100, 100 * change->noise));
      }
      if (point.is_too_short()) remarks.emplace_back("too short to trust");
      table.push_back({measurement.workload->id(), std::to_string(point.threads),
                       std::to_string(point.times.size()), fmt::format("{:.3f}", point.seconds()),
                       rate_text(measurement.rate(point), measurement.workload->unit),
                       point.times.size() > 1 ? fmt::format("{:.1f}%", 100 * point.spread()) : "-",
                       fmt::format("{:.2f}", measurement.speedup(point)),
                       fmt::format("{:.0f}%", 100 * measurement.efficiency(point)),
                       join(remarks, "; ")});
    }
  }
  return table;
}

BenchReport::Table BenchReport::scaling() const {
  Table table{{"workload", "stresses", "memory", "limited by"}};
  for (const unsigned threads : plan.threads)
    table[0].push_back(fmt::format("speed-up on {}", threads));
  for (const Measurement& measurement : measured.workloads) {
    table.push_back({measurement.workload->id(), measurement.workload->stresses,
                     size_text(measurement.peak_bytes),
                     measurement.is_memory_bound() ? "memory" : "processor"});
    for (const Point& point : measurement.points)
      table.back().push_back(fmt::format("{:.2f}", measurement.speedup(point)));
  }
  return table;
}

BenchReport::Table BenchReport::projections() const {
  Table table{{"workload", "work", "longest chain", "projected limit of speed-up"}};
  for (const unsigned cores : Projection::kCores)
    table[0].push_back(fmt::format("replayed on {}", cores));
  for (const Measurement& measurement : measured.workloads) {
    const std::optional<Projection>& projection = measurement.projection;
    if (!projection) return {};
    table.push_back({measurement.workload->id(), duration_text(Seconds(projection->work_seconds)),
                     fmt::format("{:.1f} ms", 1000 * projection->chain_seconds),
                     fmt::format("{:.0f}", projection->parallelism())});
    for (const double speedup : projection->speedups)
      table.back().push_back(fmt::format("{:.0f}", speedup));
  }
  return table;
}

std::vector<std::string> BenchReport::conclusions() const {
  std::vector<std::string> lines(plan.threads.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    lines[i] = fmt::format("score on {} thread{}: {:.1f}", plan.threads[i],
                           plan.threads[i] == 1 ? "" : "s", measured.score(i));
  }
  if (earlier && earlier->version() != suite.version) {
    lines.push_back(
        fmt::format("the earlier run used version {} of the suite, so only the workloads that both "
                    "versions have are compared",
                    printable(earlier->version())));
  }
  if (was_disturbed(measured)) {
    lines.push_back(
        fmt::format("warning: other processes kept {:.2f} processors busy during the runs, so "
                    "these figures may be too low",
                    measured.other_load));
  }
  return lines;
}

std::string BenchReport::text() const {
  const Table projected = projections();
  return join(setting(), "\n") + "\n\n" + aligned(points()) + '\n' + aligned(scaling()) +
         (projected.empty()
              ? ""
              : "\nprojected from a run on one thread, and not measured:\n" + aligned(projected)) +
         '\n' + join(conclusions(), "\n") + '\n';
}

std::string BenchReport::json() const {
  Json workloads = Json::array();
  for (const Measurement& measurement : measured.workloads) {
    const Workload& workload = *measurement.workload;
    Json all = Json::array();
    for (const Point& point : measurement.points)
      all.push(point_json(measurement, point,
                          earlier ? earlier->change(measurement, point) : std::nullopt));
    Json json = Json::object();
    json.set("id", workload.id())
        .set("family", workload.subject.claim.family->name)
        .set("definition", workload.definition())
        .set("stresses", workload.stresses)
        .set("unit", workload.unit)
        .set("work", Json::real(measurement.work))
        .set("nodes", Json::result(measurement.nodes))
        .set("peak_bytes", measurement.peak_bytes)
        .set("memory_bound", measurement.is_memory_bound());
    if (const std::optional<Projection>& projection = measurement.projection) {
      Json replays = Json::array();
      for (std::size_t i = 0; i < Projection::kCores.size(); ++i) {
        replays.push(Json::object()
                         .set("cores", Projection::kCores.at(i))
                         .set("speedup", Json::real(projection->speedups.at(i))));
      }
      json.set("work_seconds", Json::real(projection->work_seconds))
          .set("chain_seconds", Json::real(projection->chain_seconds))
          .set("parallelism", Json::real(projection->parallelism()))
          .set("replays", replays);
    }
    workloads.push(json.set("points", all));
  }
  const Hardware& hardware = Hardware::get();
  Json scores = Json::array();
  for (std::size_t i = 0; i < plan.threads.size(); ++i)
    scores.push(
        Json::object().set("threads", plan.threads[i]).set("score", Json::real(measured.score(i))));
  Json machine = Json::object();
  machine.set("processor", hardware.processor)
      .set("sockets", hardware.sockets)
      .set("numa_nodes", hardware.numa_nodes)
      .set("cores", hardware.cores)
      .set("threads_per_core", hardware.threads_per_core)
      .set("cache_bytes", Value::List(hardware.cache_bytes.begin(), hardware.cache_bytes.end()))
      .set("simd", std::string(name_of(simd)))
      .set("compiler", kCompiler);
  return Json::object()
      .set("format", kJsonFormat)
      .set("version", std::string(version()))
      .set("suite", suite.name)
      .set("suite_version", suite.version)
      .set("size", suite.size)
      .set("pinned", plan.pinned)
      .set("machine", machine)
      .set("workloads", workloads)
      .set("scores", scores)
      .set("other_load", Json::real(measured.other_load))
      .set("disturbed", was_disturbed(measured))
      .line();
}

}  // namespace census::detail
