#pragma once

#include <census/layers/dense/split_shape.hpp>
#include <census/layers/layered_problem.hpp>

namespace census::detail {

/// The stages from one split layer to the goal.
struct SplitPlan {
  /// Layers lie at the two ends of the counts in turn.
  [[nodiscard]] std::span<Word> layer(std::uint64_t stage, std::span<Word> counts) const {
    const std::uint64_t states = stage == 0 ? 1 : stages[stage - 1].states();
    return stage % 2 == 0 ? counts.first(states) : counts.last(states);
  }
  /// Once all stages are done.
  [[nodiscard]] Word goal(std::span<Word> counts) const {
    return stages.back().states() > 0 ? layer(stages.size(), counts)[0] : 0;
  }

  std::vector<SplitStage> stages;
  DenseSize size;  ///< Its bytes leave out the counts.
  // See DenseProblem::Layout.
  std::uint64_t words = 1;
  std::uint64_t additions = 0;
  Word encoding = 0;
  double most_bits = 0;
};

/// Finds the states of each layer beforehand, as a table of rows and lists that is about the square
/// root of their number.
class SplitPlanner {
 public:
  /// Where it stands between two stages.
  struct Position {
    SplitShape shape;
    std::size_t depth = 0;
    std::uint64_t states = 1;
    double most_bits = 0;
  };

  /// `memory` grows by what the stages hold.
  SplitPlanner(const LocalRules& rules, Reservation& memory);
  /// It starts within the plan of other rules, whose steps so far must be the same.
  SplitPlanner(LocalRules rules, Position start, Reservation& memory);

  [[nodiscard]] const Position& position() const { return at_; }
  [[nodiscard]] bool is_finished() const { return at_.depth == rules_.touched.size(); }
  void add_stage(const Runtime& runtime);
  /// The first step from `depth` on in which the rules treat some state otherwise, as far as it has
  /// planned.
  [[nodiscard]] std::size_t first_difference(const LocalRules& others, std::size_t depth) const;

  SplitPlan plan;

 private:
  LocalSteps next_steps(const Runtime& runtime);
  void take_step(std::size_t depth, LocalSteps& steps, const Runtime& runtime);
  void note_bounds(const LocalSteps& steps);

  LocalRules rules_;  // A last step takes each solved state to the goal.
  Position at_;
  Reservation& memory_;
  std::map<std::size_t, std::map<Word, Edges>> edges_;  // By depth, then by the touched bits.
};

}  // namespace census::detail
