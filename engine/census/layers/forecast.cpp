// How many states a layer has shows in how often a sample of its records meets one twice. By the
// birthday paradox that takes only some multiple of the square root of the layer. But a sample of
// samples favours the states to which many paths lead, and misses the rare ones. A power law that
// was fitted to grids, covers and models makes up for some of that. Where few states draw most
// paths, as for forests, the forecast is still far too low.

#include <census/layers/forecast.hpp>

#include <census/runtime/context.hpp>
#include <census/text/words.hpp>

#include <cmath>

namespace census::detail {
namespace {

// In nanoseconds, as measured on the benchmarks.
constexpr double kTimePerLayer = 1e4;
constexpr double kTimePerWork = 5;
constexpr double kTimePerWord = 4;  // Of a record.
/// Of a state, where nothing is known of it but a bound.
constexpr double kTimePerState = 60;

constexpr double kMostWork = 2e8;
/// A sample holds about all of a layer that has so few states.
constexpr double kSeenWhole = 150;
/// A record of a sample is also sorted.
constexpr double kWorkPerSampled = 6;

/// The estimator of Haas and Stokes (1998) for the distinct members of a population, from those of
/// a sample that is this share of it.
double distinct_members(double share, double sampled, double distinct, double seen_once) {
  return distinct / std::max(std::fma(share - 1, seen_once / sampled, 1), share);
}

class Sampler {
 public:
  Sampler(const LayeredProblem& problem, const Runtime& runtime)
      : problem_(problem),
        runtime_(runtime),
        store_(runtime, problem.state_bytes()),
        bounds_(problem.layer_bounds()),
        sample_(problem.root()) {
    sample_.push_back(1);
  }

  [[nodiscard]] bool has_ended() const { return sample_.empty(); }
  /// A sample that dies out says nothing of the rest of its layer, unless some of it was solved.
  [[nodiscard]] bool is_lost() const { return is_lost_; }

  Forecast::Layer descend() {
    const std::size_t words = store_.state_words();
    const States parents{sample_.data(), sample_.size() / (words + 1), words + 1, words, 1};
    const auto wanted = static_cast<std::uint64_t>(128 + 12 * std::sqrt(std::min(states_, 1e10)));
    const double budget = runtime_.budget().value_or(0);
    Layer children(store_, 0);
    Subtotals found;
    std::size_t used = 0;
    for (LayerWriter writer(children, 1, LayerWriter::kWorkPerRecord);
         used < parents.size && children.records() < wanted; writer.flush()) {
      const States batch = parents.part(used, 4 + used / 4);
      problem_.expand(depth_, batch, writer, found);
      used += batch.size;
    }
    const double work = budget - runtime_.budget().value_or(0);
    const auto sampled = static_cast<double>(children.records());
    const double share = std::min(static_cast<double>(used) / states_, 1.0);
    const double scale = whole_layer() / static_cast<double>(used);
    const Forecast::Layer layer{
        whole_layer(), sampled * scale,
        kTimePerLayer +
            std::fma(kTimePerWork, work, kTimePerWord * sampled * static_cast<double>(words)) *
                scale};
    runtime_.charge(kWorkPerSampled * sampled);
    is_lost_ = sampled == 0 && share < 1 && found.total.at_most(0);
    take_sample(children, share);
    return layer;
  }

 private:
  void take_sample(const Layer& children, double share) {
    const std::size_t words = store_.state_words();
    Words all;
    std::vector<std::pair<Word, std::size_t>> hashes;
    ++depth_;
    children.read({}, [&](const Records& records) {
      records.for_each([&](const Word* state, Limbs) {
        hashes.emplace_back(mix(hash_of(state, words) + depth_), all.size());
        all.insert(all.end(), state, state + words);
      });
    });
    std::ranges::sort(hashes);  // Their order is as good as a random one.
    sample_.clear();
    double distinct = 0;
    double seen_once = 0;
    for (std::size_t i = 0, end = 0; i < hashes.size(); i = end) {
      while (end < hashes.size() && hashes[end].first == hashes[i].first) ++end;
      ++distinct;
      seen_once += end == i + 1 ? 1 : 0;
      std::copy_n(&all[hashes[i].second], words, std::back_inserter(sample_));
      sample_.push_back(1);
    }
    if (hashes.empty()) return;
    states_ = std::min(
        distinct_members(share, static_cast<double>(hashes.size()), distinct, seen_once), bound());
  }

