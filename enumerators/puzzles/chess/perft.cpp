// The sequences of legal chess moves from a position (OEIS A048987).

#include <census/layers/dp.hpp>
#include <census/search/search.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>
#include <enumerators/puzzles/chess/perft_kernel.hpp>
#include <enumerators/puzzles/chess/san.hpp>

namespace census::detail {
namespace {

using namespace chess;

class Perft {
 public:
  struct State {
    Position position;
    std::int32_t plies_left;
    // Kept only for `--by`, since it parts states that `dp` could merge.
    std::int32_t first_move = 0;
  };

  Perft(const Job& job, const Runtime& runtime)
      : root_{playable(job.params), job.params.number("depth")},
        splits_(!job.by.empty()),
        simd_(runtime.simd()) {}

  [[nodiscard]] State root() const { return root_; }
  [[nodiscard]] bool solved(const State& s) const { return s.plies_left == 0; }
  [[nodiscard]] std::int64_t statistic(const State& s) const { return s.first_move; }

  void children(const State& s, auto&& visit) const {
    if (solved(s)) return;
    for (const Move move : Moves(s.position)) {
      const auto first =
          static_cast<std::int32_t>(splits_ && is_root(s) ? move.code() : s.first_move);
      visit(State{s.position.after(move), s.plies_left - 1, first}, move.code());
    }
  }

  [[nodiscard]] std::uint64_t bulk_work(const State& s) const {
    return is_root(s) || s.plies_left > 2 ? 0 : std::array{0, 2, 64}[s.plies_left];
  }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (bulk_work(s) == 0) return {};
    return s.plies_left == 1 ? count_moves(s.position) : count_two_plies(s.position, simd_);
  }

 private:
  [[nodiscard]] bool is_root(const State& s) const { return s.plies_left == root_.plies_left; }

  State root_;
  bool splits_;
  Simd simd_;
};

bool is_valid(const Params& params, const Solution& moves) {
  return std::ssize(moves) == params.number("depth") && after_moves(playable(params), moves);
}

std::string draw_line_of_play(const Params& params, const Solution& moves) {
  return fmt::format("{}\n{}\n", spell_moves(params, moves),
                     diagram(after_moves(playable(params), moves).value()));
}

}  // namespace

Family perft() {
  return {
      .name = "perft",
      .summary = "sequences of legal chess moves",
      .parameters = {Parameter::integer("depth", 5, 0, 200, "plies"),
                     Parameter::text("fen", kStartFen, "the position")},
      .resolve = require_playable,
      .warnings = fen_warnings,
      .methods = {search<Perft>(), dp<Perft>()},
      .statistics = {{"move", uci}},
      .draw = draw_line_of_play,
      .spell = spell_moves,
      .is_valid = is_valid,
      .words = {.respell = respell_first_move},
      .help = {.examples = {"count perft --depth 6", "count perft --depth 4 --by move"}},
  };
}

}  // namespace census::detail
