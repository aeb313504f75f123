#pragma once

#include <census/layers/layer_execution.hpp>
#include <census/layers/layered_problem.hpp>
#include <census/problem/job.hpp>

namespace census::detail {

/// Dynamic programming: goes from a root state to an empty layer, and merges equal states at each
/// depth.
class MergedLayers final : public LayerExecution {
 public:
  /// What is known of a layer once it has been taken apart.
  struct Summary {
    std::uint64_t states;
    std::uint64_t records;
    std::size_t count_bytes;
  };

  static constexpr const char* kSuffix = "-dp";

  MergedLayers(const LayeredProblem& problem, const Runtime& runtime)
      : LayerExecution(runtime, problem.state_bytes()), problem_(problem) {}

  // One of these runs it.

  /// The count, in parts by the statistic if `is_split`.
  Answer count(bool is_split = false);
  /// The same, and right only by the modulus, unless that is 0.
  Answer count(bool is_split, Word modulus, Seat seat);
  /// For a problem that notes its solutions itself, and so can be neither saved nor divided.
  void visit_all(const std::function<void(const Summary&)>& on_layer = {});
  /// Every layer, by depth. They must not outlive this.
  std::vector<LayerPtr> keep_all();

  [[nodiscard]] const Integer& total() const { return total_; }
  using LayerExecution::within_budget;

 private:
  void start() override;
  bool step(Clock::time_point until) override;
  [[nodiscard]] std::uint64_t depth() const override { return depth_; }
  [[nodiscard]] std::string whereabouts() const override;
  [[nodiscard]] Value identity() const override;
  [[nodiscard]] LayoutProbe layout_probe() const override;
  [[nodiscard]] Value position() const override;
  void go_to(Items position) override;
  std::vector<LayerPtr*> slots() override;

  Words next_home();
  void look_ahead();
  void add_totals(Items totals);

  const LayeredProblem& problem_;
  bool is_split_ = false;
  bool keeps_all_ = false;
  Word modulus_ = 0;
  /// The last layer that was four times as large as the one before it in this series.
  struct Milestone {
    double states = 1 << 14;
    double bound = 0;
  } milestone_;
  std::function<void(const Summary&)> on_layer_;
  Summary summary_{0, 1, 1};  // Of the source, so far.

  std::uint64_t home_ends_ = 0;  // The depth at which the leader chooses again.
  std::uint64_t depth_ = 0;
  Integer total_;
  std::map<std::int64_t, Integer> parts_;
  LayerPtr source_;
  LayerPtr next_;  // Null between two layers.
  std::vector<LayerPtr> kept_;
};

}  // namespace census::detail
