// What makes this fast: a vertex does the same to all the states that have the same edges. Where a
// route passes through, it adds two runs of counts in vector lanes, and otherwise it follows a
// table. The runs of a window stay in the cache for all its vertices.

#include <enumerators/solvers/graph/brackets/window_kernel.hpp>

#include <algorithm>
#include <bit>

#include <census/platform/vector_targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "enumerators/solvers/graph/brackets/window_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace census::detail::graphs::HWY_NAMESPACE {
namespace {

template <class Add>
class Pass {
 public:
  Pass(const Window& window, Add add) : window_(window), add_(add) {}

  DenseProblem::Sums run() {
    const Word before = sum();
    for (unsigned vertex = 0; vertex < window_.vertices; ++vertex) {
      const unsigned lower = (1U << vertex) - 1;
      for (unsigned others = 0; others < 1U << (window_.vertices - 1); ++others) {
        const unsigned edges = (others & lower) | (others & ~lower) << 2;
        if (window_.runs[edges].size == 0) {
          pass_through(window_.rules[vertex], edges | 1U << vertex, edges | 2U << vertex);
        } else {
          const unsigned place = window_.ends_before + std::popcount(edges & lower);
          const unsigned ends = window_.ends_before + std::popcount(edges) + window_.ends_after;
          join_or_open(window_.rules[vertex], edges, edges | 3U << vertex,
                       window_.brackets.moves(ends / 2, place));
        }
      }
    }
    return {before, sum()};
  }

 private:
  /// It also notes which runs are all zeros.
  Word sum() {
    Word total = window_.cycles != nullptr ? *window_.cycles : 0;
    for (unsigned edges = 0; edges < 2U << window_.vertices; ++edges) {
      const auto [counts, size] = window_.runs[edges];
      Word any = 0;
      for (std::size_t i = 0; i < size; ++i) {
        total += counts[i];
        any |= counts[i];
      }
      is_used_[edges] = any != 0;
    }
    return total;
  }

  void clear(unsigned edges) {
    if (std::exchange(is_used_[edges], false))
      std::fill_n(window_.runs[edges].counts, window_.runs[edges].size, 0);
  }

  void pass_through(Window::Vertex rules, unsigned first, unsigned second) {
    if (!is_used_[first] && !is_used_[second]) return;
    Word* __restrict const down = window_.runs[first].counts;
    Word* __restrict const right = window_.runs[second].counts;
    const Add add = add_;
    for (std::size_t i = 0, size = window_.runs[first].size; i < size; ++i)
      down[i] = right[i] = add(down[i], right[i]);
    is_used_[first] = is_used_[second] = true;
    if (!rules.may_go_down) clear(first);
    if (!rules.may_go_right) clear(second);
  }

  void join_or_open(Window::Vertex rules, unsigned neither, unsigned both,
                    const Brackets::Moves& moves) {
    const Add add = add_;
    const auto [shorter, size] = window_.runs[neither];
    Word* const longer = window_.runs[both].counts;
    if (neither == 0 && window_.cycles != nullptr && rules.may_close)
      *window_.cycles = window_.visits_all ? longer[0] : add(*window_.cycles, longer[0]);
    const bool opens = is_used_[neither] && rules.may_go_down && rules.may_go_right;
    // No join reads the places of the openings, so those can be written first.
    const std::uint32_t* const openings = moves.openings.data();
    if (opens) {
      for (std::size_t i = 0; i < size; ++i) longer[openings[i]] = shorter[i];
    }
    if (window_.visits_all) clear(neither);
    if (is_used_[both]) {
      for (const auto [from, to] : moves.joins)
        shorter[to] = add(shorter[to], std::exchange(longer[from], 0));
      is_used_[neither] = true;
    }
    opens ? void(is_used_[both] = true) : clear(both);
  }

  const Window& window_;
  Add add_;
  std::array<bool, 2 << Window::kMostVertices> is_used_{};
};

DenseProblem::Sums advance(const Window& window) {
  if (window.arithmetic.is_real) return Pass(window, AddReals()).run();
  if (window.arithmetic.modulus == 0) return Pass(window, AddWords()).run();
  return Pass(window, AddResidues{window.arithmetic.modulus}).run();
}

}  // namespace
}  // namespace census::detail::graphs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
census::detail::DenseProblem::Sums census::detail::graphs::advance_window(const Window& window,
                                                                          Simd simd) {
  return CENSUS_KERNEL(advance, simd)(window);
}
#endif
