// The Unbalanced Tree Search benchmark (Olivier and others, 2006): count the nodes of a tree that
// hashes grow, and that no split made in advance can balance.

#include <census/search/search.hpp>
#include <census/text/parse.hpp>
#include <enumerators/puzzles/uts/uts_node.hpp>

#include <cmath>

namespace census::detail {
namespace {

constexpr int kMostChildren = 100;
constexpr std::int64_t kMillion = 1'000'000;

class Uts {
 public:
  /// A node is hashed only when it is entered, so that its siblings are cheap to pass over.
  struct State {
    UtsNode parent;  // The root is its own.
    std::uint32_t number;
    std::int64_t depth;
  };

  explicit Uts(const Job& job)
      : branching_(job.params.number("branching")),
        seed_(job.params.number("root-seed")),
        depth_(job.params.optional_number("depth")),
        brood_(job.params.optional_number("children").value_or(0)),
        fertile_below_(((std::int64_t{job.params.optional_number("chance").value_or(0)} << 31) +
                        kMillion - 1) /
                       kMillion),
        log_failure_(std::log(1 - 1.0 / (1 + branching_))),
        by_depth_(job.by == "depth") {}

  [[nodiscard]] State root() const { return {UtsNode::root(seed_), 0, 0}; }
  [[nodiscard]] bool solved(const State&) const { return true; }
  [[nodiscard]] std::int64_t statistic(const State& s) const {
    return by_depth_ ? s.depth : fanout(node_of(s), s.depth);
  }

  void children(const State& s, auto&& visit) const {
    const UtsNode node = node_of(s);
    for (std::uint32_t i = 0, count = fanout(node, s.depth); i < count; ++i)
      visit(State{node, i, s.depth + 1});
  }

 private:
  [[nodiscard]] static UtsNode node_of(const State& s) {
    return s.depth == 0 ? s.parent : s.parent.child(s.number);
  }

  [[nodiscard]] int fanout(const UtsNode& node, std::int64_t depth) const {
    if (!depth_) return depth == 0 ? branching_ : node.draw() < fertile_below_ ? brood_ : 0;
    if (depth >= *depth_) return 0;
    return static_cast<int>(
        std::min<double>(kMostChildren, std::log(1 - node.draw() / 0x1p31) / log_failure_));
  }

  int branching_;
  int seed_;
  std::optional<int> depth_;  // Only a geometric tree has one.
  int brood_;
  std::int64_t fertile_below_;
  double log_failure_;
  bool by_depth_;
};

/// A named tree supplies the numbers that the user leaves out.
void resolve(Params& params, const Record&) {
  const auto geometric = [](int depth, int seed) -> Record {
    return {{"branching", 4}, {"depth", depth}, {"root-seed", seed}};
  };
  const auto binomial = [](int chance, int children, int seed) -> Record {
    return {{"branching", 2000}, {"chance", chance}, {"children", children}, {"root-seed", seed}};
  };
  const std::vector<std::string> names{"T1", "T1L", "T1XL", "T3", "T3L", "T3XXL"};
  const Record named = std::array{geometric(10, 19),      geometric(13, 29),
                                  geometric(15, 29),      binomial(124875, 8, 42),
                                  binomial(200014, 5, 7), binomial(499995, 2, 316)}[parse_choice(
      params.text("tree"), option_text("tree"), names)];
  for (const char* option : {"branching", "depth", "chance", "children", "root-seed"}) {
    const Value* usual = named.find(option);
    if (usual == nullptr && params.has(option))
      throw UsageError("<<{}>> does not go with <<tree {}>>; T1 is geometric and T3 binomial",
                       option, params.text("tree"));
    if (usual != nullptr && !params.has(option)) params.set(option, *usual);
  }
}

Method counting() {
  const auto depth = [](const Job&, const Ask& ask) -> Value {
    return ask({.by = "depth"}).by.rbegin()->first;
  };
  const auto leaves = [](const Job&, const Ask& ask) -> Value {
    return ask({.by = "children"}).by.at(0);
  };
  return with_quantity(with_quantity(search<Uts>(), "depth", depth), "leaves", leaves);
}

}  // namespace

Family uts() {
  return {
      .name = "uts",
      .summary = "the nodes of an Unbalanced Tree Search tree",
      .parameters =
          {Parameter::text("tree", "T1", "geometric: T1, T1L, T1XL; binomial: T3, T3L, T3XXL"),
           Parameter::integer("branching", {}, 1, 100'000,
                              "geometric: the mean children; binomial: the root's"),
           Parameter::integer("depth", {}, 0, 1000, "geometric: the depth of the last level"),
           Parameter::integer("children", {}, 0, kMostChildren,
                              "binomial: how many, if a node has any"),
           Parameter::integer("chance", {}, 0, kMillion, "binomial: that it has, in millionths"),
           Parameter::integer("root-seed", {}, 0, INT32_MAX, "what the root is hashed from")},
      .resolve = resolve,
      .methods = {counting()},
      .statistics = {"depth", "children"},
      .help = {.examples = {"count uts --tree T3", "solve uts --of leaves"}},
  };
}

}  // namespace census::detail
