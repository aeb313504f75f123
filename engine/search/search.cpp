#include <census/search/search.hpp>

#include <census/search/ordered.hpp>
#include <census/search/scheduler.hpp>
#include <census/search/units.hpp>

#include <sstream>

namespace census::detail {
namespace {

Answer count(const Tree& tree, const Job& job, const Runtime& runtime) {
  // Nothing of a plain run is stored or shared out, so one unit serves.
  const Round round = run_round(tree, plan_units(tree, 1), runtime);
  Tally total;
  for (const auto& [unit, tally] : round.tallies) total += tally;
  if (!round.open.empty()) throw Stopped(runtime.stop_reason(), total.count.value());

  Answer answer{.quantities = {{"count", total.count.value()}}, .nodes = total.nodes};
  if (job.digest) answer.digest = total.digest;
  for (const auto& [statistic, part] : total.by) {
    if (!part.at_most(0)) answer.by[statistic] = part.value();
  }
  return answer;
}

Answer first_solution(const Tree& tree, const Runtime& runtime) {
  Answer answer;
  const auto read = [&](std::string_view line) {
    Solution& solution = answer.solution.emplace();
    std::istringstream pairs{std::string(line)};
    char comma = 0;
    for (Pair pair; pairs >> pair.first >> comma >> pair.second;) solution.push_back(pair);
  };
  Listing listing(ListFormat::text, Shape::pairs, read, 1);
  list_in_order(tree, runtime, listing);
  return answer;
}

}  // namespace

Method search_method(const TreeMaker& make) {
  return {
      .name = "search",
      .evaluate = [make](
                      const Job& job,
                      const Runtime& runtime) { return count(*make(job, runtime), job, runtime); },
      .solve = [make](
                   const Job& job,
                   const Runtime& runtime) { return first_solution(*make(job, runtime), runtime); },
      .list = [make](const Job& job, const Runtime& runtime,
                     Listing& listing) { list_in_order(*make(job, runtime), runtime, listing); },
      .digests = true,
  };
}

}  // namespace census::detail
