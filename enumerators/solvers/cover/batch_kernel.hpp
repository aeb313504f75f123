#pragma once

#include <census/platform/machine.hpp>
#include <enumerators/solvers/cover/subproblem.hpp>

#include <memory>

namespace census::detail {

/// Finds the branches of a whole batch of nodes at once.
class BatchKernel {
 public:
  static constexpr int kMostNodes = 512;

  /// An option of the subproblem, to be taken at a node of the batch.
  struct Branch {
    [[nodiscard]] std::uint32_t node() const { return code % kMostNodes; }
    [[nodiscard]] std::uint32_t option() const { return code / kMostNodes; }

    std::uint32_t code;
  };

  struct Outcome {
    std::size_t solved;
    std::size_t branches;
  };

  /// What the kernel works in. Nothing in it lasts from one batch to the next.
  struct Scratch {
    struct alignas(kMostNodes / 8) Vector {
      Bits words[kMostNodes / 64];
    };

    std::unique_ptr<Vector[]> by_mark;
    std::unique_ptr<Vector[]> by_option;
    std::unique_ptr<Bits[]> words;
    std::unique_ptr<Branch[]> firsts;
  };

  /// At most the memory that one takes.
  static std::size_t bytes_for(int words, int options);

  BatchKernel(int words, int options, Simd simd);

  /// The nodes in a batch: one for each bit of a vector.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// `nodes` holds the first word of each node's marks, then the second, and so on. The branches
  /// are written only if they all fit.
  Outcome branch(const Subproblem& problem, const Bits* nodes, std::span<Branch> branches);

 private:
  Simd simd_;
  std::size_t size_;
  Scratch scratch_;
};

}  // namespace census::detail
