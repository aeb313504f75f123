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
  /// It looks for a good tree with at most so much work. It refers to the outline and the runtime.
  Search(const Outline& outline, double most_tree_work, const Runtime& runtime);

  void restore(const Snapshot& snapshot) override;
  bool advance(Clock::time_point until) override;
  std::optional<Progress> progress() override;
  bool snapshot(Snapshot& into) override;

  /// On one thread, for about so much work. It says whether the count is complete.
  bool attempt(double work);
  /// From what has been done so far.
  [[nodiscard]] double expected_work() const;

  // These need a complete count.
  [[nodiscard]] Answer answer(const Job& job) const;
  void sample(Sampling& sampling);

 private:
  const Runtime& runtime_;
  std::unique_ptr<Encoding> encoding_;
  double cost_ = 0;
  std::optional<Layout> layout_;
  std::optional<Reservation> memory_;
  std::optional<Cache> cache_;
  std::vector<std::unique_ptr<Counter>> counters_;
  std::atomic<Counter*> finished_ = nullptr;
  double share_ = 0;
  bool has_file_ = false;
};

}  // namespace census::detail::components
