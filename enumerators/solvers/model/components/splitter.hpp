#pragma once

#include <enumerators/solvers/model/components/residue.hpp>

namespace census::detail::components {

/// Some open bits that share no open clause with the others.
struct Component {
  static constexpr std::uint32_t kNoMask = ~0U;

  std::uint32_t first_bit;
  std::uint32_t last_bit;
  Var branch;  ///< It is counted if any of the variables is.
  /// Where its words start in the splitter's masks, unless it is all that is open in its range.
  std::uint32_t mask = kNoMask;
  /// Whether its branches are put to the oracle. So were those of every component around it.
  bool is_large = false;

  [[nodiscard]] std::uint32_t first_word() const { return first_bit / 64; }
  [[nodiscard]] std::uint32_t end_word() const { return last_bit / 64 + 1; }
};

/// Finds components, and keeps those that are waiting on a stack. Where the tree is narrow, they
/// are its subtrees, which cost nothing to find. Elsewhere it follows the open clauses. What it
/// finds depends on the open bits alone, so all threads meet the same components.
class Splitter {
 public:
  struct Mark {
    std::size_t components;
    std::size_t masks;
  };

  /// It refers to both.
  Splitter(const Layout& layout, Residue& residue);

  /// Pushes the components of all that is open in these words.
  void split(std::uint32_t first_word, std::uint32_t end_word);
  /// Leaves nothing else open in a component's words.
  void isolate(const Component& component);
  /// Appends a code for an isolated component. No other component has the same one.
  void add_key(const Component& component, std::vector<Bits>& keys) const;

  [[nodiscard]] Mark mark() const { return {waiting.size(), masks_.size()}; }
  void undo(Mark mark) {
    waiting.resize(mark.components);
    masks_.resize(mark.masks);
  }

  std::vector<Component> waiting;

 private:
  void follow_clauses(Component subtree);
  void grow_from(Var start, Component& component);
  [[nodiscard]] Var best_reached() const;

  const Layout& layout_;
  Residue& residue_;
  std::vector<Bits> masks_;
  std::vector<Bits> unseen_;
  std::vector<Bits> before_;
  std::vector<Var> reached_;
  std::vector<std::array<float, 2>> scores_;  // By variable.
};

}  // namespace census::detail::components
