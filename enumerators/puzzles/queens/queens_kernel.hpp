#pragma once

#include <census/platform/machine.hpp>

#include <cstdint>

namespace census::detail {

/// The columns with no queen yet, and those of the next row that each kind of diagonal attacks.
struct QueensRow {
  std::uint32_t free;
  std::uint32_t rising;
  std::uint32_t falling;

  [[nodiscard]] std::uint32_t safe() const { return free & ~(rising | falling); }
};

inline constexpr int kMostKernelRows = 12;

/// The ways to fill from 2 to kMostKernelRows rows.
std::uint64_t count_queens(QueensRow row, Simd simd);

}  // namespace census::detail
