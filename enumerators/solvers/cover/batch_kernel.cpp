// What makes this fast: the nodes are bit-sliced. A vector holds one fact about hundreds of nodes,
// a bit for each, so one instruction tests an entry, or adds to a count, in all of them.

#include <enumerators/solvers/cover/batch_kernel.hpp>

#include <cstring>

#include <census/platform/vector_targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "enumerators/solvers/cover/batch_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace census::detail::HWY_NAMESPACE {
namespace {

using Branch = BatchKernel::Branch;

constexpr int kWords = HWY_TARGET == HWY_AVX3 ? 8 : HWY_TARGET == HWY_AVX2 ? 4 : 2;

/// A set of nodes: bit b of word w is node b * kWords + w. It is the compiler's own vector, because
/// Highway's cannot be kept in arrays on SVE.
using Nodes = Bits __attribute__((vector_size(8 * kWords), may_alias));

HWY_INLINE bool any(Nodes nodes) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<Bits> tag;
  const auto words = hn::LoadU(tag, reinterpret_cast<const Bits*>(&nodes));
  return !hn::AllTrue(tag, hn::Eq(words, hn::Zero(tag)));
#else
  return (nodes[0] | nodes[1]) != 0;
#endif
}

/// Transposes a matrix of 64 by 64 bits in each word, by swapping ever smaller blocks.
template <int Half = 32>
HWY_INLINE void transpose(Nodes* rows) {
  constexpr Bits kLowHalves = ~Bits{0} / (only(Half) + 1);
  for (int block = 0; block < 64; block += 2 * Half) {
    for (int row = block; row < block + Half; ++row) {
      const Nodes change = (rows[row] >> Half ^ rows[row + Half]) & kLowHalves;
      rows[row] ^= change << Half;
      rows[row + Half] ^= change;
    }
  }
  if constexpr (Half > 1) transpose<Half / 2>(rows);
}

/// A binary number for each node. Its top digit stays set once a carry has reached it.
template <int Digits>
struct Counts {
  HWY_INLINE void add(Nodes a, Nodes b, Nodes c, Nodes d) {
    const Nodes first = add_at(0, a, b);
    Nodes carry = add_at(1, first, add_at(0, c, d));
    for (int digit = 2; digit < Digits - 1; ++digit) carry = add_at(digit, carry, Nodes{});
    digits[Digits - 1] |= carry;
  }

  /// A full adder. Returns the carry.
  HWY_INLINE Nodes add_at(int digit, Nodes a, Nodes b) {
    const Nodes carry = (a & b) | ((a ^ b) & digits[digit]);
    digits[digit] ^= a ^ b;
    return carry;
  }

  HWY_INLINE void raise_zero_to_one(Nodes where) {
    for (int digit = 1; digit < Digits; ++digit) where &= ~digits[digit];
    digits[0] |= where;
  }

  /// Takes the other's number where that is less, among some nodes. Returns where it did.
  HWY_INLINE Nodes lower_to(const Counts& other, Nodes among) {
    Nodes less{};
    for (int digit = 0; digit < Digits; ++digit)
      less ^= (less ^ digits[digit]) & (digits[digit] ^ other.digits[digit]);
    less &= among;
    for (int digit = 0; digit < Digits; ++digit)
      digits[digit] ^= (digits[digit] ^ other.digits[digit]) & less;
    return less;
  }

  Nodes digits[Digits];
};

class Batch {
 public:
  HWY_INLINE Batch(const Subproblem& problem, const BatchKernel::Scratch& scratch)
      : problem_(problem),
        marked_(reinterpret_cast<Nodes*>(scratch.by_mark.get())),
        lowers_(marked_ + 64 * problem.words()),
        live_(reinterpret_cast<Nodes*>(scratch.by_option.get())),
        offered_(live_ + problem.options() + 1),
        words_(scratch.words.get()),
        firsts_(scratch.firsts.get()) {}

  HWY_INLINE BatchKernel::Outcome branch(const Bits* nodes, std::span<Branch> branches) const {
    std::memcpy(marked_, nodes, 64 * problem_.words() * sizeof(Nodes));
    for (int word = 0; word < problem_.words(); ++word) transpose(marked_ + 64 * word);
    find_live_options();
    // Five digits are enough for most batches, and fourteen for the 4096 options of any item.
    if (!compare_items<5>()) compare_items<14>();
    offer_options();
    return {solved(), list_branches(branches)};
  }

 private:
  HWY_NOINLINE void find_live_options() const {
    const Nodes* const marked = marked_;
    const std::uint16_t* const entries = problem_.entries().data();
    Nodes* live = live_;
    std::size_t entry = 0;
    for (const std::size_t end : problem_.ends()) {
      Nodes dead = marked[entries[entry++]];
      for (; entry + 1 < end; entry += 2)
        dead |= marked[entries[entry]] | marked[entries[entry + 1]];
      *live++ = ~(dead | marked[entries[end - 1]]);  // The last may have been left over.
      entry = end;
    }
    *live = Nodes{};
  }

