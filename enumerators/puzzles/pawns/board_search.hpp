#pragma once

#include <census/search/search.hpp>
#include <enumerators/puzzles/pawns/orbits.hpp>

#include <unordered_map>

namespace census::detail::pawn {

/// The search for any variant: it picks the number of pawns, then their squares in order. The ways
/// to fill the last squares are tabulated by what they do to the lines, and taken in bulk.
class BoardSearch {
 public:
  struct State : OrbitSearch::State {
    int pawns = -1;  // Not yet picked.
  };

  explicit BoardSearch(const Rules& rules) {
    for (int pawns = rules.pawns.value_or(0); pawns <= rules.pawns.value_or(rules.squares());
         ++pawns) {
      if (may_hold(rules, pawns)) numbers_.push_back(pawns);
    }
    if (numbers_.empty()) return;
    if (std::max(rules.rows, rules.cols) > Lines::kLongestSide) {
      throw OutOfReach(
          "a search of this variant needs sides of at most {} squares; <<method dp>> can count and "
          "sample larger boards",
          Lines::kLongestSide);
    }
    board_.emplace(rules, 0);
    squares_ = rules.squares();
    tail_ = squares_ - std::min(squares_ / 2, kLongestTail);
    tabulate(tail_, {}, 0);
  }

  [[nodiscard]] static State root() { return {}; }
  [[nodiscard]] static bool solved(const State& s) { return s.pawns >= 0 && s.left == 0; }
  [[nodiscard]] static std::int64_t statistic(const State& s) { return s.pawns; }

  void children(const State& s, auto&& visit) const {
    if (s.pawns < 0) {
      for (const int pawns : numbers_) visit(State{board_->root(pawns), pawns}, kNoSquare);
      return;
    }
    board_->children(s, s.next < tail_ ? tail_ : squares_,
                     [&](const OrbitSearch::State& child, Pair square) {
                       visit(State{child, s.pawns}, square);
                     });
    const State skipped{{s.wrong, s.unused, s.left, tail_}, s.pawns};
    if (s.left > 0 && s.next < tail_ && board_->can_finish(skipped)) visit(skipped, kNoSquare);
  }

  static void solution(const State&, SearchPath path, Solution& out) {
    std::remove_copy(path.begin(), path.end(), std::back_inserter(out), kNoSquare);
  }

  [[nodiscard]] bool mixable(const State& s) const { return s.pawns >= 0 && s.next == tail_; }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (!mixable(s)) return {};
    return endings(s).size();
  }

  void mix_below(const State& s, SearchPath path, DigestAccumulator& accumulator) const {
    std::uint64_t base = 0;
    for (const Pair square : path) base += square == kNoSquare ? 0 : key(square);
    DigestAccumulator::Keys lists[] = {endings(s)};
    accumulator.product(base, lists);
  }

 private:
  static constexpr int kLongestTail = 16;
  static constexpr Pair kNoSquare{-1, -1};

  struct Effect {
    Lines toggles;
    int pawns = 0;

    bool operator==(const Effect&) const = default;
  };

  struct Hash {
    std::size_t operator()(const Effect& effect) const {
      const auto fold = [](WideBits set) { return Bits(set) + Bits(set >> 64); };
      return mix(fold(effect.toggles.rows) + effect.pawns) + fold(effect.toggles.cols);
    }
  };

  void tabulate(int from, const Effect& effect, std::uint64_t keys) {
    endings_[effect].push_back(keys);
    for (int i = from; i < squares_; ++i) {
      const OrbitSearch::Orbit& orbit = board_->orbits()[i];
      tabulate(i + 1, {effect.toggles ^ orbit.toggles, effect.pawns + 1}, keys + key(orbit.square));
    }
  }

  [[nodiscard]] DigestAccumulator::Keys endings(const State& s) const {
    const auto found = endings_.find({s.wrong, s.left});
    return found == endings_.end() ? DigestAccumulator::Keys() : found->second;
  }

  std::vector<int> numbers_;  // Of pawns.
  std::optional<OrbitSearch> board_;
  int squares_ = 0;
  int tail_ = 0;  // The first of the tabulated squares.
  std::unordered_map<Effect, std::vector<std::uint64_t>, Hash> endings_;  // Sums of keys.
};

}  // namespace census::detail::pawn
