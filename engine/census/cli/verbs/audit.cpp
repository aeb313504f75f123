#include <census/cli/each_file.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/io/json.hpp>
#include <census/jobs/audit.hpp>
#include <census/text/parse.hpp>

#include <random>

namespace census::detail {
namespace {

std::uint64_t units_wanted(const Invocation& call) {
  constexpr std::uint64_t kAll = 1'000'000'000;
  if (!call.has("units")) return 32;
  return call.text("units") == "all"
             ? kAll
             : parse_integer(call.text("units"), "--units, unless it is all,", 1, kAll).get_ui();
}

std::string subtotal_text(const Tally& tally) {
  return fmt::format("{} (digest {}, {} nodes)", tally.count.value(), digest_text(tally.digest),
                     tally.nodes);
}

ExitCode audit_files(const Invocation& call) {
  Session session(call);
  const Runtime runtime(session.run_options().resources);
  const std::uint64_t seed = call.seed().value_or(std::random_device()());
  const std::uint64_t units = units_wanted(call);
  bool is_sound = true;
  std::string text;
  Json files = Json::array();
  const ExitCode code = for_each_file(call, files, [&](const std::string& path) {
    const Contents contents = read_checkpoint(path, runtime, true);
    const Audit result = audit(contents, *call.families, units, seed, runtime);
    if (result.recomputed == 0 && contents.is_intact)
      throw UsageError("{} has no finished unit of a tree search to audit", path);
    is_sound &= contents.is_intact && result.faults.empty();
    text += fmt::format("{}: recomputed {} of {} finished units (--seed {}); {} differ{}\n", path,
                        result.recomputed, result.finished_units, seed, result.faults.size(),
                        contents.is_intact ? "" : "; the file fails its checksums");
    Json faults = Json::array();
    for (const Audit::Fault& fault : result.faults) {
      text += fmt::format("  unit {} of {}, from host {} with version {}: stored {}, found {}\n",
                          fault.unit, fault.job, fault.stored.hosts, fault.stored.version,
                          subtotal_text(fault.stored.tally), subtotal_text(fault.found));
      faults.push(Json::object()
                      .set("job", fault.job)
                      .set("unit", fault.unit)
                      .set("host", fault.stored.hosts)
                      .set("stored", Json::result(fault.stored.tally.count.value()))
                      .set("found", Json::result(fault.found.count.value())));
    }
    files.push(Json::object()
                   .set("path", path)
                   .set("intact", contents.is_intact)
                   .set("finished_units", result.finished_units)
                   .set("recomputed", result.recomputed)
                   .set("differing", faults));
  });
  Json json = Json::object();
  json.set("format", kJsonFormat).set("seed", seed).set("files", files);
  session.write([&] { session.output().offer(call.has("json") ? json.line() : text); });
  return is_sound ? code : ExitCode::disagreement;
}

}  // namespace

Verb audit_verb() {
  return {.name = "audit",
          .summary = "Recompute part of a checkpoint, to detect a faulty machine or file.",
          .subject = Verb::Subject::paths,
          .options = {"units", "seed", "json", "output", "threads", "simd", "time-limit", "memory"},
          .run = audit_files};
}

}  // namespace census::detail
