#pragma once

#include <census/search/search.hpp>
#include <enumerators/solvers/common/bits.hpp>

namespace census::detail::pawn {

/// A placement is a pattern with no empty line or slot, spread out over the board. The search
/// picks the pattern's width, its pawns, a file for each slot, and last a rank for each line.
/// Ranks run along the board's longer side, since it is their choices that fill the vectors.
///
/// A count of least members, which needs no particular order, takes ranks to be rows. It also
/// settles at the first line whether the last is as near to its edge, so that the lines between
/// can be taken in bulk.
class PatternSearch {
 public:
  static constexpr int kWidestPattern = 128;

  struct State {
    WideBits odd = 0;     // Slots with an odd number of pawns.
    WideBits unused = 0;  // Slots with none.
    int width = 0;
    int lines = 0;
    int left = 0;         // Pawns still to place.
    int spread = 0;       // Slots and lines that have their file or rank.
    int next = 0;         // The first slot, file or rank that may be picked.
    int margin = 0;       // Ranks at the far end that the lines must keep out of.
    bool pinned = false;  // Whether the last line is to take the first of those all the same.
  };

  explicit PatternSearch(const Job& job)
      : counts_least_(
            job.goal == Question::Goal::evaluate && job.filters_classes() && job.prunes_classes() &&
            std::min(job.params.number("cols"), job.params.number("pawns") / 2) <= kWidestPattern),
        lists_(job.goal == Question::Goal::list || job.goal == Question::Goal::solve),
        turned_(!counts_least_ && job.params.number("cols") > job.params.number("rows")),
        ranks_(job.params.number(turned_ ? "cols" : "rows")),
        files_(job.params.number(turned_ ? "rows" : "cols")),
        pawns_(job.params.number("pawns")),
        widest_(pawns_ % 2 == 0 && pawns_ <= ranks_ * files_ ? std::min(files_, pawns_ / 2) : 0) {
    if (widest_ > kWidestPattern) {
      throw OutOfReach("a search needs one side of at most {} squares, or at most {} pawns",
                       kWidestPattern, 2 * kWidestPattern);
    }
    for (int square = 0; job.digest && square < ranks_ * files_; ++square) {
      keys_.push_back(key(square_at(square % ranks_, square / ranks_)));
    }
  }

  [[nodiscard]] State root() const { return {.left = pawns_}; }
  [[nodiscard]] bool solved(const State& s) const {
    return s.left == 0 && s.spread == s.width + s.lines;
  }
  [[nodiscard]] std::int64_t statistic(const State&) const { return pawns_; }

  void children(const State& s, auto&& visit) const {
    if (s.left == 0) return spread_out(s, visit);
    if (s.width == 0) {
      for (int width = 2; width <= widest_; ++width) {
        const State empty{
            .unused = below<WideBits>(width), .width = width, .left = s.left, .next = width};
        if (can_finish(empty)) visit(empty, width);
      }
      return;
    }
    place_in_line(s, s.lines, s.next, visit);
    if (s.left % 2 == 0 && s.lines < ranks_) place_in_line(s, s.lines + 1, 0, visit);
  }

  void solution(const State& s, SearchPath path, Solution& out) const {
    // Copied and then changed in place, which is quicker than a push for each pawn.
    const SearchPath pawns = pattern(path);
    for (auto pawn = out.insert(out.end(), pawns.begin(), pawns.end()); pawn != out.end(); ++pawn)
      *pawn = square_at(spot(path, s.width + pawn->first), spot(path, pawn->second));
  }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (s.left > 0) return {};
    if (s.spread >= s.width) return Count::choose(ranks_ - s.margin - s.next, free_lines(s));
    return Count::choose(files_ - s.next, s.width - s.spread) * Count::choose(ranks_, s.lines);
  }

  /// Only the last line lacks its rank.
  [[nodiscard]] bool children_form_run(const State& s) const {
    return s.left == 0 && s.spread + 1 == s.width + s.lines;
  }

  [[nodiscard]] bool mixable(const State& s) const { return s.left == 0 && s.spread >= s.width; }

