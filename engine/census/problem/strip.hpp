#pragma once

#include <census/problem/parameter.hpp>

#include <functional>
#include <memory>
#include <optional>

// What a family supplies so that a table can sweep it; see strips/sweep.hpp.
namespace census::detail {

class DenseProblem;

/// The children of one state, in one layer. States are equal if their bytes are.
using ChildVisitor = std::function<void(std::string_view child, std::uint32_t ways)>;
/// Any thread may call it.
using Stage = std::function<void(std::string_view state, const ChildVisitor& visit)>;

/// A problem whose layers repeat as it grows.
struct Strip {
  /// The solutions are the ways from the root through the head, the body some number of times, and
  /// the tail.
  struct Pattern {
    std::string root;
    std::vector<Stage> head;
    std::vector<Stage> body;
    std::vector<Stage> tail;
  };

  /// The size `first + r + j * patterns.size()` has pattern r, and goes through its body j times.
  std::uint64_t first = 1;
  std::vector<Pattern> patterns;
  /// What was taken on trust, as the end of "It assumes that". It is empty if nothing was.
  std::string assumption;
  std::uint64_t worthwhile_from = 0;  ///< Smaller sizes are quicker to count one by one.

  /// A way to sweep a wide strip with no transfer matrix.
  struct DenseForm {
    std::string method;  ///< The one that it stands in for.
    /// It has a goal for each size from `first` to `last`, or is null if it does not apply.
    std::function<std::unique_ptr<DenseProblem>(std::uint64_t first, std::uint64_t last,
                                                const Runtime&)>
        make;
  };
  std::vector<DenseForm> dense_forms;  ///< The best first.
};

struct StripRequest {
  std::string name;  ///< Of the option or the index that grows.
  /// The parameters at any size, with no model.
  std::function<Params(std::uint64_t size)> params_at;
  std::optional<std::uint64_t> last;  ///< The greatest size that is wanted, unless all are.
};

/// How a family's plain counts are swept.
struct StripRules {
  /// The options along which a table sweeps by itself.
  std::vector<std::string> options;
  /// Or else a text option of assignments such as `n=8`, one of which `--along` supplies.
  std::string assignments;
  std::string method;          ///< The one that a sweep stands in for.
  std::string second_opinion;  ///< The one that confirms it.
  /// Throws OutOfReach, with the cause alone, if the rows can only be counted one by one, and any
  /// other UsageError if the problem does not repeat as the user says.
  std::function<Strip(const StripRequest&, const Runtime&)> make;
};

}  // namespace census::detail
