#pragma once

#include <census/layers/layer_execution.hpp>
#include <census/layers/move_graph.hpp>

#include <deque>

namespace census::detail {

/// All that a breadth-first search holds between two layers, and so all that is saved of it.
///
/// The search makes passes for ever greater lengths. A pass grows layers from the goal, if there is
/// one, and then from the start. A solution is counted at the one move on which it crosses from
/// the layers of the start to those of the goal.
struct Frontier {
  /// The layers from one end, by depth. Those that are no longer needed are empty.
  using Side = std::deque<Layer>;

  int length = 0;                 ///< Of the solutions that this pass looks for.
  int next_length = kUnsolvable;  ///< The least length that this pass had to cut off.
  bool is_forward = false;        ///< Whether the layers from the start are the growing ones.
  Integer count;                  ///< The solutions found so far.
  std::uint64_t states = 0;       ///< In all layers of all passes.
  /// Where one solution crosses: its depth and then its state, the least of all such.
  Words crossing;
  Side forward;
  Side backward;
  Side seen;  ///< One layer with every state of the growing side, if moves cannot be undone.
};

/// Finds the length and number of the shortest solutions, by passes for ever greater lengths.
class BreadthFirstSearch final : public LayerExecution {
 public:
  /// What `ways_on` must be able to follow afterwards.
  enum class Paths { none, one, all };

  BreadthFirstSearch(const MoveGraph& graph, const Runtime& runtime, Paths paths);

  /// The fewest moves, or nothing if there is no solution.
  std::optional<int> find_shortest();
  [[nodiscard]] const Integer& count() const { return at_.count; }
  [[nodiscard]] std::uint64_t states() const { return at_.states; }

  /// Not empty if a solution goes on from this state at this depth.
  [[nodiscard]] Limbs ways_on(const Word* state, int depth) const;

  std::optional<Progress> progress() override;

 private:
  void start() override;
  bool next_layer() override;
  [[nodiscard]] std::uint64_t depth() const override;
  void save(LayerFile& file, const CancellationToken& cancellation) const override;
  bool load(LayerFile& file) override;

  void begin_side(bool forward);
  void grow(Frontier::Side& side);
  void count_solved();
  void trace_one_solution();
  void keep_only_solutions();
  [[nodiscard]] bool keeps_all(bool forward) const {
    return paths_ == Paths::all || (paths_ == Paths::one && !(forward && traits_.has_both_ends));
  }
  [[nodiscard]] bool is_old(const Frontier::Side& side, const Word* state) const;
  [[nodiscard]] Layer empty_layer(std::size_t expected = 0) {
    return {budget_, runtime_, traits_.state_words, expected};
  }

  const MoveGraph& graph_;
  MoveGraph::Traits traits_;
  Paths paths_;
  int start_height_;
  int goal_height_;
  Frontier at_;
  // The least lower bound of any state on the growing side. A state whose bound is smaller cannot
  // have been seen yet, so it need not be looked up in the earlier layers.
  int least_bound_ = 0;
};

}  // namespace census::detail
