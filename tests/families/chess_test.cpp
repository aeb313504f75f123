#include "support/families.hpp"
#include "support/plain_chess.hpp"
#include "support/shell.hpp"

#include <enumerators/puzzles/chess/journeys.hpp>
#include <enumerators/puzzles/chess/moves.hpp>
#include <enumerators/puzzles/chess/notation.hpp>
#include <enumerators/puzzles/chess/perft_kernel.hpp>
#include <enumerators/puzzles/chess/raids.hpp>

namespace census::test {
namespace {

/// Calls `visit(position, moves)` at the end of every sequence of so many plies.
void for_lines(const PlainChess& game, int plies, std::vector<int>& line, const auto& visit) {
  if (plies == 0) return visit(game, sequence(line));
  for (const std::string& move : game.moves()) {
    line.push_back(move_code(move));
    for_lines(game.after(move), plies - 1, line, visit);
    line.pop_back();
  }
}

TEST(Perft, AgreesWithPlainChess) {
  for_random_cases(60, [] {
    const PlainChess game = PlainChess::random();
    const int depth = static_cast<int>(pick(0, game.moves().size() > 16 ? 2 : 3));
    SCOPED_TRACE(game.fen());
    std::vector<Solution> lines;
    std::vector<int> line;
    for_lines(game, depth, line,
              [&](const PlainChess&, const Solution& moves) { lines.push_back(moves); });
    expect_solutions("perft", {{"fen", game.fen()}, {"depth", depth}}, lines,
                     [](const Solution& moves) { return moves.empty() ? 0 : moves[0].second; });
  });
}

void expect_two_plies(const std::string& fen, std::uint64_t expected) {
  for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
    EXPECT_EQ(
        detail::chess::count_two_plies(detail::chess::parse_fen(fen), detail::widest_simd(simd)),
        expected)
        << fen << " with " << name_of(simd);
  }
}

TEST(Perft, TheKernelAgreesWithPlainChess) {
  for_random_cases(400, [] {
    PlainChess game = PlainChess::random();
    if (pick(0, 5) == 0) {
      std::ranges::replace(game.board, one_of<char>({'K', 'k'}), '.');
      game.castling.clear();
      if (game.is_in_check(!game.white_moves)) return;
    }
    std::uint64_t lines = 0;
    for (const std::string& move : game.moves()) lines += game.after(move).moves().size();
    expect_two_plies(game.fen(), lines);
  });
}

TEST(Perft, CastlingPassingPromotionAndPins) {
  const std::vector<std::tuple<std::string, int, int>> known{
      {"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4865609},
      {"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4085603},
      {"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11030083},
      {"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422333},
      {"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2103487},
      {"8/8/1k6/2b5/2pP4/8/5K2/8 b - d3", 6, 1440467},
      {"3k4/3p4/8/K1P4r/8/8/8/8 b - -", 6, 1134888},
      {"r3k2r/8/3Q4/8/8/5q2/8/R3K2R b KQkq -", 4, 1720476},
      {"8/P1k5/K7/8/8/8/8/8 w - -", 6, 92683},
  };
  for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
    const Runtime runtime({.simd = simd});
    for (const auto& [fen, depth, count] : known)
      EXPECT_EQ(count_of(job_of("perft", {{"fen", fen}, {"depth", depth}}), runtime), count) << fen;
  }
}

class Chess : public Shell {};

TEST_F(Chess, PerftAgreesWithStockfish) {
  const std::string stockfish = "PATH=$PATH:/usr/games; ";
  if (run(stockfish + "command -v stockfish").status != 0)
    GTEST_SKIP() << "Stockfish is not installed";
  std::string commands;
  std::string ours;
  for_random_cases(250, [&] {
    const std::string fen = PlainChess::random().fen();
    commands += "position fen " + fen + " 0 1\ngo perft 3\nisready\n";
    ours += count_of(job_of("perft", {{"fen", fen}, {"depth", 3}}), any_runtime()).get_str() + '\n';
  });
  write("commands", commands);
  EXPECT_EQ(output(stockfish + "stockfish <commands | sed -n 's/Nodes searched: //p'"), ours);
}

/// Kings and rooks anywhere on their first ranks, with a few other men.
std::string random_chess960() {
  PlainChess game("8/8/8/8/8/8/8/8 w - -");
  do {
    game.board = std::string(64, '.');
    game.castling.clear();
    for (const int corner : {0, 56}) {
      const int king = static_cast<int>(pick(1, 6));
      game.board[corner + king] = corner == 0 ? 'K' : 'k';
      for (const long file : {pick(king + 1, 7), pick(0, king - 1)}) {
        game.board[corner + file] = corner == 0 ? 'R' : 'r';
        game.castling += static_cast<char>((corner == 0 ? 'A' : 'a') + file);
      }
    }
    for (const char man : std::string("PpPpPpBbNnQqRr")) {
      const long square = std::tolower(man) == 'p' ? pick(8, 55)
                          : pick(0, 1) == 0        ? pick(0, 63)
                                                   : pick(0, 7) + 56 * pick(0, 1);
      if (game.board[square] == '.' && pick(0, 2) == 0) game.board[square] = man;
    }
    game.white_moves = pick(0, 1) == 0;
  } while (game.is_in_check(true) || game.is_in_check(false));
  return game.fen();
}

TEST(Perft, TheKernelCastlesAsTheGeneratorDoes) {
  const auto expect_as_listed = [](const std::string& fen) {
    const detail::chess::Position position = detail::chess::parse_fen(fen);
    std::uint64_t lines = 0;
    for (const detail::chess::Move move : detail::chess::Moves(position))
      lines += std::ranges::distance(detail::chess::Moves(position.after(move)));
    expect_two_plies(fen, lines);
  };
  // After Ra1, the rook that would castle is all that shields the king's path.
  expect_as_listed("r6k/8/8/8/8/8/8/1R2K3 b B -");
  for_random_cases(400, [&] { expect_as_listed(random_chess960()); });
}

TEST_F(Chess, ARightThatAMovedManMayHaveLeftBehindIsRefused) {
  const std::string fen = " --fen '4k3/8/8/8/8/8/8/4K1R1 w ";
  expect_refusal("census count perft --depth 1" + fen + "K'", "write the rights as G,");
  expect_refusal("census count mate --in 1" + fen + "K'", "write the rights as G,");
  EXPECT_EQ(output("census count perft --depth 1" + fen + "-'"), "14\n");
  EXPECT_EQ(output("census count perft --depth 1" + fen + "G'"), "15\n");
  write("c.toml",
        "[[claim]]\nid = 'a'\nfamily = 'perft'\nclaimed = 15\n"
        "params = { depth = 1, fen = '4k3/8/8/8/8/8/8/4K1R1 w K' }");
  EXPECT_EQ(run("census verify c.toml").status, 0);
}

TEST_F(Chess, Chess960AgreesWithStockfish) {
  EXPECT_EQ(output("census count perft --depth 4 --fen '1k6/8/8/8/8/8/8/1K5R w H - 0 1'"),
            "7677\n");
  for (const std::string rights : {"EAea", "KQkq"})
    EXPECT_EQ(
        run("census count perft --depth 4 --fen 'rk2r3/pp4pp/8/8/8/8/PP4PP/RK2R3 w " + rights + "'")
            .out,
        "218215\n");
  const std::string stockfish = "PATH=$PATH:/usr/games; ";
  if (run(stockfish + "command -v stockfish").status != 0)
    GTEST_SKIP() << "Stockfish is not installed";
  std::string commands = "setoption name UCI_Chess960 value true\n";
  std::string ours;
  for_random_cases(400, [&] {
    const std::string fen = random_chess960();
    commands += "position fen " + fen + " 0 1\ngo perft 3\nisready\n";
    ours += count_of(job_of("perft", {{"fen", fen}, {"depth", 3}}), any_runtime()).get_str() + '\n';
  });
  write("commands", commands);
  EXPECT_EQ(output(stockfish + "stockfish <commands | sed -n 's/Nodes searched: //p'"), ours);
}

TEST_F(Chess, ALineOfEpdIsAPosition) {
  for (const std::string rest :
       {"bm Kb2; id \"a; b\";", ";D1 3 ;D2 9", "0 1 ;D1 3", "bm Kb2", "0 1 id \"x\";"})
    EXPECT_EQ(output("census count perft --depth 1 --fen '8/8/8/8/8/8/8/K6k w - - " + rest + "'"),
              "3\n");
}

TEST_F(Chess, MovesMayBeInAlgebraicNotation) {
  const std::string replay = "census solve proof-game --of moves_at_most --fen ";
  EXPECT_EQ(
      output(
          replay +
          "rNbq1rk1/pp2bppp/4pn2/8/8/3B1N2/PPPP1PPP/RNBQ1RK1 --check '1. e4 e6 2.e5 d5 3. exd6 "
          "e.p. "
          "{in passing} 3... Nf6!? 4. dxc7 Be7 5. Ng1-f3 O-O 6. Bd3 Kh8 7. 0-0 h8g8 8. cxb8=N *'"),
      "15\n");
  expect_refusal("census solve proof-game --check 'd4 d5 Nf3 e6 Nd2'", "could be");
  expect_refusal("census solve proof-game --check 'e4 e4'", "Black has no such move", 1);
  EXPECT_EQ(run("census verify perft --fen '8/8/8/8/8/8/8/K6k w' --depth 2 --by move --claimed "
                "Kb2:3,Ka2:3,a1b1:3")
                .status,
            0);
}

bool is_lost(const PlainChess& game, int moves) {
  const std::vector<std::string> defences = game.moves();
  if (defences.empty()) return game.is_in_check(game.white_moves);
  return moves > 0 &&
         std::all_of(defences.begin(), defences.end(), [&](const std::string& defence) {
           const PlainChess next = game.after(defence);
           const std::vector<std::string> attacks = next.moves();
           return std::any_of(attacks.begin(), attacks.end(), [&](const std::string& attack) {
             return is_lost(next.after(attack), moves - 1);
           });
         });
}

TEST(Mate, AgreesWithPlainChess) {
  int with_keys = 0;
  for_random_cases(
      60,
      [&] {
        PlainChess game("8/8/8/8/8/8/8/8 w - -");
        do {
          game.board = std::string(64, '.');
          for (const char man : one_of<std::string>({"KQ", "KRR", "KQPn", "QRp", "KRBr", "KRNp"}))
            game.board[pick(24, 55)] = man;
          game.board[pick(56, 63)] = 'k';
        } while (game.is_in_check(false));
        const int most = static_cast<int>(pick(1, game.moves().size() > 22 ? 2 : 3));
        std::vector<Solution> keys;
        for (const std::string& move : game.moves()) {
          if (is_lost(game.after(move), most - 1)) keys.push_back(sequence({move_code(move)}));
        }
        with_keys += keys.empty() ? 0 : 1;
        SCOPED_TRACE(game.fen());
        expect_solutions("mate", {{"fen", game.fen()}, {"in", most}}, keys);
      },
      [&] { return with_keys >= 11; });
}

TEST(ProofGame, AgreesWithPlainChess) {
  const int kPlies = 4;
  std::vector<std::map<std::string, std::vector<Solution>>> games(kPlies + 1);
  for (int plies = 0; plies <= kPlies; ++plies) {
    std::vector<int> line;
    for_lines(PlainChess(), plies, line, [&](const PlainChess& end, const Solution& moves) {
      games[plies][end.board].push_back(moves);
    });
  }
  for_random_cases(40, [&] {
    PlainChess game;
    const bool only_knights = pick(0, 3) == 0;
    for (long plies = pick(0, kPlies); plies > 0; --plies) {
      std::vector<std::string> moves = game.moves();
      std::erase_if(moves, [&](const std::string& move) {
        return only_knights && (move[1] == '2' || move[1] == '7');
      });
      game = game.after(one_of(moves));
    }
    const bool names_turn = pick(0, 1) == 0;
    int fewest = 0;
    while (!games[fewest].contains(game.board) ||
           (names_turn && (fewest % 2 == 0) != game.white_moves))
      ++fewest;
    const Record given{
        {"fen", names_turn ? game.fen() : game.fen().substr(0, game.fen().find(' '))}};
    EXPECT_EQ(evaluate(job_of("proof-game", given), any_runtime()).quantities.at("moves"),
              Value(fewest));
    EXPECT_THAT(solutions_of(job_of("proof-game", given), any_runtime()),
                testing::UnorderedElementsAreArray(games[fewest][game.board]));
  });
}

/// A bound that is too high would lose the very game that was played.
TEST(ProofGame, NoBoundPassesTheMovesLeftInAGame) {
  for_random_cases(24, [] {
    const bool is_closed = pick(0, 1) == 0;
    std::vector<PlainChess> game(1);
    for (long plies = pick(1, is_closed ? 120 : 200); plies > 0; --plies) {
      std::vector<std::string> moves = game.back().moves();
      std::erase_if(moves, [&](const std::string& move) {
        return is_closed && (move[1] == '2' || move[1] == '7' || move[3] == '2' || move[3] == '7');
      });
      if (!moves.empty()) game.push_back(game.back().after(one_of(moves)));
    }
    using namespace detail::chess;
    const Position goal = parse_fen(game.back().fen());
    const Journeys journeys(goal);
    const std::optional<Raids> raids =
        is_closed ? std::optional(Raids(goal, Runtime())) : std::nullopt;
    for (int ply = 0, last = static_cast<int>(game.size()) - 1; ply <= last; ++ply) {
      const Position position = parse_fen(game[ply].fen());
      EXPECT_LE(journeys.moves_needed(position, position.turn), (last - ply + 1) / 2)
          << game[ply].fen();
      EXPECT_LE(journeys.moves_needed(position, other(position.turn)), (last - ply) / 2)
          << game[ply].fen();
      EXPECT_LE(raids ? raids->plies_needed(position) : 0, last - ply) << game[ply].fen();
    }
  });
}

TEST(LastMoves, IncludeTheMovesThatWerePlayed) {
  for_random_cases(60, [] {
    PlainChess game = PlainChess::random();
    std::vector<int> played;
    while (played.size() < 2 && !game.moves().empty()) {
      const std::vector<std::string> moves = game.moves();
      const auto is_rare = [&](const std::string& move) {
        return move.size() > 4 || move.substr(2) == game.passed || move == "e1g1" || move == "e8c8";
      };
      const auto rare = std::find_if(moves.begin(), moves.end(), is_rare);
      const std::string move = rare != moves.end() ? *rare : one_of(moves);
      played.push_back(move_code(move));
      game = game.after(move);
    }
    std::vector<Solution> found = solutions_of(
        job_of("dudeney-355", {{"fen", game.fen()}, {"plies", played.size()}}), any_runtime());
    for (Solution& moves : found) {
      for (Pair& move : moves) move.second %= 32768;
    }
    EXPECT_GT(std::count(found.begin(), found.end(), sequence(played)), 0) << game.fen();
  });
}

TEST_F(Chess, MovesAreNamedInEveryForm) {
  EXPECT_THAT(output("census count perft --depth 2 --by move"),
              testing::StartsWith("400\nb1a3 20\n"));
  EXPECT_THAT(output("census count perft --depth 3 --by move --json"),
              testing::HasSubstr(R"("e2e4":"600")"));
  EXPECT_THAT(output("census table perft --depth 1..1 --by move"),
              testing::HasSubstr("1 g1f3 1\n"));
  const std::string claim =
      "census verify perft --fen '8/8/8/8/8/8/8/K6k w' --depth 2 --by move --claimed ";
  EXPECT_EQ(run(claim + "a1b2:3,a1a2:3,a1b1:3").status, 0);
  EXPECT_EQ(run(claim + "a1b2:3,a1a2:3,a1c1:3").status, 1);
  EXPECT_EQ(output("census list mate"), "d2d4\n");
}

TEST_F(Chess, BadPositionsAndMovesNameThePlace) {
  for (const auto& [fen, cause] : std::vector<std::pair<std::string, std::string>>{
           {"8/8/8/8/8/8/8/7x", "column 16: 'x'"},
           {"8/8/8/8/8/8/8", "7 ranks"},
           {"8/8/8/8/8/8/8/8/8", "column 17"},
           {"8/7/8/8/8/8/8/8", "rank 7 has 7"},
           {"8/8p/8/8/8/8/8/8", "column 4"},
           {"KK6/8/8/8/8/8/8/8", "two kings"},
           {"P7/8/8/8/8/8/8/8", "a pawn stands"},
           {"8/8/8/8/8/8/8/8 x", "column 17"},
           {"8/8/8/8/8/8/8/4K3 w K", "column 21"},
           {"8/8/8/8/8/8/8/8 w - e6", "just passed"},
           {"8/8/8/8/8/8/8/8 w - - x", "column 23"},
           {"kR6/8/8/8/8/8/8/8 w", "a8 is in check"},
           {"QQQQQQQQ/QQQQQQQQ/Q7/8/8/8/8/8", "16 men"},
           {" ", "eight ranks"}}) {
    expect_refusal("census count perft --fen '" + fen + "'", cause);
  }
  expect_refusal("census count mate --fen 8/8/8/8/8/8/8/K7", "has no king");
  expect_refusal("census solve proof-game --check 'e2e4 e7e9'", "move 2, 'e7e9'");
  expect_refusal("census solve proof-game --check 'e2e4 e7e4'", "move 2, 'e7e4', is illegal", 1);
  EXPECT_EQ(
      output(
          "census solve proof-game --of moves --fen rnbqkbnr/pppppppp/8/8/8/4B3/PPPPPPPP/RN1QKBNR"),
      "none\n");
}

}  // namespace
}  // namespace census::test