  [[nodiscard]] double bound() const {
    const double bits = depth_ < bounds_.size() ? std::min(bounds_[depth_] + 0.999, 900.0) : 900;
    return std::ldexp(1, static_cast<int>(bits));
  }

  /// With the rare states. The exponent is 3/16, since square roots round alike everywhere.
  [[nodiscard]] double whole_layer() const {
    const double root = std::sqrt(std::sqrt(std::sqrt(std::max(states_ / kSeenWhole, 1.0))));
    return std::min(states_ * root * std::sqrt(root), bound());
  }

  const LayeredProblem& problem_;
  const Runtime& runtime_;
  LayerStore store_;
  std::vector<double> bounds_;
  std::uint64_t depth_ = 0;
  Words sample_;  // Distinct states, each with a count of one.
  double states_ = 1;
  bool is_lost_ = false;
};

}  // namespace

double Forecast::nanoseconds() const {
  double time = 0;
  for (const Layer& layer : layers) time += layer.nanoseconds;
  return time;
}

Forecast forecast(const LayeredProblem& problem, const Runtime& runtime,
                  const std::function<bool(const Forecast::Layer&)>& is_enough) {
  const double budget = std::min(runtime.budget().value_or(kMostWork), kMostWork);
  const Runtime limited = runtime.with_budget(static_cast<std::uint64_t>(budget));
  Forecast made;
  try {
    Sampler sampler(problem, limited);
    while (!is_enough(made.layers.emplace_back(sampler.descend())) && !sampler.has_ended())
      continue;
    made.is_whole = sampler.has_ended() && !sampler.is_lost();
  } catch (const OverBudget&) {
  } catch (const MemoryBudget::Exhausted&) {
  }
  return made;
}

double planned_time(const LayeredProblem& problem, bool keeps_layers, double rival,
                    const Runtime& runtime, double count_bits) {
  // Where the layers do not fit, a method that needs no memory is better unless it is far slower.
  constexpr double kPenalty = 1000;
  constexpr double kPassesForSolutions = 4;
  constexpr double kShortRun = 5e8;
  constexpr double kLeastBytes = 1 << 20;
  const double memory = runtime.scratch().empty() ? static_cast<double>(runtime.memory()) *
                                                        context_of(runtime).memory_parts
                                                  : Plan::kHopeless;
  const double record_bytes = static_cast<double>(problem.state_bytes()) + 8 + count_bits / 16;
  double time = 0;
  double records = 0;  // That are held at once.
  const auto total = [&] {
    return time * (keeps_layers ? kPassesForSolutions : 1) *
           (kLeastBytes + records * record_bytes > memory ? kPenalty : 1);
  };
  const auto add = [&](const Forecast::Layer& layer) {
    time += layer.nanoseconds + layer.records * count_bits / 128;
    records = keeps_layers ? records + layer.states : std::max(records, layer.records);
    return total() >= rival || records * record_bytes > 8 * memory;
  };

  for (const double bits : problem.layer_bounds()) {
    const double states = std::ldexp(1, static_cast<int>(std::min(bits + 0.5, 900.0)));
    add({states, 2 * states, kTimePerLayer + kTimePerState * states});
  }
  const double bound = time > 0 ? std::min(total(), Plan::kHopeless) : Plan::kHopeless;
  // A bound that wins by far needs no closer look. For solutions it sets the rival's trial too.
  const bool is_decisive =
      bound < rival / 4 && records * record_bytes < memory && (!keeps_layers || bound < kShortRun);
  if (rival == 0 || is_decisive) return bound;
  time = records = 0;
  const bool is_whole = forecast(problem, runtime, add).is_whole;
  return is_whole                                                  ? total()
         : total() >= rival || records * record_bytes > 8 * memory ? Plan::kHopeless
                                                                   : bound;
}

}  // namespace census::detail
