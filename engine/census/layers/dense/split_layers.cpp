// Split layers as a dense problem, and the choice of them. A sweep has the plan of its last size as
// a trunk. Each smaller size branches off where its rules first differ, which is near its end.

#include <census/layers/dense/split_layers.hpp>

#include <census/layers/dense/split_plan.hpp>
#include <census/platform/hardware.hpp>
#include <census/runtime/context.hpp>

#include <cmath>

namespace census::detail {
namespace {

// In nanoseconds.
constexpr double kTimePerHashedState = 20;
constexpr double kTimePerHashedBit = 0.05;  // Of the count.

/// Hashed layers do as many in a moment.
constexpr double kFewStates = 1 << 22;
/// The plan is given up once it has taken this many nodes' worth, and two more for each state.
constexpr double kWorkOfTrial = 1.5e6;
/// Or once it holds this many bytes, and more than hashed layers would.
constexpr double kBytesOfTrial = 64 << 20;
constexpr double kBytesPerHashedState = 40;

/// For narrower layers a transfer matrix is quicker. The plans of more sizes would take too long.
constexpr double kNarrowestSweep = 1 << 13;
constexpr std::uint64_t kLongestSweep = 2000;

class SplitLayers final : public DenseProblem {
 public:
  struct Branch {
    std::uint64_t fork;  ///< The stage of the trunk before which it starts.
    SplitPlan plan;
  };

  explicit SplitLayers(const Runtime& runtime)
      : memory(runtime, "the plan of the dense layers"), simd_(runtime.simd()) {}

  /// The layers of a branch lie behind those of the trunk.
  [[nodiscard]] Layout layout() const override {
    Layout made{trunk.words, 0, {}, trunk.additions, trunk.encoding};
    const auto add_goal = [&](std::uint64_t stages, const SplitPlan& plan) {
      made.goals.push_back({stages, static_cast<std::uint64_t>(plan.most_bits) + 2});
    };
    for (const auto& [fork, plan] : branches) {
      add_goal(fork, plan);
      made.words = std::max(made.words, trunk.words + plan.words);
      made.additions = std::max(made.additions, trunk.additions + plan.additions);
      made.encoding = mix(made.encoding + fork) ^ plan.encoding;
    }
    add_goal(trunk.stages.size(), trunk);
    return made;
  }

  [[nodiscard]] DenseSize size() const override { return size_; }
  /// Once all is planned.
  void measure() {
    size_ = trunk.size;
    size_.bytes = static_cast<double>(memory.bytes() + sizeof(Word) * layout().words);
    for (const Branch& branch : branches)
      size_.pass_nanoseconds += branch.plan.size.pass_nanoseconds;
  }

  [[nodiscard]] std::span<Word> layer(std::uint64_t stage, std::span<Word> counts) const override {
    return trunk.layer(stage, counts.first(trunk.words));
  }
  [[nodiscard]] std::uint64_t groups(std::uint64_t stage) const override {
    return trunk.stages[stage].groups.size() - 1;
  }
  Sums advance(std::uint64_t stage, std::uint64_t group, Arithmetic arithmetic,
               std::span<Word> counts) const override {
    return add_rows(trunk.stages[stage], group, arithmetic, layer(stage, counts).data(),
                    layer(stage + 1, counts).data(), simd_);
  }

  Word read(std::size_t goal, Arithmetic arithmetic, std::span<Word> counts,
            const Runtime& runtime) const override {
    if (goal == branches.size()) return trunk.goal(counts.first(trunk.words));
    const SplitPlan& plan = branches[goal].plan;
    const std::span<Word> own = counts.subspan(trunk.words);
    const Word* source = layer(branches[goal].fork, counts).data();
    std::optional<Word> written;  // The trunk's next stage checks the first source.
    for (std::size_t number = 1; const SplitStage& stage : plan.stages) {
      Word* const target = plan.layer(number++, own).data();
      const Sums sums = in_groups(stage.groups.size() - 1, runtime, [&](std::uint64_t group) {
        return add_rows(stage, group, arithmetic, source, target, simd_);
      });
      if (sums.before != written.value_or(sums.before))
        refuse_damaged_layer("a layer of the sweep", host_name());
      written = sums.after;
      source = target;
    }
    return plan.goal(own);
  }

  Reservation memory;
  SplitPlan trunk;
  std::vector<Branch> branches;

