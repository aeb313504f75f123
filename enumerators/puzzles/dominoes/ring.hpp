#pragma once

#include <census/base/random.hpp>
#include <census/runtime/runtime.hpp>

#include <array>
#include <vector>

namespace census::detail {

/// Draws closed chains of all the given tiles, each as likely as any other.
class RandomRings {
 public:
  /// There must be such a chain.
  explicit RandomRings(const std::vector<std::array<int, 2>>& tiles);

  /// The values of a chain; its last is its first again.
  const std::vector<int>& draw(Random& random, Pacer& pacer);

 private:
  bool try_once(Random& random);

  std::vector<int> value_of_;                // Tile t has the ends 2t and 2t + 1.
  std::vector<std::vector<int>> ends_with_;  // By value.
  std::vector<std::vector<int>> unused_;
  std::vector<int> chain_;
};

}  // namespace census::detail
