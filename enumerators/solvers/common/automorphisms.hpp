#pragma once

#include <census/symmetry/group.hpp>
#include <census/symmetry/permutation.hpp>
#include <enumerators/solvers/common/vertex_order.hpp>

#include <mutex>

// The symmetries of a problem, found as the automorphisms of a coloured graph.
namespace census::detail {

struct ColouredGraph {
  Neighbours neighbours;
  std::vector<std::uint64_t> colours;  ///< An automorphism keeps each vertex's.
  /// The group is wanted for what it does to this many of the first vertices.
  std::uint32_t points = 0;
};

/// A model's group of automorphisms, which nauty finds when it is first asked for.
class Automorphisms {
 public:
  static constexpr std::size_t kMostElements = 500'000;
  static constexpr std::size_t kMostEntries = 50'000'000;  ///< Elements times points.

  /// The runtime limits the work, and is told the order of the group.
  Automorphisms(std::function<ColouredGraph()> make, Runtime runtime)
      : make_(std::move(make)), runtime_(std::move(runtime)) {}

  /// The group, whose motions do this to a solution's pairs. Throws ResourceError if it is too
  /// large.
  [[nodiscard]] Group group(Pair (*move)(const Permutation&, Pair)) const;
  /// The permutation of that group's motion with this number.
  [[nodiscard]] const Permutation& element(std::size_t motion) const {
    return elements()->all[motion];
  }

 private:
  struct Elements {
    explicit Elements(const Runtime& runtime) : memory(runtime, "listing the symmetries") {}

    Reservation memory;
    std::vector<Permutation> all;  // The identity comes first.
    std::vector<std::uint64_t> conjugates;
  };
  [[nodiscard]] std::shared_ptr<const Elements> elements() const;

  std::function<ColouredGraph()> make_;
  Runtime runtime_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Elements> elements_;
};

}  // namespace census::detail
