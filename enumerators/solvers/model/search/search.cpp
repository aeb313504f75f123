#include <enumerators/solvers/model/search/search.hpp>

#include <census/problem/driver.hpp>
#include <census/runtime/context.hpp>
#include <census/search/search.hpp>
#include <census/search/tree_execution.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/search/searcher.hpp>

namespace census::detail::csp {
namespace {

/// The units of Propagation::work in a node's worth, as a runtime is charged.
constexpr double kWorkPerNode = 10;

class NetworkSearch {
 public:
  NetworkSearch(std::unique_ptr<Program> program, const Strategy& strategy, Count weight,
                const Runtime& runtime)
      : program_(std::move(program)),
        branching_(*program_, strategy, runtime),
        effort_(strategy.effort),
        weight_(std::move(weight)),
        runtime_(runtime) {}

  [[nodiscard]] Searcher worker() const {
    return {*program_, branching_, effort_, weight_, runtime_};
  }

 private:
  std::unique_ptr<Program> program_;
  Branching branching_;
  Effort effort_;
  Count weight_;
  Runtime runtime_;
};

/// The walk charges a node's worth for each node, and these nodes may cost far more.
void charge_ahead(double work, const Runtime& runtime) {
  runtime.charge(std::min(work / kWorkPerNode, 1e15));
}

std::unique_ptr<Tree> tree_of_part(const SearchPlan::Part& part, const Integer& weight,
                                   const Job& job, const Runtime& runtime) {
  return tree_of(NetworkSearch(std::make_unique<Program>(part.network, runtime),
                               part.survey.strategy, Count(weight), runtime),
                 job, runtime);
}

Integer count_of_part(const SearchPlan::Part& part, const Job& job, const Runtime& runtime) {
  if (part.network->constraints.empty() && part.network->solution.size() == 1)
    return part.network->domains[part.network->solution[0]].size();
  std::shared_ptr<const Tree> tree = tree_of_part(part, 1, job, runtime);
  if (Tally all; tree->tally({}, {.nodes = 10'000}, all).empty()) return all.count.value();
  try {
    return drive(*tree_execution(std::move(tree), job, runtime), runtime)
        .quantities.at("count")
        .as<Integer>();
  } catch (const Stopped& stop) {
    throw Stopped(stop.what());  // Its subtotal is no part of the job's.
  }
}

}  // namespace

SearchPlan::SearchPlan(const Network& network, const Runtime& runtime, double rival)
    : memory(runtime, "the components of the model", 2 * network.bytes()) {
  for (Network& component : components_of(network)) {
    runtime.check();
    Part& part = parts.emplace_back(Part{std::make_shared<Network>(std::move(component))});
    part.survey = survey(Program(part.network, runtime), runtime, rival);
    work += part.survey.work;
  }
  std::ranges::stable_sort(parts, {}, [](const Part& part) {
    return std::pair(part.network->statistic.has_value(), part.survey.work);
  });
}

std::unique_ptr<Tree> counting_tree(const SearchPlan& plan, const Job& job,
                                    const Runtime& runtime) {
  charge_ahead(plan.work, runtime);
  Job whole = job;
  whole.by.clear();
  Integer weight = 1;
  for (std::size_t i = 0; i + 1 < plan.parts.size() && weight != 0; ++i) {
    runtime.check();
    weight *= count_of_part(plan.parts[i], whole, runtime);
  }
  if (weight != 0) return tree_of_part(plan.parts.back(), weight, job, runtime);
  return tree_of_part({std::make_shared<Network>(Network{.domains = {{0, 0}}, .statistic = 0})}, 0,
                      job, runtime);
}

std::unique_ptr<Tree> solution_tree(const NetworkPtr& network, const Job& job,
                                    const Runtime& runtime) {
  auto program = std::make_unique<Program>(network, runtime);
  Survey chosen{};
  if (job.goal == Question::Goal::evaluate || job.goal == Question::Goal::sample)
    chosen = survey(*program, runtime);
  charge_ahead(chosen.work, runtime);
  return tree_of(NetworkSearch(std::move(program), chosen.strategy, 1, runtime), job, runtime);
}

}  // namespace census::detail::csp
