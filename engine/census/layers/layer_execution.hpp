#pragma once

#include <census/layers/layer_file.hpp>
#include <census/problem/execution.hpp>

namespace census::detail {

/// A method that advances one layer at a time, within a memory budget, and is saved between two
/// layers. Counting by merged states and breadth-first search are both of this kind.
class LayerExecution : public Execution {
 public:
  /// Drives it to its end. If it is part of a job that has a checkpoint, and `is_saved`, it keeps
  /// its layers in a file beside that.
  void run(bool is_saved);

  void restore(const Snapshot& snapshot) final;
  bool advance(Clock::time_point until) final;
  bool snapshot(Snapshot& into) final;

 protected:
  /// How the files of one kind of method are named and marked.
  struct FileKind {
    const char* suffix;
    Word mark;
  };

  LayerExecution(const Runtime& runtime, FileKind kind)
      : runtime_(runtime), budget_(runtime), kind_(kind) {}

  /// Makes the first layer.
  virtual void start() = 0;
  /// Makes one more layer. It returns false at the end.
  virtual bool next_layer() = 0;
  /// The number of the layer that is being made.
  [[nodiscard]] virtual std::uint64_t depth() const = 0;

  /// Whether the last whole layer is still held. It may have been freed while the next was made.
  [[nodiscard]] virtual bool can_save() const { return true; }
  virtual void save(LayerFile& file, const CancellationToken& cancellation) const = 0;
  /// False if the file is of no use to this run.
  virtual bool load(LayerFile& file) = 0;

  /// Whether snapshots are being taken.
  [[nodiscard]] bool is_saved() const { return !path_.empty(); }
  /// Runs `work`, and says which layer it was making if it runs out of memory.
  void within_budget(const std::function<void()>& work);

  const Runtime& runtime_;
  MemoryBudget budget_;

 private:
  FileKind kind_;
  std::string path_;
  bool has_started_ = false;
  bool has_changed_ = false;
  bool has_file_ = false;
};

}  // namespace census::detail