  /// Finds where each item has fewer options than all before it. Fails if a node's least number
  /// needs more digits.
  template <int Digits>
  HWY_NOINLINE bool compare_items() const {
    const Nodes* const live = live_;
    const Nodes stops = problem_.choice() == Subproblem::Choice::stops_at_one ? ~Nodes{} : Nodes{};
    Counts<Digits> least;
    for (Nodes& digit : least.digits) digit = ~Nodes{};
    Nodes unsolved{};
    for (const int item : problem_.items()) {
      const Nodes open = ~marked_[item];
      lowers_[item] = Nodes{};
      if (!any(open)) continue;
      const std::span<const std::uint16_t> its = problem_.options_of(item);
      Counts<Digits> count{};
      for (std::size_t i = 0; i < its.size(); i += Subproblem::kGroup)
        count.add(live[its[i]], live[its[i + 1]], live[its[i + 2]], live[its[i + 3]]);
      count.raise_zero_to_one(stops);
      lowers_[item] = least.lower_to(count, open);
      unsolved |= open;
    }
    return !any(least.digits[Digits - 1] & unsolved);
  }

  /// Each node branches on the last item that lowered its least number.
  HWY_NOINLINE void offer_options() const {
    Nodes* const offered = offered_;
    std::memset(offered, 0, (problem_.options() + 1) * sizeof(Nodes));
    Nodes settled{};
    for (std::size_t i = problem_.items().size(); i-- > 0;) {
      const int item = problem_.items()[i];
      const Nodes chosen = lowers_[item] & ~settled;
      if (!any(chosen)) continue;
      settled |= chosen;
      const std::span<const std::uint16_t> its = problem_.options_of(item);
      for (std::size_t group = 0; group < its.size(); group += Subproblem::kGroup) {
        for (int k = 0; k < Subproblem::kGroup; ++k) offered[its[group + k]] |= chosen;
      }
    }
  }

  [[nodiscard]] HWY_INLINE std::size_t solved() const {
    Nodes nodes = ~Nodes{};
    for (const int item : problem_.items()) nodes &= marked_[item];
    std::size_t count = 0;
    for (int word = 0; word < kWords; ++word) count += size_of(nodes[word]);
    return count;
  }

  /// Each round takes one bit from every word that has any left, so no jump depends on a node.
  HWY_NOINLINE std::size_t list_branches(std::span<Branch> branches) const {
    Bits* const words = words_;
    Branch* const firsts = firsts_;  // What the lowest bit of each word stands for.
    const Nodes* const live = live_;
    const Nodes* const offered = offered_;
    std::size_t size = 0;
    std::size_t count = 0;
    for (std::uint32_t option = 0, end = problem_.options(); option < end; ++option) {
      const Nodes taken = offered[option] & live[option];
      if (!any(taken)) continue;
      for (std::uint32_t word = 0; word < kWords; ++word) {
        words[size] = taken[word];
        firsts[size] = {option * BatchKernel::kMostNodes + word};
        size += taken[word] != 0;
        count += size_of(taken[word]);
      }
    }
    if (count > branches.size()) return count;
    for (Branch* next = branches.data(); size > 0;) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < size; ++i) {
        const Bits word = words[i];
        const Branch first = firsts[i];
        *next++ = {first.code + kWords * least_of(word)};
        words[kept] = word & (word - 1);
        firsts[kept] = first;
        kept += words[kept] != 0;
      }
      size = kept;
    }
    return count;
  }

  const Subproblem& problem_;
  Nodes* marked_;   // By mark.
  Nodes* lowers_;   // By item.
  Nodes* live_;     // By option, with an empty set for the one that fills up groups.
  Nodes* offered_;  // By option: the nodes that branch on one of its items.
  Bits* words_;
  Branch* firsts_;
};

std::size_t batch_size() { return 64 * kWords; }

BatchKernel::Outcome branch_batch(const Subproblem& problem, const BatchKernel::Scratch& scratch,
                                  const Bits* nodes, std::span<Branch> branches) {
  return Batch(problem, scratch).branch(nodes, branches);
}

}  // namespace
}  // namespace census::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace census::detail {

std::size_t BatchKernel::bytes_for(int words, int options) {
  return sizeof(Scratch::Vector) * (128 * words + 4 * (options + 1));
}

BatchKernel::BatchKernel(int words, int options, Simd simd)
    : simd_(simd),
      size_(CENSUS_KERNEL(batch_size, simd)()),
      scratch_{std::make_unique_for_overwrite<Scratch::Vector[]>(2 * 64 * words),
               std::make_unique_for_overwrite<Scratch::Vector[]>(2 * (options + 1)),
               std::make_unique_for_overwrite<Bits[]>(size_ / 64 * options),
               std::make_unique_for_overwrite<Branch[]>(size_ / 64 * options)} {}

BatchKernel::Outcome BatchKernel::branch(const Subproblem& problem, const Bits* nodes,
                                         std::span<Branch> branches) {
  return CENSUS_KERNEL(branch_batch, simd_)(problem, scratch_, nodes, branches);
}

}  // namespace census::detail
#endif
