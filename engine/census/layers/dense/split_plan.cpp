// A stage takes several steps at once, so the counts go through memory less often.

#include <census/layers/dense/split_plan.hpp>

#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

// From a large layer, a stage takes a further step while it keeps within these. Saved layers rely
// on them.
constexpr std::uint64_t kStatesOfLargeLayer = 1 << 14;
constexpr int kMostBitsOfWindow = 10;
constexpr std::size_t kMostSteps = 16;
constexpr std::size_t kMostMovesPerPattern = 4;

constexpr std::size_t kMostMoves = 1 << 20;
constexpr double kWorkPerMove = 10;

// In nanoseconds.
constexpr double kTimePerCount = 1;
constexpr double kTimePerLink = 0.4;
constexpr double kTimePerTerm = 10;

unsigned bits_of(const LocalRules& rules) {
  return std::popcount(
      std::accumulate(rules.touched.begin(), rules.touched.end(), Word{0}, std::bit_or()));
}

}  // namespace

SplitPlanner::SplitPlanner(const LocalRules& rules, Reservation& memory)
    : SplitPlanner(rules, {SplitShape(Sides(bits_of(rules)))}, memory) {}

SplitPlanner::SplitPlanner(LocalRules rules, Position start, Reservation& memory)
    : rules_(std::move(rules)), at_(std::move(start)), memory_(memory) {
  rules_.touched.push_back(~Word{0});
}

void SplitPlanner::add_stage(const Runtime& runtime) {
  const std::size_t first = at_.depth;
  const LocalSteps steps = next_steps(runtime);
  const SplitStage& stage = plan.stages.emplace_back(at_.shape.advance(steps, memory_, runtime));
  at_.states = stage.states();
  note_bounds(steps);
  plan.words = std::max(plan.words, stage.sources + stage.states());
  plan.encoding = mix(plan.encoding ^ steps.sides.outer(~Word{0})) + stage.states();

  DenseSize& size = plan.size;
  const auto states = static_cast<double>(stage.states());
  size.states += states * static_cast<double>(at_.depth - first);
  size.widest = std::max(size.widest, states);
  size.bytes = static_cast<double>(memory_.bytes());
  size.pass_nanoseconds += kTimePerCount * states;
  for (const SplitStage::Term& term : stage.terms)
    size.pass_nanoseconds +=
        kTimePerTerm + kTimePerLink * static_cast<double>(stage.links[term.links].size());
}

std::size_t SplitPlanner::first_difference(const LocalRules& others, std::size_t depth) const {
  for (Edges theirs; depth < std::min(at_.depth, others.touched.size()); ++depth) {
    if (others.touched[depth] != rules_.touched[depth]) return depth;
    for (const auto& [pattern, own] : edges_.at(depth)) {
      theirs.list.clear();
      theirs.children.clear();
      others.list_edges(depth, &pattern, theirs);
      if (theirs.is_solved != own.is_solved || theirs.children != own.children ||
          !std::ranges::equal(theirs.list, own.list, {}, &Edges::Edge::ways, &Edges::Edge::ways))
        return depth;
    }
  }
  return depth;
}

/// The steps of the next stage, which it passes.
LocalSteps SplitPlanner::next_steps(const Runtime& runtime) {
  const Words& touched = rules_.touched;
  Words windows{touched[at_.depth]};
  const bool is_large = at_.states >= kStatesOfLargeLayer;
  while (is_large && at_.depth + windows.size() < touched.size() && windows.size() < kMostSteps) {
    const Word wider = windows.back() | touched[at_.depth + windows.size()];
    if (std::popcount(wider) > kMostBitsOfWindow) break;
    windows.push_back(wider);
  }
  const Words patterns = at_.shape.patterns(windows.back(), runtime);
  LocalSteps best{.sides = at_.shape.sides()};
  std::size_t taken = 0;
  for (const Word window : windows) {
    Words own = patterns;
    for (Word& pattern : own) pattern &= window;
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    LocalSteps steps{.window = window, .sides = at_.shape.sides()};
    for (const Word pattern : own) steps.moves.push_back({pattern, pattern});
    for (std::size_t i = 0; i <= taken; ++i) take_step(at_.depth + i, steps, runtime);
    const bool is_full = steps.moves.size() > kMostMovesPerPattern * own.size();
    if (is_full && taken > 0) break;
    best = std::move(steps);
    ++taken;
    if (is_full) break;
  }
  at_.depth += taken;
  std::ranges::sort(best.moves);
  return best;
}

void SplitPlanner::take_step(std::size_t depth, LocalSteps& steps, const Runtime& runtime) {
  const Word touched = rules_.touched[depth];
  Word in_use = 0;
  std::map<Word, Edges>& known = edges_[depth];
  for (const auto [from, to] : std::exchange(steps.moves, {})) {
    const Word pattern = to & touched;
    const auto [found, is_new] = known.try_emplace(pattern);
    const Edges& edges = found->second;
    if (is_new) rules_.list_edges(depth, &pattern, found->second);
    runtime.charge(kWorkPerMove * static_cast<double>(1 + edges.list.size()));
    CENSUS_ASSERT(!edges.is_solved || depth + 1 == rules_.touched.size());
    if (edges.is_solved) steps.moves.push_back({from, 0});
    for (std::size_t i = 0; i < edges.list.size(); ++i) {
      const Word child = edges.children[i];
      CENSUS_ASSERT((child & ~touched) == 0);
      if (edges.list[i].ways > kMostMoves - steps.moves.size())
        throw OutOfMemory("a step has too many moves for dense layers");
      steps.moves.insert(steps.moves.end(), edges.list[i].ways, {from, (to ^ pattern) | child});
      in_use |= child;
    }
  }
  steps.sides.update(touched, in_use);
}

/// The sum of all counts grows by at most the moves from one pattern. A count is a sum of at most
/// the moves to one.
void SplitPlanner::note_bounds(const LocalSteps& steps) {
  std::map<Word, std::uint64_t> moves_from;
  std::map<Word, std::uint64_t> moves_to;
  std::uint64_t most_from = 1;
  std::uint64_t most_to = 0;
  for (const auto [from, to] : steps.moves) {
    most_from = std::max(most_from, ++moves_from[from]);
    most_to = std::max(most_to, ++moves_to[to]);
    plan.encoding = mix(plan.encoding + mix(mix(from) + to) + steps.sides.inner(to));
  }
  plan.most_bits = at_.most_bits += std::log2(static_cast<double>(most_from));
  plan.additions += most_to;
  // The count is about half as long, but floating point cannot tell that of a very long one.
  plan.size.count_bits = at_.most_bits < 4000 ? at_.most_bits / 2 : at_.most_bits;
}

}  // namespace census::detail
