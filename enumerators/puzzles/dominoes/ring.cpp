#include <enumerators/puzzles/dominoes/ring.hpp>

namespace census::detail {

RandomRings::RandomRings(const std::vector<std::array<int, 2>>& tiles) {
  for (const std::array<int, 2>& tile : tiles) {
    for (const int value : tile) {
      if (value >= std::ssize(ends_with_)) ends_with_.resize(value + 1);
      ends_with_[value].push_back(static_cast<int>(value_of_.size()));
      value_of_.push_back(value);
    }
  }
}

const std::vector<int>& RandomRings::draw(Random& random, Pacer& pacer) {
  while (!try_once(random)) pacer.step(value_of_.size());
  return chain_;
}

/// Joins each end to any unused end of its value, the very first included. Every way to pair all
/// ends is then as likely, and each chain comes of equally many; those that close early are
/// rejected.
bool RandomRings::try_once(Random& random) {
  unused_ = ends_with_;
  const int first = static_cast<int>(random.below(value_of_.size()));
  chain_ = {value_of_[first]};
  for (int end = first;;) {
    const int value = chain_.emplace_back(value_of_[end ^ 1]);
    std::vector<int>& ends = unused_[value];
    std::erase(ends, end ^ 1);
    end = ends[random.below(ends.size())];
    if (end == first) return 2 * (chain_.size() - 1) == value_of_.size();
    std::erase(ends, end);
  }
}

}  // namespace census::detail
