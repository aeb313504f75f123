#include <census/search/sample.hpp>

#include <census/base/error.hpp>
#include <census/search/scheduler.hpp>

namespace census::detail {
namespace {

constexpr std::uint64_t kLargestBatch = 100'000;
constexpr std::uint64_t kFewNodes = 1000;

struct Draw {
  Integer rank;
  std::size_t turn;
};

/// A span, the rank of its first solution, and the draws that fall in it.
struct Part {
  Span span;
  Integer first;
  Integer count;
  std::span<const Draw> draws;
};

class Sampler {
 public:
  Sampler(const Tree& tree, const Runtime& runtime) : tree_(tree), runtime_(runtime) {}

  [[nodiscard]] Integer count(const Span& span) const {
    Tally tally;
    std::vector<Task> tasks;
    for (Span& rest : tree_.tally(span, {.nodes = kFewNodes}, tally))
      tasks.push_back({0, std::move(rest)});
    if (!tasks.empty()) tally += run_round(tree_, tasks, runtime_).tallies[0];
    runtime_.check();
    return tally.count.value();
  }

  std::vector<Solution> find(const std::vector<Draw>& draws, const Integer& total) {
    found_.assign(draws.size(), {});
    for (open_ = {{Span(), 0, total, draws}}; !open_.empty();) {
      const Part part = std::move(open_.back());
      open_.pop_back();
      if (!part.draws.empty()) part.span.size() > 1 ? halve(part) : enter(part);
    }
    return std::move(found_);
  }

 private:
  /// The part that is left after its first `count` solutions.
  static Part after(const Part& part, Span span, const Integer& count) {
    const Integer first = part.first + count;
    const auto later = std::partition_point(part.draws.begin(), part.draws.end(),
                                            [&](const Draw& draw) { return draw.rank < first; });
    return {std::move(span), first, part.count - count, {later, part.draws.end()}};
  }

  void halve(const Part& part) {
    const Span& span = part.span;
    const Span early{span.parent, span.from, span.from + span.size() / 2};
    const Integer in_early = count(early);
    const std::size_t late =
        open_.emplace_back(after(part, {span.parent, early.to, span.to}, in_early)).draws.size();
    open_.push_back({early, part.first, in_early, part.draws.first(part.draws.size() - late)});
  }

  void enter(const Part& part) {
    runtime_.check();
    if (part.span.size() == 0)
      throw Disagreement("a node has fewer solutions below it than its count_below reported");
    const NodePtr node = tree_.child(part.span.parent, part.span.from);
    std::optional<Solution> own;
    std::uint64_t nodes = 0;
    const auto keep = [&](const SolutionRun& run) {
      own = run.first;
      return true;
    };
    tree_.list({part.span.parent, part.span.from, part.span.to, true}, {}, keep, nodes);
    const std::size_t below =
        open_.emplace_back(after(part, {node, 0, tree_.fanout(*node)}, own ? 1 : 0)).draws.size();
    for (const Draw& draw : part.draws.first(part.draws.size() - below))
      found_[draw.turn] = own.value_or(Solution());
  }

  const Tree& tree_;
  const Runtime& runtime_;
  std::vector<Part> open_;
  std::vector<Solution> found_;
};

}  // namespace

void sample_tree(const Tree& tree, const Runtime& runtime, Sampling& sampling) {
  Sampler sampler(tree, runtime);
  const Integer total = sampler.count({});
  if (total == 0) return;
  // The first draw goes alone, to learn how many solutions the memory holds.
  for (std::uint64_t left = sampling.samples, batch = 1; left > 0;) {
    std::vector<Draw> draws;
    for (; left > 0 && draws.size() < batch; --left)
      draws.push_back({sampling.random.below(total), draws.size()});
    std::sort(draws.begin(), draws.end(),
              [](const Draw& a, const Draw& b) { return a.rank < b.rank; });
    for (const Solution& solution : sampler.find(draws, total)) {
      sampling.receive(solution);
      batch = std::clamp<std::uint64_t>(
          runtime.memory() / 4 / (128 + sizeof(Pair) * solution.size()), 1, kLargestBatch);
    }
  }
}

}  // namespace census::detail
