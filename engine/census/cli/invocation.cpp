#include <census/cli/invocation.hpp>

#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>

namespace census::detail {

std::string Invocation::text(const std::string& option) const {
  return has(option) ? options.at(option) : "";
}

Resources Invocation::resources() const {
  Resources wanted{.threads = default_threads};
  if (has("threads")) {
    wanted.threads =
        parse_integer(text("threads"), "--threads", 1, Resources::kMostThreads).get_ui();
  }
  if (has("simd")) {
    constexpr Simd kWidths[] = {Simd::avx512, Simd::avx512, Simd::avx2, Simd::scalar};
    wanted.simd =
        kWidths[parse_choice(text("simd"), "--simd", {"auto", "avx512", "avx2", "scalar"})];
  }
  if (has("memory")) wanted.memory = parse_size(text("memory"), "--memory");
  if (has("time-limit")) wanted.time_limit = parse_duration(text("time-limit"), "--time-limit");
  return wanted;
}

Question Invocation::question(Question::Goal goal) const {
  return {.goal = goal,
          .quantity = text("of"),
          .method = text("method"),
          .by = text("by"),
          .up_to = text("up-to"),
          .digest = has("digest"),
          .check = has("check") ? std::optional(text("check")) : std::nullopt};
}

MethodChoice Invocation::choice() const {
  MethodChoice wanted;
  if (has("effort"))
    wanted.effort = parse_integer(text("effort"), "--effort", 0, power(10, 15)).get_ui();
  if (!has("method") || text("method").find(',') == std::string::npos) return wanted;
  for (const std::string_view name : split(options.at("method"), ','))
    wanted.methods.emplace_back(name);
  return wanted;
}

std::optional<std::uint64_t> Invocation::seed() const {
  if (!has("seed")) return {};
  return parse_integer(text("seed"), "--seed", 0, power(2, 64) - 1).get_ui();
}

Params Invocation::params(const Runtime& runtime) const {
  const Grid grid = make_grid(*family, settings, runtime);
  if (!grid.axes.empty())
    throw UsageError("{} takes one value for --{}; a range needs the verb table", verb->name,
                     grid.axes[0].name);
  Params values = grid.params({});
  warn_of(*family, values);
  return values;
}

std::size_t Invocation::format(const std::vector<std::string>& formats) const {
  if (has("json") && has("format") && text("format") != "jsonl") {
    throw UsageError("--json means --format jsonl, and cannot go with --format {}", text("format"));
  }
  if (!has("json") && !has("format")) return 0;
  return parse_choice(has("json") ? "jsonl" : text("format"), "--format for " + verb->name,
                      formats);
}

}  // namespace census::detail
