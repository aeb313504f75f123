#include <census/api/count.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/text/words.hpp>

#include <cmath>

namespace census::detail {
namespace {

/// A line of figures, each written by `spell`.
std::string figures(std::string_view name, const Interval& interval, const auto& spell,
                    std::string_view unit = "") {
  if (std::isinf(interval.high))
    return fmt::format("{:<10} at least {}{}\n", name, spell(interval.low), unit);
  return fmt::format("{:<10} about {} ({} to {}){}\n", name, spell(interval.mid),
                     spell(interval.low), spell(interval.high), unit);
}

std::string estimate_text(const api::Estimate& found) {
  const auto number = [](double value) { return fmt::format("{:.3g}", value); };
  const auto size = [](double bytes) {
    return bytes < 0x1p60 ? size_text(static_cast<std::uint64_t>(bytes))
                          : fmt::format("{:.3g} bytes", bytes);
  };
  const std::optional<WidestLayer>& widest = found.widest_layer;
  std::string text = figures(widest ? "states" : "nodes", found.nodes, number);
  if (widest) {
    text += figures("widest", widest->states, number, " states in one layer");
    text += figures("memory", widest->bytes, size, " for that layer");
    if (!std::isinf(found.count.high)) text += figures("solutions", found.count, number);
  } else {
    text += found.count.mid > 0 ? figures("solutions", found.count, number)
                                : "solutions  none met; there may be some all the same\n";
  }
  return text + figures(
                    "time", found.seconds, [](double time) { return duration_text(Seconds(time)); },
                    fmt::format(" on {} thread{}", found.threads, found.threads > 1 ? "s" : ""));
}

ExitCode estimate_job(const Invocation& call) {
  Session session(call);
  session.write([&] {
    const api::Estimate found = api::estimate(session.request(), call.seed().value_or(0));
    session.output().write(call.has("json") ? found.json() : estimate_text(found));
    if (!found.is_complete)
      throw Stopped(session.cancellation().reason() +
                    ", so the estimate rests on fewer probes than usual");
  });
  return ExitCode::done;
}

}  // namespace

Verb estimate_verb() {
  return {.name = "estimate",
          .summary = "Estimate how large a search is, and how long it will take.",
          .options = with_run_options({"digest", "by", "up-to", "seed"}),
          .applies =
              [](const Family& family) {
                return family.method_with(&Method::is<TreeMethod>) != nullptr ||
                       family.method_with(&Method::is<LayeredMethod>) != nullptr;
              },
          .why_not = "it has neither a tree search for random probes to go down, nor a dp",
          .run = estimate_job};
}

}  // namespace census::detail
