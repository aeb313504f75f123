#include <enumerators/solvers/model/optimum.hpp>

#include <census/layers/merged_layers.hpp>
#include <enumerators/solvers/model/components/method.hpp>
#include <enumerators/solvers/model/counter.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/network/presolve.hpp>
#include <enumerators/solvers/model/search/searcher.hpp>

namespace census::detail::csp {
namespace {

/// Looks for ever better values of a network's statistic.
class Optimiser {
 public:
  Optimiser(bool maximises, const Runtime& runtime) : maximises_(maximises), runtime_(runtime) {}

  /// Each round starts again with what is known, and has more work than all before it together.
  Optimum optimum(Network network) {
    for (double work = tuning::kFirstRoundOfOptimising;; work *= tuning::kGrowthOfRounds) {
      const Program program(std::make_shared<Network>(network), runtime_);
      // The model's own strategy is kept for finding solutions, unless another would soon end.
      const Survey other = best_ ? survey(program, runtime_, work) : Survey();
      const bool would_end = other.work < tuning::kGrowthOfRounds * work;
      if (branch_and_bound(program, would_end ? other.strategy : Strategy(), work)) return {best_};
      bisect(program, work);
      network.add_sum({1}, {network.statistic.value()}, Domain(better()));
      network = presolve(std::move(network), runtime_);
      if (count_by_value(network, work * tuning::kGrowthOfRounds)) return {best_, true};
    }
  }

 private:
  /// The values that are better than the best so far by at least this gain.
  [[nodiscard]] Bounds better(Int gain = 1) const {
    return {best_ && maximises_ ? *best_ + gain : -kLargest,
            best_ && !maximises_ ? *best_ - gain : kLargest};
  }

  /// Where the objective has many values, small gains would take too long.
  void bisect(const Program& program, double work) {
    constexpr double kMostProbes = 64;
    if (!best_) return;
    const Domain& all = program.network->domains[program.network->statistic.value()];
    for (Int gap = maximises_ ? all.most() - *best_ : *best_ - all.least(); gap > 1; gap /= 2)
      branch_and_bound(program, {}, work / kMostProbes, gap / 2);
  }

  /// Whether it has seen, within this work, all of the tree that could bring this gain.
  bool branch_and_bound(const Program& program, const Strategy& strategy, double work,
                        Int gain = 1) {
    const Branching branching(program, strategy, runtime_);
    const Count once(1);
    Searcher searcher(program, branching, strategy.effort, once, runtime_);
    const Var objective = program.network->statistic.value();
    Pacer pacer(runtime_);
    for (std::vector<int> tried{0}; !tried.empty();) {
      const std::uint64_t before = searcher.work();
      if (static_cast<double>(before) > work) return false;
      if (searcher.solved() && better().contains(searcher.statistic()))
        best_ = searcher.statistic();
      const auto [least, most] = better(gain);
      if (tried.back() == searcher.branches() || least > most) {
        tried.pop_back();
        if (!tried.empty()) searcher.backtrack();
      } else if (searcher.descend_within(tried.back()++, objective, static_cast<Int>(least),
                                         static_cast<Int>(most))) {
        tried.push_back(0);
      }
      pacer.step(1 + (searcher.work() - before) / 8);
    }
    return true;
  }

  /// Whether the best of the better solutions has been found by counting. `components` is tried for
  /// a share of this work, and `dp` if it looks no slower than all of it.
  bool count_by_value(const Network& network, double work) {
    const NetworkCounter counter(network, runtime_);
    const auto succeeds = [&](double share, const std::function<bool(const Runtime&)>& finds) {
      try {
        return finds(runtime_.with_budget(static_cast<std::uint64_t>(share * work)));
      } catch (const OutOfReach&) {
      } catch (const OverBudget&) {
      } catch (const OutOfMemory&) {
      }
      return false;
    };
    const auto by_components = [&](const Runtime& limited) {
      if (!determined_variables(counter.network())[counter.network().statistic.value()])
        return false;
      if (const auto found = components::optimum(counter.network(), maximises_, limited))
        best_ = found;
      return true;
    };
    // The forecast may be far too low, so the count has a limit too.
    const auto by_dp = [&](const Runtime& limited) {
      if (!counter.can_merge()) return false;
      const Plan plan =
          counter.plan_dp(work, runtime_.with_budget(static_cast<std::uint64_t>(work / 100)));
      if (plan.nanoseconds > work) return false;
      const Answer all = MergedLayers(*counter.layers(plan, limited), limited).count(true);
      if (!all.by.empty()) best_ = maximises_ ? all.by.rbegin()->first : all.by.begin()->first;
      return true;
    };
    return succeeds(0.02, by_components) || succeeds(1, by_dp);
  }

  bool maximises_;
  const Runtime& runtime_;
  std::optional<Int> best_;
};

}  // namespace

Optimum optimum_of(const FlatModel& model, const Runtime& runtime) {
  const Objective objective = model.objective.value();
  const Runtime apart = runtime.with_scope(nullptr);
  const Reservation memory(runtime, "finding the optimum", 3 * model.network.bytes());
  const auto within = [&](Bounds values) {
    Network network = model.network;
    network.statistic = objective.var;
    network.add_sum({1}, {objective.var}, Domain(values));
    // Where the counted variables leave the objective open, its best value is tried first.
    network.annotation.push_back({network.solution, Phase::Choice::first_fail});
    network.annotation.push_back({.vars = {objective.var}, .descends = objective.maximises});
    return Optimiser(objective.maximises, apart)
        .optimum(presolve(
            std::move(network), [&](Var var) { return model.name_of(var); }, apart));
  };
  try {
    return within({});
  } catch (const UsageError&) {
    // An objective needs no bound on its bad side, if some solution is better than a large number.
    constexpr Wide kLarge = Wide{1} << 31;
    const Optimum found =
        within(objective.maximises ? Bounds{-kLarge, kInfinity} : Bounds{-kInfinity, kLarge});
    if (!found.value) throw;
    return found;
  }
}

}  // namespace census::detail::csp
