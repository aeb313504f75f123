#pragma once

#include <census/layers/layer_execution.hpp>

#include <deque>

namespace census::detail {

/// Dynamic programming: goes from a root state to an empty layer, and merges equal states at each
/// depth. States are any number of words wide.
class MergedLayers final : public LayerExecution {
 public:
  /// Writes the successors of some states at this depth. It is called on all threads.
  using Expander = std::function<void(std::uint64_t depth, const Partition&, Layer::Writer&)>;

  MergedLayers(std::span<const Word> root, Expander expand, const Runtime& runtime);

  /// Runs a count whose only effect is to add to `totals`, so that it can be saved and resumed.
  Answer count(Totals& totals);
  /// Runs it and keeps every layer, for `ways_to`.
  void keep_all();

  /// How many states all the layers had.
  [[nodiscard]] std::uint64_t states() const { return states_; }
  /// The paths of this length from the root to a state.
  [[nodiscard]] Integer ways_to(const Word* state, std::uint64_t depth) const;

  std::optional<Progress> progress() override;

 private:
  void start() override;
  bool next_layer() override;
  [[nodiscard]] std::uint64_t depth() const override { return depth_ + 1; }
  [[nodiscard]] bool can_save() const override { return is_whole_; }
  void save(LayerFile& file, const CancellationToken& cancellation) const override;
  bool load(LayerFile& file) override;

  std::vector<Word> root_;
  Expander expand_;
  Totals* totals_ = nullptr;
  Answer totals_before_;  // As they were before the last layer was expanded.
  bool keeps_all_ = false;
  std::deque<Layer> layers_;  // The last is at `depth_`.
  bool is_whole_ = true;
  std::uint64_t depth_ = 0;
  std::uint64_t states_ = 0;  // Of the layers before the last.
};

}  // namespace census::detail
