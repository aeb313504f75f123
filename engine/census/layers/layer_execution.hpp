#pragma once

#include <census/io/codec.hpp>
#include <census/layers/layer_file.hpp>
#include <census/layers/layer_file_v1.hpp>
#include <census/layers/layout_probe.hpp>
#include <census/layers/pass.hpp>
#include <census/layers/seat.hpp>
#include <census/problem/execution.hpp>

namespace census::detail {

/// A method that makes one layer from another by passes. Counting by merged states and
/// breadth-first search are both of this kind, and get their checkpoints and MPI here.
///
/// Between two steps an execution is nothing but its position and its layers, so it can be saved
/// then. Under MPI every rank takes the same steps, at the leader's word, on its own states.
class LayerExecution : public Execution {
 public:
  void restore(const Snapshot& snapshot) final;
  bool advance(Clock::time_point until) final;
  bool snapshot(Snapshot& into) final;
  std::optional<Progress> progress() final;

  /// How many states its layers have had.
  [[nodiscard]] std::uint64_t states() const { return states_; }

 protected:
  /// What a step did, on all ranks together.
  struct Round {
    bool is_complete = true;             ///< Whether the source is empty.
    std::uint64_t states = 0;            ///< That were visited.
    std::vector<std::uint64_t> records;  ///< That each target now has.
    Value::List findings;                ///< From each rank.
  };

  LayerExecution(const Runtime& runtime, std::size_t state_bytes)
      : runtime_(runtime), store_(runtime, state_bytes) {}

  /// Drives it to its end.
  void run(Seat seat);

  /// Makes the first layer.
  virtual void start() = 0;
  /// Calls `run_pass` at most once. It returns false at the end.
  virtual bool step(Clock::time_point until) = 0;
  /// The number of the layer that is being taken apart.
  [[nodiscard]] virtual std::uint64_t depth() const = 0;
  /// Such as "layer 7".
  [[nodiscard]] virtual std::string whereabouts() const = 0;

  /// What its states mean. Files and ranks that differ in it must not be mixed.
  [[nodiscard]] virtual Value identity() const = 0;
  [[nodiscard]] virtual LayoutProbe layout_probe() const = 0;
  [[nodiscard]] virtual Value position() const = 0;
  /// It must leave as many slots as there were at that position.
  virtual void go_to(Items position) = 0;
  /// The places of all its layers, in an order that depends on the position alone.
  virtual std::vector<LayerPtr*> slots() = 0;
  virtual void load(LayerFileV1& file);

  /// Takes states out of `source` and writes to `targets`, until the pass pauses or ends.
  /// `findings` then says what else this rank has found.
  Round run_pass(Layer& source, const std::vector<Layer*>& targets, Pass pass,
                 const std::function<Value()>& findings);

  /// Every rank calls it. Throws Disagreement on the leader unless each sum over the ranks is zero.
  void require_balance(const std::vector<LayerChecksum>& own);

  /// Notes that a layer of this many records, on all ranks, is the next source.
  void begin_layer(std::uint64_t records);
  /// An empty layer of a size to follow that.
  LayerPtr following_layer(const Words& home = {});
  LayerPtr empty_layer(unsigned bits, const Words& home = {}) {
    return std::make_unique<Layer>(store_, bits, HashRange(), home);
  }
  /// A layer of one state, which the leader makes and the next pass sends on.
  LayerPtr first_layer(const Words& state);

  /// Of the source when its pass began, on all ranks.
  [[nodiscard]] std::uint64_t source_records() const { return source_records_; }
  [[nodiscard]] int ranks() const { return seat_.team ? seat_.communicator->ranks() : 1; }
  /// Every rank calls it, and gets what the leader decides.
  Value decided(const std::function<Value()>& decide);

  /// Whether its layers must fit in the memory of this process.
  [[nodiscard]] bool has_only_own_memory() const {
    return !seat_.communicator && runtime_.scratch().empty();
  }

  /// Runs `work`, and says how far it was if it runs out of memory.
  void within_budget(const std::function<void()>& work);

  const Runtime& runtime_;
  LayerStore store_;
  std::uint64_t states_ = 0;

 private:
  std::vector<Layer*> layers();
  std::vector<LayerChecksum> balances();
  [[nodiscard]] Value description();
  void adopt(const Value& description);
  void load(LayerFileReader file);
  bool has_layout(const LayerFileHeader::Layout& saved);
  void deepen_probe();

  void recruit_if_large(std::uint64_t records);
  [[noreturn]] void follow();
  void command(const char* what, const Value& argument = {});

  std::uint64_t while_exchanging(const std::vector<Layer*>& targets, const Pass& pass,
                                 const std::function<std::uint64_t(const Pass&)>& visit);

  /// False if memory is full all the same.
  bool tidy(Layer& source, const std::vector<Layer*>& targets);
  [[nodiscard]] std::uint64_t records_worth_merging() const;
  [[nodiscard]] std::string shortage_text();

  Seat seat_;
  std::string path_;
  std::optional<LayoutProbe> probe_;  // Only where there is a checkpoint.

  std::uint64_t source_records_ = 1;  // When its pass began.
  double growth_ = 1;                 // From the layer before.
  std::uint64_t merged_records_ = 0;  // Of the largest target, when it was last merged.

  std::atomic<bool> was_stuck_ = false;  // During the last pass.
  std::optional<std::uint64_t> states_when_full_;
  std::string shortage_;  // Why no more can be done, once memory is full on some rank.
  bool has_started_ = false;
  bool has_changed_ = false;
  bool has_file_ = false;
  bool is_sound_ = true;  // False while states are on their way, and so after an error.
};

}  // namespace census::detail
