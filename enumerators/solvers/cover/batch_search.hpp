#pragma once

#include <enumerators/solvers/cover/batch_kernel.hpp>
#include <enumerators/solvers/cover/tuning.hpp>

namespace census::detail {

/// Searches a subproblem depth first, a batch of nodes at a time. It cannot be paused or shared
/// among threads, so it declines a tree that would take long. Each thread needs its own.
class BatchSearch {
 public:
  struct Found {
    std::uint64_t solutions = 0;
    std::uint64_t nodes = 0;  ///< Below the root.
  };

  /// About the most memory that one takes.
  static std::size_t bytes_for(const Marks& marks);

  BatchSearch(const Marks& marks, const Runtime& runtime);

  /// To be filled in before each `count`.
  [[nodiscard]] Subproblem& problem() { return problem_; }

  /// Nothing if the tree is too large or too wide, or if the run should stop.
  std::optional<Found> count();

 private:
  [[nodiscard]] bool expand(std::size_t nodes, Found& found);
  [[nodiscard]] bool seems_within(std::uint64_t most_nodes);
  [[nodiscard]] Bits* stack(int word) { return stack_.get() + word * cover_tuning::kStackRoom; }

  const Runtime& runtime_;
  Subproblem problem_;
  BatchKernel kernel_;
  std::vector<Bits> batch_;
  std::unique_ptr<BatchKernel::Branch[]> branches_;
  std::unique_ptr<Bits[]> stack_;  // For each word of the marks, that word of each node.
  std::size_t height_ = 0;
};

}  // namespace census::detail