 private:
  Simd simd_;
  DenseSize size_;
};

bool has_few_states(const LayeredProblem& problem) {
  double states = 0;
  for (const double bits : problem.layer_bounds()) states += std::exp2(bits);
  return states < kFewStates;
}

/// Its trial would fail, and all other threads would have waited for that.
bool has_wide_step(const LocalRules& rules) {
  constexpr int kMostBits = 24;
  return std::ranges::any_of(rules.touched,
                             [](Word bits) { return std::popcount(bits) > kMostBits; });
}

/// Plans a stage on trial. It throws OverBudget or OutOfMemory to give up.
void try_stage(SplitPlanner& planner, double& work, const Runtime& runtime) {
  const SplitPlan& plan = planner.plan;
  const double allowed =
      std::min(kWorkOfTrial + 2 * plan.size.states, runtime.budget().value_or(Plan::kHopeless)) -
      work;
  const Runtime limited = runtime.with_budget(static_cast<std::uint64_t>(std::max(allowed, 0.0)));
  planner.add_stage(limited);
  work += std::floor(allowed) - limited.budget().value();
  const auto bytes = static_cast<double>(sizeof(Word) * plan.words);
  const double hashed_bytes = (kBytesPerHashedState + plan.size.count_bits / 4) * plan.size.widest;
  if (bytes > static_cast<double>(runtime.memory()) ||
      bytes + plan.size.bytes > kBytesOfTrial + hashed_bytes)
    throw OutOfMemory("the dense layers are too large");
}

/// Null if the trial is given up.
std::unique_ptr<DenseProblem> on_trial(const std::function<bool(SplitLayers&)>& plan,
                                       const Runtime& runtime) {
  auto layers = std::make_unique<SplitLayers>(runtime);
  try {
    if (plan(*layers)) return layers;
  } catch (const OverBudget&) {
  } catch (const ResourceError&) {
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<DenseProblem> split_layers(const LayeredProblem& problem, const Job& job,
                                           bool required, const Runtime& runtime) {
  if (!required && has_few_states(problem)) return nullptr;
  const std::optional<LocalRules> rules = problem.local_rules();
  if (!rules || (!required && has_wide_step(*rules))) return nullptr;
  const auto plan = [&](SplitLayers& layers) {
    SplitPlanner planner(*rules, layers.memory);
    for (double work = 0; !planner.is_finished();)
      required ? planner.add_stage(runtime) : try_stage(planner, work, runtime);
    layers.trunk = std::move(planner.plan);
    layers.measure();
    const DenseSize size = layers.size();
    const double hashed_bits = job.working_modulus != 0 ? 0 : size.count_bits;
    return size.bytes <= static_cast<double>(runtime.memory()) &&
           size.nanoseconds(job.working_modulus) <
               size.states * (kTimePerHashedState + kTimePerHashedBit * hashed_bits);
  };
  if (!required) return on_trial(plan, runtime);
  auto layers = std::make_unique<SplitLayers>(runtime);
  plan(*layers);
  return layers;
}

std::unique_ptr<DenseProblem> split_sweep(std::uint64_t first, std::uint64_t last,
                                          const RulesOfSize& rules_of, const Runtime& runtime) {
  const std::optional<LocalRules> longest = last <= kLongestSweep ? rules_of(last) : std::nullopt;
  if (!longest || has_wide_step(*longest)) return nullptr;
  const auto plan = [&](SplitLayers& layers) {
    SplitPlanner trunk(*longest, layers.memory);
    SplitPlanner::Position before = trunk.position();  // The trunk's latest stage.
    double work = 0;
    for (std::uint64_t size = first; size < last; ++size) {
      const std::optional<LocalRules> rules = rules_of(size);
      if (!rules) return false;
      std::size_t shared = 0;
      while ((shared = trunk.first_difference(*rules, shared)) == trunk.position().depth) {
        before = trunk.position();
        try_stage(trunk, work, runtime);
      }
      if (trunk.plan.size.widest < kNarrowestSweep) return false;
      if (shared < before.depth || 2 * before.depth <= rules->touched.size()) return false;
      SplitPlanner branch(*rules, before, layers.memory);
      while (!branch.is_finished()) branch.add_stage(runtime);
      layers.branches.push_back({trunk.plan.stages.size() - 1, std::move(branch.plan)});
    }
    while (!trunk.is_finished()) try_stage(trunk, work, runtime);
    layers.trunk = std::move(trunk.plan);
    layers.measure();
    return layers.size().bytes <= static_cast<double>(runtime.memory());
  };
  return on_trial(plan, runtime);
}

}  // namespace census::detail
