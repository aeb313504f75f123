// Queens by a join. Once the columns are shared out between the upper and the lower half of the
// board, each half is filled on its own, and the solutions are the pairs with no diagonal in
// common. As a check on the search, it shares no code with it.

#include <enumerators/puzzles/queens/queens_join.hpp>

#include <census/search/search.hpp>
#include <enumerators/puzzles/queens/queens_join_half.hpp>
#include <enumerators/puzzles/queens/queens_join_kernel.hpp>

#include <numeric>

namespace census::detail {
namespace {

/// The tree shares out the columns from the edges inwards, a column and its mirror image at a time,
/// and keeps the least of the ways that are symmetric. It then picks a part of each half.
///
/// On an odd board the lower half has the middle row. The queen of the middle column is either on
/// the centre square, which leaves two equal halves, or else by symmetry in the upper half.
class QueensJoin {
 public:
  struct State {
    Bits open = 0;  // The columns that are not yet shared out,
    Bits upper = 0;
    Bits lower = 0;
    Bits ties = 0;           // and the motions that leave the others as they are.
    bool centred = false;    // Whether a queen is on the centre square.
    std::uint64_t from = 0;  // A run of the pairs of parts.
    std::uint64_t to = 0;
    std::uint64_t wait = 0;  // Nodes with one child that are still to come above the join.
  };

  QueensJoin(int n, std::uint64_t part_size, const Runtime& runtime)
      : n_(n),
        half_(n / 2),
        part_size_(part_size),
        upper_({.n = n, .first_row = 0, .rows = half_, .cut = half_}, part_size),
        lower_({.n = n, .first_row = half_, .rows = n - half_, .cut = half_}, part_size),
        below_centre_({.n = n, .first_row = n - half_, .rows = half_, .cut = half_}, part_size),
        runtime_(runtime) {}

  [[nodiscard]] State root() const {
    return with_parts({.open = below(n_), .ties = below(kMotions)});
  }

  /// Every solution is counted in bulk.
  [[nodiscard]] static bool solved(const State&) { return false; }

  void children(const State& s, auto&& visit) const {
    if (size_of(s.open) % 2 == 1) return settle_middle(s, visit);
    if (s.open != 0) return share_out(s, visit);
    State child = s;
    if (s.to - s.from > 1) {
      child.to = std::midpoint(s.from, s.to);
      visit(child);
      child.from = std::exchange(child.to, s.to);
      visit(child);
    } else if (s.wait > 0) {
      --child.wait;
      visit(child);
    }
  }

  [[nodiscard]] std::uint64_t bulk_work(const State& s) const {
    return s.open == 0 && s.to - s.from == 1 && s.wait == 0 ? work_of_join(s) : 0;
  }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (bulk_work(s) == 0) return {};
    const HalfBoard& lower = lower_half(s);
    const Bits barred = s.centred ? crossings(n_, half_, half_, half_) : 0;
    Reservation memory(runtime_, "a join of half boards");
    std::vector<Bits> uppers = upper_.fill(s.upper, barred, s.from / lower.parts(), memory);
    std::vector<Bits> lowers = lower.fill(s.lower, barred, s.from % lower.parts(), memory);
    const int diagonals = 2 * std::max(n_ - 1, 0);
    return kMotions / size_of(s.ties) * count_disjoint(uppers, lowers, diagonals, runtime_.simd());
  }

 private:
  static constexpr int kMotions = 4;
  /// The bits of a motion's number.
  enum MotionBit { kMirrors = 1, kSwapsHalves = 2 };

  [[nodiscard]] const HalfBoard& lower_half(const State& s) const {
    return s.centred ? below_centre_ : lower_;
  }

  /// Roughly, given that few of the orders of a half's columns are free of attacks.
  [[nodiscard]] std::uint64_t work_of_join(const State& s) const {
    const std::uint64_t uppers = 1 + upper_.part_size() / 32;
    const std::uint64_t lowers = 1 + lower_half(s).part_size() / 32;
    return 2 * (uppers + lowers) + uppers * lowers / 8192;
  }

