#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace census::detail::csp {

/// A list for each of the numbers below a bound, all in one array.
template <class Item>
class Lists {
 public:
  struct Entry {
    std::uint32_t list;
    Item item;
  };

  Lists() = default;
  /// Each list keeps its items in the order given.
  Lists(std::size_t lists, const std::vector<Entry>& entries)
      : starts_(lists + 2), items_(entries.size()) {
    for (const Entry& entry : entries) ++starts_[entry.list + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Entry& entry : entries) items_[starts_[entry.list + 1]++] = entry.item;
  }

  std::span<const Item> operator[](std::size_t list) const {
    return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace census::detail::csp
