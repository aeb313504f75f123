#pragma once

#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/cover/instance.hpp>

namespace census::detail {

/// Lets a few words stand for a node of the search, in place of a bit for each option. There is a
/// mark for each item, and for each colour that it is given. An option that is taken sets the marks
/// of the entries that clash with its own, and an option is live while none of its marks is set.
/// The mark of a primary item has the item's number.
class Marks {
 public:
  static constexpr int kMost = 1024;

  /// Nothing if there would be more than kMost.
  static std::optional<Marks> of(const CoverInstance& instance);

  [[nodiscard]] int options() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] std::size_t entries() const { return of_entries_.size(); }
  [[nodiscard]] int words() const { return static_cast<int>(set_by_.size()); }
  [[nodiscard]] bool is_primary(int mark) const { return mark < primaries_; }
  [[nodiscard]] std::span<const std::uint16_t> of_option(int option) const {
    return std::span(of_entries_).subspan(starts_[option], starts_[option + 1] - starts_[option]);
  }
  /// One word of the marks that an option sets.
  [[nodiscard]] Bits set_by(int option, int word) const { return set_by_[word][option]; }

 private:
  int primaries_ = 0;
  std::vector<std::uint16_t> of_entries_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::vector<Bits>> set_by_;
};

}  // namespace census::detail
