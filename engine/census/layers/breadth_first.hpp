#pragma once

#include <census/runtime/context.hpp>
#include <census/layers/move_graph.hpp>

#include <deque>

namespace census::detail {

/// A breadth-first search between two layers: all that must be saved to resume it.
struct Frontier {
  /// The layers from one end, by depth. Those no longer needed are empty.
  using Side = std::deque<Layer>;

  int length = 0;  ///< Of the solutions sought in this pass.
  int next_length = kUnsolvable;
  bool is_forward = false;
  Integer count;
  std::uint64_t states = 0;
  Words crossing;  ///< The least depth and state from which a solution leaves the forward side.
  Side forward;
  Side backward;
  Side seen;  ///< One layer with every state of the present side, if moves cannot be undone.

  void save(const std::string& path, const Runtime& runtime) const;
  /// False if there is no such file.
  bool load(const std::string& path, MemoryBudget& budget, const Runtime& runtime,
            std::size_t state_words);
};

/// Finds the length and number of the shortest solutions, by passes for ever greater lengths.
class BreadthFirstSearch {
 public:
  /// What `ways_on` must be able to follow afterwards.
  enum class Paths { none, one, all };

  BreadthFirstSearch(const MoveGraph& graph, const Runtime& runtime, Paths paths);

  /// The fewest moves, or nothing if there is no solution.
  std::optional<int> run();
  [[nodiscard]] const Integer& count() const { return at_.count; }
  [[nodiscard]] std::uint64_t states() const { return at_.states; }

  /// Not empty if a solution goes on from this state at this depth.
  [[nodiscard]] Limbs ways_on(const Word* state, int depth) const;

 private:
  void begin_side(bool forward);
  bool advance();
  void grow(Frontier::Side& side);
  void count_solved();
  void trace_one_solution();
  void keep_only_solutions();
  [[nodiscard]] bool keeps_all(bool forward) const {
    return paths_ == Paths::all || (paths_ == Paths::one && !(forward && traits_.has_both_ends));
  }
  [[nodiscard]] bool is_old(const Frontier::Side& side, const Word* state) const;
  void save_if_due(bool is_stopping);
  [[nodiscard]] Layer empty_layer(std::size_t expected = 0) {
    return {budget_, runtime_, traits_.state_words, expected};
  }

  const MoveGraph& graph_;
  const Runtime& runtime_;
  std::optional<Stash> stash_;
  MoveGraph::Traits traits_;
  Paths paths_;
  int start_height_;
  int goal_height_;
  MemoryBudget budget_;
  Frontier at_;
  // No state of the present side has a lower bound, so a state that has is new.
  int least_bound_ = 0;
  Clock::time_point saved_ = Clock::now();
  Seconds save_took_{0};
};

}  // namespace census::detail
