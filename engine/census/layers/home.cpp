#include <census/layers/home.hpp>

#include <algorithm>
#include <numeric>

namespace census::detail {
namespace {

constexpr std::size_t kWalkers = 48;
constexpr std::size_t kStepsAhead = 24;
constexpr std::uint64_t kStepsWithoutHome = 8;

/// Some states, side by side, each with the bits that its last step changed.
struct Generation {
  Words states;
  Words changes;
};

class Lookahead {
 public:
  explicit Lookahead(const LayeredProblem& problem)
      : problem_(problem), words_(words_for(problem.state_bytes())) {}

  [[nodiscard]] std::size_t size_of(const Words& states) const { return states.size() / words_; }

  /// One child for each of so many turns round the parents.
  [[nodiscard]] Generation children(std::uint64_t depth, const Words& parents,
                                    std::size_t turns) const {
    Generation next;
    Edges edges;
    for (std::size_t turn = 0; turn < turns && !parents.empty(); ++turn) {
      const Word* const parent = &parents[turn % size_of(parents) * words_];
      edges.list.clear();
      edges.children.clear();
      problem_.list_edges(depth, parent, edges);
      if (edges.list.empty()) continue;
      const Word* const child = edges.child(mix(mix(depth) + turn) % edges.list.size());
      for (std::size_t i = 0; i < words_; ++i) {
        next.states.push_back(child[i]);
        next.changes.push_back(child[i] ^ parent[i]);
      }
    }
    return next;
  }

  /// A change counts for more the sooner it comes.
  [[nodiscard]] std::vector<std::size_t> steadiest_first(
      const std::vector<Generation>& steps) const {
    std::vector<double> changes(64 * words_);
    for (double number = 1; const Generation& step : steps) {
      const double weight = 1 / (number * number * static_cast<double>(size_of(step.changes)));
      for (std::size_t i = 0; i < step.changes.size(); ++i) {
        for (Word rest = step.changes[i]; rest != 0; rest &= rest - 1)
          changes[i % words_ * 64 + std::countr_zero(rest)] += weight;
      }
      ++number;
    }
    std::vector<std::size_t> order(changes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t bit) { return changes[bit]; });
    return order;
  }

  [[nodiscard]] Words keys_of(const Words& states, const Words& bits) const {
    Words keys;
    for (std::size_t i = 0; i < states.size(); i += words_)
      keys.push_back(home_of(&states[i], bits.data(), words_));
    return keys;
  }

 private:
  const LayeredProblem& problem_;
  std::size_t words_;
};

/// That two of them are equal. It is never 0, since a small sample cannot show that.
double chance_of_collision(Words keys) {
  std::ranges::sort(keys);
  double pairs = 1;
  for (std::size_t i = 1, equal = 0; i < keys.size(); ++i)
    pairs += static_cast<double>(equal = keys[i] == keys[i - 1] ? equal + 1 : 0);
  return 2 * pairs / static_cast<double>(keys.size() * keys.size());
}

}  // namespace

Home choose_home(const LayeredProblem& problem, std::uint64_t depth, const Words& sample,
                 double classes) {
  const Lookahead lookahead(problem);
  const Words states = lookahead.children(depth, sample, lookahead.size_of(sample)).states;
  std::vector<Generation> steps;
  while (steps.size() < kStepsAhead) {
    Generation next =
        lookahead.children(++depth, steps.empty() ? states : steps.back().states, kWalkers);
    if (next.states.empty()) break;
    steps.push_back(std::move(next));
  }
  if (steps.empty()) return {{}, kStepsWithoutHome};

  const std::vector<std::size_t> order = lookahead.steadiest_first(steps);
  const auto bits_up_to = [&](const std::size_t& last) {
    Words bits(order.size() / 64);
    for (const std::size_t* bit = order.data(); bit <= &last; ++bit)
      bits[*bit / 64] |= Word{1} << *bit % 64;
    return bits;
  };
  const auto enough = std::ranges::partition_point(order, [&](const std::size_t& last) {
    return chance_of_collision(lookahead.keys_of(states, bits_up_to(last))) * classes > 1;
  });
  if (enough == order.end()) return {{}, kStepsWithoutHome};
  const Words bits = bits_up_to(*enough);
  const auto most_leave = std::ranges::find_if(steps, [&](const Generation& step) {
    const Words keys = lookahead.keys_of(step.changes, bits);
    return 2 * std::ranges::count(keys, 0) < std::ssize(keys);
  });
  if (most_leave == steps.begin()) return {{}, kStepsWithoutHome};
  return {bits, 1 + static_cast<std::uint64_t>(most_leave - steps.begin())};
}

}  // namespace census::detail
