#pragma once

#include "support/trees.hpp"

namespace census::test {

/// A synthetic tree as a do/undo problem, in which the branches to some nodes fail.
struct Undoing {
  struct Worker {
    [[nodiscard]] bool solved() const { return tree.solved(path.back()); }
    [[nodiscard]] int branches() const { return tree.fanout(path.back()); }
    [[nodiscard]] std::int64_t statistic() const { return tree.statistic(path.back()); }
    bool descend(int branch) {
      const Synthetic::State child = Synthetic::child(path.back(), branch);
      if (fails(child)) return false;
      path.push_back(child);
      return true;
    }
    void backtrack() { path.pop_back(); }

    Synthetic tree;
    std::vector<Synthetic::State> path{{0, 0}};
  };

  static bool fails(Synthetic::State s) { return s.label % 7 == 1; }
  [[nodiscard]] Worker worker() const { return {tree}; }

  /// A tree of values with the same solutions.
  [[nodiscard]] Synthetic as_values() const {
    return {[plain = tree](Synthetic::State s) { return fails(s) ? 0 : plain.fanout(s); },
            [plain = tree](Synthetic::State s) { return !fails(s) && plain.solved(s); }};
  }

  [[nodiscard]] Family family() const {
    return {.name = "undoing",
            .methods = {search([copy = *this](const Job&) { return copy; })},
            .statistics = {"depth"}};
  }

  Synthetic tree;
};

}  // namespace census::test
