#pragma once

#include <census/search/search.hpp>
#include <enumerators/puzzles/pawns/rules.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail::pawn {

/// The search for a digest on a small or crowded board, where a pattern can be spread in too few
/// ways to fill the vectors. It fills a rank at a time, along the longer side. What the other ranks
/// can hold depends only on the odd files and the pawns left, so short lists of those endings are
/// tabulated, and taken in bulk.
class RowSearch {
 public:
  /// What is still to be done.
  struct Rest {
    int ranks = 0;
    int pawns = 0;
    Bits odd = 0;  // The files with an odd number of pawns.
  };

  struct State {
    Rest rest;
    std::uint64_t keys = 0;  // Of the pawns placed.
  };

  static bool suits(const Job& job);

  explicit RowSearch(const Rules& rules);

  [[nodiscard]] State root() const { return {{ranks_, pawns_}}; }
  /// The last rank is always tabulated, so every solution is taken in bulk.
  [[nodiscard]] static bool solved(const State&) { return false; }
  [[nodiscard]] std::int64_t statistic(const State&) const { return pawns_; }

  void children(const State& s, auto&& visit) const {
    for_next_ranks(s.rest, [&](const Rest& rest, std::uint64_t keys) {
      visit(State{rest, s.keys + keys});
    });
  }

  [[nodiscard]] bool mixable(const State& s) const { return !endings(s.rest).empty(); }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (!mixable(s)) return {};
    return endings(s.rest).size();
  }

  void mix_below(const State& s, SearchPath, DigestAccumulator& accumulator) const {
    DigestAccumulator::Keys lists[] = {endings(s.rest)};
    accumulator.product(s.keys, lists);
  }

 private:
  /// Every way to fill the last open rank that leads to a solution: what is left, and its keys.
  void for_next_ranks(const Rest& rest, auto&& visit) const {
    if (rest.ranks == 0) return;
    for (const Bits files : even_sets_) {
      const Rest next{rest.ranks - 1, rest.pawns - size_of(files), rest.odd ^ files};
      if (next.pawns < 0) return;
      if (ways(next) > 0) visit(next, keys_[next.ranks << files_ | files]);
    }
  }

  /// The stage of a search: its ranks and pawns. Pawns always come in pairs.
  [[nodiscard]] std::size_t stage(const Rest& rest) const {
    return rest.ranks * (pawns_ / 2 + 1) + rest.pawns / 2;
  }
  /// Files are alike, so only the number of odd ones matters.
  [[nodiscard]] std::size_t shape(const Rest& rest) const {
    return stage(rest) * (files_ + 1) + size_of(rest.odd);
  }
  /// The odd files are even in number, so the first follows from the others.
  [[nodiscard]] std::size_t place(const Rest& rest) const {
    return (stage(rest) << files_ | rest.odd) / 2;
  }

  [[nodiscard]] double ways(const Rest& rest) const { return ways_[shape(rest)]; }
  /// Empty unless they are tabulated.
  [[nodiscard]] DigestAccumulator::Keys endings(const Rest& rest) const {
    const std::size_t at = place(rest);
    return std::span(endings_).subspan(starts_[at], starts_[at + 1] - starts_[at]);
  }

  void for_shapes(auto&& visit) const;
  [[nodiscard]] bool is_reached(const Rest& rest) const;
  void count_ways();
  [[nodiscard]] double longest_list() const;
  void tabulate(double longest);
  void add_endings(const Rest& rest);

  int ranks_;
  int files_;
  int pawns_;
  std::vector<Bits> even_sets_;         // Of files, the smallest first.
  std::vector<std::uint64_t> keys_;     // By rank, then set of files.
  std::vector<double> ways_;            // By shape. They are exact wherever they are small.
  std::vector<std::uint32_t> starts_;   // By place, where its endings start.
  std::vector<std::uint64_t> endings_;  // Sums of keys.
};

}  // namespace census::detail::pawn
