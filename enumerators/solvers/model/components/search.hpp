#pragma once

#include <census/problem/execution.hpp>
#include <enumerators/solvers/model/components/counter.hpp>
#include <enumerators/solvers/model/components/encoding.hpp>

namespace census::detail::components {

/// About the work of a search by a tree of this cost.
double work_for(double cost);

/// The count of a network by its components, on all threads. What is saved of it is the counts in
/// its cache that took the most work, and it resumes by starting again with those.
class Search final : public Execution {
 public:
  /// It refers to the outline and the runtime.
  Search(const Outline& outline, const Runtime& runtime);

  /// Searches for a little, and looks for a better tree if that is not enough. Which tree it keeps
  /// depends on the outline alone, so a saved cache fits it.
  void tune_tree();

  void restore(const Snapshot& snapshot) override;
  bool advance(Clock::time_point until) override;
  std::optional<Progress> progress() override;
  bool snapshot(Snapshot& into) override;

  /// On one thread, for about so much work. It says whether the count is complete.
  bool attempt(double work);
  [[nodiscard]] double work() const { return counters_[0]->work(); }
  /// From what has been done so far.
  [[nodiscard]] double expected_work() const;

  // These need a complete count.
  [[nodiscard]] const Ways& ways() const { return finished_.load()->count(); }
  [[nodiscard]] const Grading& grading() const { return encoding_->grading; }
  void sample(Sampling& sampling);

 private:
  [[nodiscard]] EliminationTree tree_of(const Formula& formula) const;
  void start();

  const Runtime& runtime_;
  std::unique_ptr<Encoding> encoding_;
  Reservation memory_;
  EliminationTree tree_;
  double cost_ = 0;  // Of the tree that is laid out.
  std::optional<Layout> layout_;
  std::optional<Cache> cache_;
  std::vector<std::unique_ptr<Counter>> counters_;
  std::atomic<Counter*> finished_ = nullptr;
  double share_ = 0;
  bool has_file_ = false;
};

}  // namespace census::detail::components