  /// Row i of the table holds the keys of the i-th unranked line, on each rank it can take.
  void mix_below(const State& s, SearchPath path, DigestAccumulator& accumulator) const {
    const int ranked = s.spread - s.width;
    const int rows = free_lines(s);
    const int choices = ranks_ - s.margin - s.next - rows + 1;
    const std::span<std::uint64_t> table = DigestAccumulator::scratch(rows * choices);
    std::fill(table.begin(), table.end(), 0);
    std::uint64_t base = 0;
    for (const auto& [line, slot] : pattern(path)) {
      const std::uint64_t* file = &keys_[spot(path, slot) * ranks_];
      if (const std::int64_t row = line - ranked; row < 0) {
        base += file[spot(path, s.width + line)];
      } else if (row == rows) {
        base += file[ranks_ - s.margin];
      } else {
        for (int c = 0; c < choices; ++c) table[row * choices + c] += file[s.next + row + c];
      }
    }
    accumulator.staircase(base, table, choices);
  }

  [[nodiscard]] Canonical canonical_below(const State& s, SearchPath path) const;

 private:
  /// The lines whose rank is still open, once every slot has its file.
  static int free_lines(const State& s) { return s.width + s.lines - s.spread - s.pinned; }

  /// The pawns that the slots need at the least.
  static int needed(const State& s) { return size_of(s.odd) + 2 * size_of(s.unused); }

  void place_in_line(const State& s, int lines, int from, auto&& visit) const {
    WideBits open = below<WideBits>(s.width - (s.left % 2 == 0)) & ~below<WideBits>(from);
    if (needed(s) == s.left) open &= s.odd | s.unused;
    for (const int slot : members(open)) {
      const WideBits bit = only<WideBits>(slot);
      State child{s.odd ^ bit, s.unused & ~bit, s.width, lines, s.left - 1, 0, slot + 1};
      if (child.left == 0) child.next = 0;
      if (child.left == 0 || can_finish(child)) visit(child, Pair{lines - 1, slot});
    }
  }

  /// Whether the squares still ahead have room for the pawns that are left.
  [[nodiscard]] bool can_finish(const State& s) const {
    const int more_lines = ranks_ - s.lines;
    const WideBits passed = below<WideBits>(s.next);
    if (more_lines == 0 && (s.unused | (s.odd & passed)) != 0) return false;
    if (more_lines == 1 && (s.unused & passed) != 0) return false;
    const int in_this_line = s.width - s.next;
    if (s.left > more_lines * (s.width & ~1) + in_this_line) return false;
    // A slot whose squares ahead have the wrong parity must leave one of them empty.
    const WideBits odd_ahead = more_lines % 2 == 1 ? passed : passed ^ below<WideBits>(s.width);
    return s.left <= more_lines * s.width + in_this_line - size_of(s.odd ^ odd_ahead);
  }

  void spread_out(const State& s, auto&& visit) const {
    if (solved(s)) return;
    State child = s;
    ++child.spread;
    if (counts_least_ && s.spread == s.width) return place_first_line(child, visit);
    if (s.pinned && free_lines(s) == 0) {
      child.margin = 0;
      child.pinned = false;
      return visit(child, ranks_ - s.margin);
    }
    const int last =
        s.spread < s.width ? files_ - (s.width - s.spread) : ranks_ - s.margin - free_lines(s);
    for (int choice = s.next; choice <= last; ++choice) {
      child.next = child.spread == s.width ? 0 : choice + 1;
      visit(child, choice);
    }
  }

  /// In a least member, the last line is at least as far from its edge as the first.
  void place_first_line(State child, auto&& visit) const {
    for (int rank = 0; 2 * rank + child.lines <= ranks_; ++rank) {
      child.next = child.margin = rank + 1;
      for (const bool pinned : {false, true}) {
        child.pinned = pinned;
        if (child.next + free_lines(child) + child.margin <= ranks_) visit(child, rank);
      }
    }
  }

  // A path holds the width, each pawn's (line, slot), the slots' files and the lines' ranks.
  [[nodiscard]] SearchPath pattern(SearchPath path) const {
    return path.subspan(pawns_ > 0, pawns_);
  }
  [[nodiscard]] std::int64_t spot(SearchPath path, std::int64_t i) const {
    return path[1 + pawns_ + i].second;
  }
  [[nodiscard]] Pair square_at(std::int64_t rank, std::int64_t file) const {
    return turned_ ? Pair{file, rank} : Pair{rank, file};
  }

  bool counts_least_;
  bool lists_;  // It may then prune more, since no checkpoint relies on its tree.
  bool turned_;
  int ranks_;
  int files_;
  int pawns_;
  int widest_;
  std::vector<std::uint64_t> keys_;  // By file, then rank.
};

}  // namespace census::detail::pawn
