#include <enumerators/solvers/model/search/searcher.hpp>

#include <census/base/random.hpp>

#include <cmath>

namespace census::detail::csp {
namespace {

constexpr double kUnaffordable = std::numeric_limits<double>::infinity();

/// Estimates the work of a tree by Grassberger's pruned and enriched sampling (1997). As in Knuth's
/// method, a node stands for those that were passed over. But it takes more branches the more it
/// stands for, so each depth gets about one sample a tour even in a lopsided tree.
class TreeSampler {
 public:
  TreeSampler(Searcher& searcher, const Runtime& runtime) : searcher_(searcher), pacer_(runtime) {}

  /// Goes from the root and back. The estimate is infinite once the work has passed `most_work`.
  double estimate_after_tour(double most_work) {
    ++tours_;
    for (enter(1); !path_.empty();) {
      Level& level = path_.back();
      if (level.next >= searcher_.branches()) {
        path_.pop_back();
        if (!path_.empty()) searcher_.backtrack();
        continue;
      }
      const std::uint64_t before = searcher_.work();
      const bool is_node = searcher_.descend(static_cast<int>(level.next));
      level.next += level.stride;
      pacer_.step((searcher_.work() - before) / 8);
      // A fused product rounds alike on every processor.
      total_ = std::fma(level.weight, static_cast<double>(searcher_.work() - before), total_);
      if (total_ > 1e300 || static_cast<double>(searcher_.work()) > most_work) return kUnaffordable;
      if (is_node) enter(level.weight);
    }
    return total_ / tours_;
  }

 private:
  /// Branches are taken at even strides from a random start, and each has this weight.
  struct Level {
    double weight;
    double stride;
    double next;
  };

  void enter(double weight) {
    if (searcher_.is_bulk()) return path_.push_back({0, 0, kUnaffordable});
    if (branches_.size() == path_.size()) branches_.push_back(0);
    double& all = branches_[path_.size()];
    all = std::fma(weight, searcher_.branches(), all);
    const double stride = std::max(all / tours_ / weight, 1.0);
    const auto chance = static_cast<double>(random_.below(1 << 20)) / (1 << 20);
    path_.push_back({weight * stride, stride, chance * stride});
  }

  Searcher& searcher_;
  Pacer pacer_;
  Random random_{0};
  std::vector<Level> path_;
  std::vector<double> branches_;  // Estimated for each depth, and added up over the tours.
  double tours_ = 0;
  double total_ = 0;
};

/// Samples until a small share of the lesser of its own estimate and `rival` is spent.
double estimated_work(const Program& program, const Strategy& strategy, double rival,
                      const Runtime& runtime) {
  const Branching branching(program, strategy, runtime);
  const Count weight = 1;
  Searcher searcher(program, branching, strategy.effort, weight, runtime);
  TreeSampler sampler(searcher, runtime);
  for (int tours = 1;; ++tours) {
    const double estimate = sampler.estimate_after_tour(tuning::kHopelessSurveyWork);
    const auto spent = static_cast<double>(searcher.work());
    const double wanted = std::max(tuning::kSurveyShare * std::min(estimate, rival),
                                   std::min(estimate, tuning::kLeastSurveyWork));
    if (estimate == kUnaffordable || spent > tuning::kMostSurveyWork ||
        (tours >= tuning::kFewestTours && spent >= wanted))
      return estimate;
  }
}

}  // namespace

Survey survey(const Program& program, const Runtime& runtime, double rival) {
  Survey best{.strategy = {.has_tail = program.network->constraints.empty()}};
  best.work = estimated_work(program, best.strategy, rival, runtime);
  const auto consider = [&](const auto& change) {
    if (std::min(best.work, rival) < tuning::kNotWorthTuning || best.work == kUnaffordable) return;
    Strategy other = best.strategy;
    change(other);
    const double work = estimated_work(program, other, std::min(best.work, rival), runtime);
    if (work < tuning::kClearGain * best.work) best = {other, work};
  };
  using enum Strategy::Order;
  consider([](Strategy& s) { s.has_tail = true; });
  if (best.work > tuning::kMostGain * rival) rival = 0;  // No order could make up so much.
  for (const auto order : {declared, first_fail, any_first_fail, closing, closing_first_fail})
    consider([&](Strategy& s) { s.order = order; });
  if (!program.pigeonholes.empty()) {
    consider([](Strategy& s) { s.effort = {false, false}; });
    consider([](Strategy& s) { s.effort = {true, false}; });
  }
  consider([](Strategy& s) { s.effort = {false, true}; });
  if (best.work < tuning::kHopelessWork) return best;
  const Strategy for_hubs{.has_tail = true, .spares_hubs = true};
  if (const double work = estimated_work(program, for_hubs, rival, runtime);
      work < tuning::kHopelessWork / 1e6)
    best = {for_hubs, work};
  return best;
}

}  // namespace census::detail::csp
