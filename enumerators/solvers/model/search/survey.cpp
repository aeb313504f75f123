#include <enumerators/solvers/model/search/searcher.hpp>

#include <census/base/random.hpp>

#include <bit>
#include <cmath>
#include <set>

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

/// Compares strategies by samples of their trees.
class Surveyor {
 public:
  Surveyor(const Program& program, double rival, const Runtime& runtime)
      : program_(program),
        runtime_(runtime),
        is_frugal_(!program.network->keeps_first_tree),
        rival_(rival) {}

  Survey run() {
    best_.strategy = {.has_tail = program_.network->constraints.empty()};
    best_.work = estimated_work(best_.strategy, rival_, tuning::kHopelessSurveyWork);
    best_.heeds_rival = greatest_estimate_ > rival_;
    spent_ = 0;  // That estimate is needed whatever it costs.
    using enum Strategy::Order;
    consider([](Strategy& s) { s.has_tail = true; });
    if (best_.work > tuning::kMostGain * rival_) rival_ = 0;  // No order could make up so much.
    for (const auto order : {declared, first_fail, any_first_fail, closing, closing_first_fail})
      consider([&](Strategy& s) { s.order = order; });
    if (!program_.pigeonholes.empty()) {
      consider([](Strategy& s) { s.effort = {false, false}; });
      consider([](Strategy& s) { s.effort = {true, false}; });
    }
    consider([](Strategy& s) { s.effort = {false, true}; });
    if (best_.work < tuning::kHopelessWork) return best_;
    const Strategy for_hubs{.has_tail = true, .spares_hubs = true};
    const double work = estimated_work(for_hubs, rival_, tuning::kHopelessSurveyWork);
    return work < tuning::kHopelessWork / 1e6 ? Survey{for_hubs, work, best_.heeds_rival} : best_;
  }

 private:
  void consider(const auto& change) {
    const double to_beat = std::min(best_.work, rival_);
    const double allowed = is_frugal_ ? tuning::kShareOfAllSurveys * to_beat : kUnaffordable;
    if (to_beat < tuning::kNotWorthTuning || best_.work == kUnaffordable || spent_ > allowed)
      return;
    Strategy other = best_.strategy;
    change(other);
    const double work =
        estimated_work(other, to_beat, std::min(allowed, tuning::kHopelessSurveyWork));
    if (work < tuning::kClearGain * best_.work) best_ = {other, work, best_.heeds_rival};
  }

  [[nodiscard]] std::uint64_t hash_of(const Branching& branching, Effort effort) const {
    std::uint64_t hash =
        4 * branching.tail + (effort.follows_changes ? 2 : 0) + (effort.uses_pigeonholes ? 1 : 0);
    for (const auto& [var, phase_end, choice, descends] : branching.positions) {
      const bool has_size =
          choice != Phase::Choice::input_order && program_.network->domains[var].size() > 2;
      hash = mix(mix(hash + var) +
                 (has_size ? 8 * std::uint64_t{phase_end} + static_cast<int>(choice) : 0));
    }
    return hash;
  }

  /// Samples until a small share of the lesser of its own estimate and `rival` is spent.
  double estimated_work(const Strategy& strategy, double rival, double most_work) {
    const Branching branching(program_, strategy, runtime_);
    // Many strategies come to the same thing.
    if (!tried_.insert(hash_of(branching, strategy.effort)).second && is_frugal_)
      return kUnaffordable;
    const Count weight = 1;
    Searcher searcher(program_, branching, strategy.effort, weight, runtime_);
    TreeSampler sampler(searcher, runtime_);
    std::array<double, 2> earlier{};  // After the last two powers of two of tours.
    for (unsigned tours = 1;; ++tours) {
      const double estimate = sampler.estimate_after_tour(most_work);
      greatest_estimate_ = std::max(greatest_estimate_, estimate);
      if (std::has_single_bit(tours)) earlier = {earlier[1], estimate};
      const auto spent = static_cast<double>(searcher.work());
      const double stake = std::min(estimate, rival);
      bool wants_more = spent < std::max(tuning::kSurveyShare * stake,
                                         std::min(estimate, tuning::kLeastSurveyWork));
      if (is_frugal_) {
        // Few tours mostly miss the heavy parts of a tree, so a low estimate is in most doubt.
        const bool would_win = estimate < tuning::kClearGain * best_.work;
        const double affordable = tuning::kMostSurveyShare * (would_win ? rival : stake);
        const bool is_in_doubt = would_win || tours < tuning::kFewestTours;
        wants_more |=
            tried_.size() == 1 && spent < std::min(estimate / 8, tuning::kLeastFirstSurveyWork);
        wants_more |= (is_in_doubt && spent < affordable) ||
                      (spent < estimate / 4 && (tours < 3 || estimate > 2 * earlier[0]));
      } else {
        wants_more |= tours < tuning::kFewestTours;
      }
      // A tour of a tree that fails at its root costs nothing.
      if (wants_more && tours < tuning::kMostTours && estimate != kUnaffordable &&
          spent <= tuning::kMostSurveyWork)
        continue;
      spent_ += spent;
      return estimate;
    }
  }

  const Program& program_;
  const Runtime& runtime_;
  bool is_frugal_;
  double rival_;
  Survey best_{};
  std::set<std::uint64_t> tried_;
  double spent_ = 0;
  double greatest_estimate_ = 0;
};

}  // namespace

Survey survey(const Program& program, const Runtime& runtime, double rival) {
  return Surveyor(program, rival, runtime).run();
}

}  // namespace census::detail::csp