  /// The engine samples a tree by walks of some hundred nodes, which must stay short. A slow join
  /// therefore waits at the end of a chain, which is longest for parts near the largest size.
  [[nodiscard]] State with_parts(State s) const {
    constexpr std::uint64_t kLongestWait = 128;
    s.to = upper_.parts() * lower_half(s).parts();
    s.wait = std::min(4 * kLongestWait * work_of_join(s) / part_size_, kLongestWait);
    return s;
  }

  void settle_middle(const State& s, auto&& visit) const {
    const Bits open = s.open ^ only(half_);
    visit(with_parts({.open = open, .ties = s.ties, .centred = true}));
    if (half_ > 0)
      visit(with_parts({.open = open, .upper = only(half_), .ties = only(0) | only(kMirrors)}));
  }

  /// A choice has a bit for a column and one for its mirror image, set for the lower half.
  static int image_of(int choice, int motion) {
    if ((motion & kMirrors) != 0) choice = choice >> 1 | (choice & 1) << 1;
    return (motion & kSwapsHalves) != 0 ? choice ^ 3 : choice;
  }

  void share_out(const State& s, auto&& visit) const {
    const Bits left = only(least_of(s.open));
    const Bits right = only(greatest_of(s.open));
    for (int choice = 0; choice < 4; ++choice) {
      State child = s;
      child.open ^= left | right;
      ((choice & 1) != 0 ? child.lower : child.upper) |= left;
      ((choice & 2) != 0 ? child.lower : child.upper) |= right;
      bool is_least = true;
      for (const int motion : members(s.ties)) {
        is_least &= choice <= image_of(choice, motion);
        if (choice != image_of(choice, motion)) child.ties ^= only(motion);
      }
      if (is_least && size_of(child.upper) <= half_ && size_of(child.lower) <= lower_half(s).rows())
        visit(child);
    }
  }

  int n_;
  int half_;
  std::uint64_t part_size_;
  HalfBoard upper_;
  HalfBoard lower_;
  HalfBoard below_centre_;
  Runtime runtime_;
};

/// The solutions that a motion keeps. A queen brings her images with her, so few boards are tried,
/// and each is checked pair by pair.
class SymmetricBoards {
 public:
  SymmetricBoards(int n, const Group::Motion& motion, const Runtime& runtime)
      : n_(n), motion_(motion), pacer_(runtime) {}

  std::uint64_t count(std::int64_t col = 0) {
    if (col == n_) return 1;
    if (std::ranges::count(queens_, col, &Pair::second) > 0) return count(col + 1);
    std::uint64_t boards = 0;
    const std::size_t earlier = queens_.size();
    for (int row = 0; row < n_; ++row, queens_.resize(earlier)) {
      pacer_.step();
      if (add_with_images({row, col})) boards += count(col + 1);
    }
    return boards;
  }

 private:
  bool add_with_images(Pair first) {
    Pair queen = first;
    do {
      for (const auto& [row, col] : queens_) {
        if (row == queen.first || col == queen.second ||
            std::abs(row - queen.first) == std::abs(col - queen.second))
          return false;
      }
      queens_.push_back(queen);
      queen = motion_(queen);
    } while (queen != first);
    return true;
  }

  int n_;
  const Group::Motion& motion_;
  Pacer pacer_;
  std::vector<Pair> queens_;
};

Answer count_symmetric_boards(const Job& job, std::size_t motion, const Runtime& runtime) {
  SymmetricBoards boards(job.params.number("n"), job.group->motions[motion], runtime);
  return {{{"count", boards.count()}}};
}

}  // namespace

Method queens_by_join(std::uint64_t part_size) {
  const Method search = search_over<QueensJoin>([=](const Job& job, const Runtime& runtime) {
    return tree_of(QueensJoin(job.params.number("n"), part_size, runtime), job, runtime);
  });
  // It never has a solution in hand, so of all that a search can do it only counts.
  return {.name = "join",
          .evaluate = search.evaluate,
          .count_fixed = count_symmetric_boards,
          .plan = [](const Job&, double, const Runtime&) { return Plan(); },
          .kind = search.kind};
}

}  // namespace census::detail
