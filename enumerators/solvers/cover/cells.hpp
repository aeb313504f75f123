#pragma once

#include <enumerators/solvers/cover/instance.hpp>

namespace census::detail {

/// The live options of each item as a sparse set (Knuth's dancing cells), with a tournament over
/// the primary items for the one with the fewest branches. Changes are undone in the reverse order.
class Cells {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  Cells(const CoverInstance& instance, const Runtime& runtime);

  static double bytes_for(const CoverInstance& instance) {
    return 12.0 * static_cast<double>(instance.entries.size() + instance.options() +
                                      4 * instance.items.size());
  }

  void hide(std::uint32_t option);
  /// How many options are hidden, and a return to an earlier such number.
  [[nodiscard]] std::size_t hidden() const { return hidden_.size(); }
  void restore(std::size_t hidden);

  /// Takes an option that is hidden already, and hides those that it rules out.
  void take(std::uint32_t option);
  /// Once they have been restored.
  void put_back(std::uint32_t option);

  /// The item to branch on; kNone if every one is settled.
  std::uint32_t scarcest();

  /// An item has a branch for each of its first options that leaves it enough later ones, and one
  /// more, for no option, if it has been taken often enough.
  [[nodiscard]] int branches(std::uint32_t item) const {
    return static_cast<int>(standing(item) >> 32);
  }
  /// In rising order, so that they depend on the choices made, and not on what was done and undone.
  void list_options(std::uint32_t item, std::vector<std::uint32_t>& options) const;
  [[nodiscard]] bool has_one_use_left(std::uint32_t item) const {
    return sets_[item].taken + 1 == instance_.items[item].most;
  }

 private:
  struct Set {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    int taken = 0;
    bool is_stale = false;  // In the tournament.
  };

  void touch(std::uint32_t item);
  [[nodiscard]] std::uint64_t standing(std::uint32_t item) const;

  const CoverInstance& instance_;
  std::vector<Set> sets_;
  std::vector<std::uint32_t> cells_;      // Entries, the live ones first in each set.
  std::vector<std::uint32_t> cell_of_;    // By entry.
  std::vector<std::uint32_t> option_of_;  // By entry.
  std::vector<std::uint32_t> hidden_;     // Options, in the order hidden.
  std::vector<std::uint64_t> tournament_;
  std::vector<std::uint32_t> stale_;
};

}  // namespace census::detail
