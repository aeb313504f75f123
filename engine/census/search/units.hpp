#pragma once

#include <census/search/scheduler.hpp>

#include <deque>

namespace census::detail {

/// How many units suit a tree: more for a larger one, so that storing them costs little of its
/// time.
std::uint32_t units_for(const Tree& tree, const Runtime& runtime);

/// Some spans cut into units, which are numbered from 0 with no gaps. The cut depends on the spans
/// alone: never on threads, vectors, memory or the clock. It is held as child numbers, and where
/// memory is short, nodes are made again from those when they are needed.
class Units {
 public:
  /// There are at most `wanted`. The tree and the runtime must outlive them.
  Units(const Tree& tree, std::vector<Span> roots, std::uint32_t wanted, const Runtime& runtime);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts_.size()); }

  /// It differs for another cut.
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// The tasks of these units, in this order.
  [[nodiscard]] std::vector<Task> tasks(std::span<const std::uint32_t> units) const;

  /// For how many units at a time the memory can hold tasks.
  [[nodiscard]] std::uint32_t at_a_time() const;

 private:
  /// Siblings: a root span, or else all children of the node at `place` in the run `above`.
  struct Run {
    std::uint32_t above;
    std::uint32_t place;
    std::uint64_t size;
  };

  /// The siblings at the places `from` to `to` of a run.
  struct Piece {
    std::uint32_t run;
    std::uint64_t from;
    std::uint64_t to;
    bool shallow = false;
  };

  /// The runs that have not been opened, each with the depth of its nodes.
  using Fringe = std::vector<std::pair<std::uint32_t, std::int64_t>>;

  /// Where a unit begins: at a place in the run that has this turn in `order_`.
  struct Start {
    std::size_t turn;
    std::uint64_t place;
  };

  void open_until(std::uint64_t wide_enough);
  Fringe open_top_level(const Fringe& fringe);
  void open(std::span<const Piece> pieces, std::int64_t depth, Fringe& below);
  void cut(std::uint32_t wanted);
  [[nodiscard]] std::vector<Piece> pieces_of(std::uint32_t unit) const;
  [[nodiscard]] std::map<std::uint32_t, NodePtr> parents_of(std::span<const Piece> pieces) const;
  [[nodiscard]] std::uint64_t number_of_parent(std::uint32_t run) const;

  [[nodiscard]] bool is_root(std::uint32_t run) const { return run < roots_.size(); }
  [[nodiscard]] bool is_shallow_root(std::uint32_t run) const {
    return is_root(run) && roots_[run].shallow;
  }
  [[nodiscard]] std::uint64_t number_at(std::uint32_t run, std::uint64_t place) const {
    return (is_root(run) ? roots_[run].from : 0) + place;
  }

  const Tree& tree_;
  const Runtime& runtime_;
  std::vector<Span> roots_;
  std::deque<Run> runs_;         // The roots come first, and each other after the run above it.
  std::deque<NodePtr> parents_;  // Those of the first runs, as many as there is room for.
  std::uint64_t most_nodes_;
  std::deque<std::uint32_t> order_;  // The runs as they are cut,
  std::size_t opened_runs_ = 0;      // of which the first so many go without their children.
  std::uint64_t opened_nodes_ = 0;
  std::uint64_t levels_ = 0;
  std::uint64_t subtrees_per_unit_ = 1;
  std::vector<Start> starts_;
};

}  // namespace census::detail
