#pragma once

#include <census/layers/dense/arithmetic.hpp>
#include <census/layers/seat.hpp>
#include <census/problem/job.hpp>
#include <census/search/estimate.hpp>

// Dense layers. Where the states that occur have a regular form, they are numbered, and a layer is
// only their counts. A count is always one word, so a long one takes several passes.
namespace census::detail {

/// See `Seat::form`.
inline constexpr const char* kDenseForm = "dense";

/// What a count in dense layers takes.
struct DenseSize {
  /// On one core, for the remainder by this modulus unless it is 0.
  [[nodiscard]] double nanoseconds(Word modulus) const;

  double states = 0;  ///< Of all the layers.
  double widest = 0;
  double bytes = 0;
  double count_bits = 0;  ///< A guess.
  double pass_nanoseconds = 0;
};

class DenseProblem {
 public:
  /// A count that is wanted. A sweep has one for each size.
  struct Goal {
    std::uint64_t stages;     ///< It is read after so many, and at least one.
    std::uint64_t most_bits;  ///< It is no longer.
  };
  struct Layout {
    [[nodiscard]] std::uint64_t stages() const { return goals.back().stages; }

    std::uint64_t words;      ///< That the counts need.
    std::uint64_t root;       ///< The place of the one state of the first layer.
    std::vector<Goal> goals;  ///< Their stages never fall.
    /// No count has come through a longer chain of additions.
    std::uint64_t additions;
    Word encoding;  ///< It must change whenever the numbering, the stages or the goals do.
  };
  /// Of the words of some states, modulo 2^64.
  struct Sums {
    Word before = 0;
    Word after = 0;
  };

  virtual ~DenseProblem() = default;

  [[nodiscard]] virtual Layout layout() const = 0;
  [[nodiscard]] virtual DenseSize size() const = 0;
  /// Those of the counts that are in use before a stage.
  [[nodiscard]] virtual std::span<Word> layer(std::uint64_t /*stage*/,
                                              std::span<Word> counts) const {
    return counts;
  }
  /// A stage goes through one layer or several, in groups of states that can be done at once.
  [[nodiscard]] virtual std::uint64_t groups(std::uint64_t stage) const = 0;
  virtual Sums advance(std::uint64_t stage, std::uint64_t group, Arithmetic arithmetic,
                       std::span<Word> counts) const = 0;
  /// It leaves the layer as it is.
  virtual Word read(std::size_t goal, Arithmetic arithmetic, std::span<Word> counts,
                    const Runtime& runtime) const = 0;
};

/// Does the groups of a stage on all threads, and adds up their sums.
DenseProblem::Sums in_groups(std::uint64_t groups, const Runtime& runtime,
                             const std::function<DenseProblem::Sums(std::uint64_t)>& advance);

/// The count of each goal, which is right only by the modulus unless that is 0. It has checkpoints,
/// and MPI ranks divide the passes.
std::vector<Integer> count_goals(const DenseProblem& problem, Word modulus, const Runtime& runtime,
                                 Seat seat);
/// The same for one goal, by the job's working modulus.
Answer count_dense(const DenseProblem& problem, const Job& job, const Runtime& runtime, Seat seat);

Estimate estimate_dense(const DenseSize& size, const Job& job, const Runtime& runtime);

}  // namespace census::detail
