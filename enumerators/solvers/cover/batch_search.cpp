#include <enumerators/solvers/cover/batch_search.hpp>

#include <census/runtime/task_graph.hpp>

namespace census::detail {

using cover_tuning::kStackRoom;

std::size_t BatchSearch::bytes_for(const Marks& marks) {
  const std::size_t node = sizeof(Bits) * marks.words();
  const std::size_t subproblem = 2 * (node * marks.options() + 4 * marks.entries());
  return kStackRoom * (node + sizeof(BatchKernel::Branch)) + BatchKernel::kMostNodes * node +
         subproblem + BatchKernel::bytes_for(marks.words(), marks.options());
}

BatchSearch::BatchSearch(const Marks& marks, const Runtime& runtime)
    : runtime_(runtime),
      problem_(marks),
      kernel_(marks.words(), marks.options(), runtime.simd()),
      batch_(marks.words() * kernel_.size()),
      branches_(std::make_unique_for_overwrite<BatchKernel::Branch[]>(kStackRoom)),
      stack_(std::make_unique_for_overwrite<Bits[]>(marks.words() * kStackRoom)) {}

std::optional<BatchSearch::Found> BatchSearch::count() {
  const std::uint64_t wanted =
      std::min(cover_tuning::kMostNodesWanted,
               cover_tuning::kMostNodesTimesEntries / (problem_.entries().size() + 1)) /
      std::clamp(planned_threads(runtime_) / 2, 1U, cover_tuning::kFinestDivision);
  // The subproblem holds only live options, so its root needs no marks.
  for (int word = 0; word < problem_.words(); ++word) stack(word)[0] = 0;
  height_ = 1;
  Found found;
  const auto search_up_to = [&](std::uint64_t nodes) {
    while (height_ > 0 && found.nodes < nodes) {
      if (!expand(std::min(height_, kernel_.size()), found)) return false;
    }
    return true;
  };
  if (search_up_to(cover_tuning::kNodesBeforeEstimate) && seems_within(wanted) &&
      search_up_to(cover_tuning::kMostOverrun * wanted) && height_ == 0)
    return found;
  return {};
}

/// Replaces the top nodes of the stack with their children, or fails.
bool BatchSearch::expand(std::size_t nodes, Found& found) {
  assert(nodes <= std::min(height_, kernel_.size()));
  // The batch is filled up with nodes that have every mark, and so pass for solutions.
  const std::size_t fillers = kernel_.size() - nodes;
  height_ -= nodes;
  for (int word = 0; word < problem_.words(); ++word) {
    Bits* const end = std::copy_n(stack(word) + height_, nodes, &batch_[word * kernel_.size()]);
    std::fill_n(end, fillers, ~Bits{0});
  }
  // Room for one batch is kept free, for a sample.
  assert(height_ + kernel_.size() <= kStackRoom);
  const std::size_t room = kStackRoom - kernel_.size() - height_;
  const auto [solved, branches] = kernel_.branch(problem_, batch_.data(), {branches_.get(), room});
  if (branches > room || runtime_.stop_requested()) return false;

  for (int word = 0; word < problem_.words(); ++word) {
    const Bits* const parents = &batch_[word * kernel_.size()];
    const std::span<const Bits> set_by = problem_.set_by(word);
    Bits* child = stack(word) + height_;
    for (const BatchKernel::Branch branch : std::span(branches_.get(), branches))
      *child++ = parents[branch.node()] | set_by[branch.option()];
  }
  height_ += branches;
  assert(solved >= fillers);
  found.solutions += solved - fillers;
  found.nodes += branches;
  return true;
}

/// Estimates the nodes below those of the stack by stochastic enumeration: each level is thinned
/// to one batch, which then stands for all of it. On success the stack is as it was.
bool BatchSearch::seems_within(std::uint64_t most_nodes) {
  const std::size_t top = height_;
  double weight = 1;
  double estimate = 0;
  for (std::size_t first = 0; height_ > first; first = top) {
    const std::size_t level = height_ - first;
    const std::size_t kept = std::min(level, kernel_.size());
    for (int word = 0; word < problem_.words(); ++word) {
      for (std::size_t i = 0; i < kept; ++i)
        stack(word)[top + i] = stack(word)[first + i * level / kept];
    }
    height_ = top + kept;
    Found sample;
    if (!expand(kept, sample)) return false;
    weight *= static_cast<double>(level) / static_cast<double>(kept);
    estimate += weight * static_cast<double>(sample.nodes);
    if (estimate > static_cast<double>(most_nodes)) return false;
  }
  return true;
}

}  // namespace census::detail
