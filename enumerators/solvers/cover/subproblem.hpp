#pragma once

#include <enumerators/solvers/cover/marks.hpp>

namespace census::detail {

/// What is left of an exact cover at one node: its open items, and its live options, which are
/// numbered afresh from 0. It keeps its memory from one node to the next.
class Subproblem {
 public:
  /// An item's options are counted in groups of this many.
  static constexpr int kGroup = 4;

  /// A node branches on the first item with the fewest options. With `stops_at_one` that is the
  /// first with at most one, even if a later one has none.
  enum class Choice { least, stops_at_one };

  explicit Subproblem(const Marks& marks)
      : marks_(marks), options_of_(64 * marks.words()), set_by_(marks.words()) {}

  // These are called in this order, and items are added rising.
  void start(Choice choice);
  void add_item(int item);
  void add_option(int option);
  void finish();

  [[nodiscard]] Choice choice() const { return choice_; }
  [[nodiscard]] int words() const { return marks_.words(); }
  [[nodiscard]] int options() const { return static_cast<int>(ends_.size()); }
  [[nodiscard]] std::span<const std::uint16_t> items() const { return items_; }
  /// Filled up to whole groups with the number `options()`.
  [[nodiscard]] std::span<const std::uint16_t> options_of(int item) const {
    return options_of_[item];
  }
  /// The marks of one option after another.
  [[nodiscard]] std::span<const std::uint16_t> entries() const { return entries_; }
  /// Where each option's entries end.
  [[nodiscard]] std::span<const std::uint32_t> ends() const { return ends_; }
  /// For each option, one word of the marks that it sets.
  [[nodiscard]] std::span<const Bits> set_by(int word) const { return set_by_[word]; }

 private:
  const Marks& marks_;
  Choice choice_ = Choice::least;
  std::vector<std::uint16_t> items_;
  std::vector<std::vector<std::uint16_t>> options_of_;
  std::vector<std::uint16_t> entries_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::vector<Bits>> set_by_;
};

}  // namespace census::detail
