#pragma once

#include <enumerators/cover/instance.hpp>

namespace census::detail {

/// The live options of each item as a sparse set (Knuth's dancing cells), with a tournament over
/// the primary items for the one with the fewest branches. Choices are undone in the reverse order.
class Cells {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  /// Takes an option for an item and drops that item's earlier options; or with kNone, drops them
  /// all.
  struct Choice {
    std::uint32_t item;
    std::uint32_t option;
  };

  explicit Cells(const CoverInstance& instance);
  static double bytes_for(const CoverInstance& instance) {
    return 24.0 * static_cast<double>(instance.entries.size() + 4 * instance.items.size());
  }

  void choose(Choice choice);
  void undo(Choice choice);

  /// The item to branch on; kNone if every one is settled.
  std::uint32_t scarcest();
  /// Fills an empty list. It depends on the choices made, and not on what was done and undone.
  void list_branches(std::uint32_t item, std::vector<Choice>& choices) const;

 private:
  struct Set {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    int taken = 0;
    bool is_stale = false;  // In the tournament.
  };

  void hide(std::uint32_t option);
  void hide_from(std::uint32_t item, const auto& should_hide);
  void touch(std::uint32_t item);
  [[nodiscard]] std::uint64_t standing(std::uint32_t item) const;

  const CoverInstance& instance_;
  std::vector<Set> sets_;
  std::vector<std::uint32_t> cells_;      // Entries, the live ones first in each set.
  std::vector<std::uint32_t> cell_of_;    // By entry.
  std::vector<std::uint32_t> option_of_;  // By entry.
  std::vector<std::uint32_t>
      hidden_;  // Options in the order hidden, with kNone before each choice's.
  std::vector<std::uint64_t> tournament_;
  std::vector<std::uint32_t> stale_;
};

}  // namespace census::detail
