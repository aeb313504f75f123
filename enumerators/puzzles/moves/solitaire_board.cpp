#include <enumerators/puzzles/moves/solitaire_board.hpp>

#include <census/base/error.hpp>
#include <census/text/lines.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

std::string repeated(int times, const std::string& row) {
  return join(std::vector(times, row + '\n'), "");
}

std::string english(char usual, char centre) {
  const std::string arm = repeated(2, "##" + std::string(3, usual) + "##");
  std::string middle = repeated(3, std::string(7, usual));
  middle[8 + 3] = centre;
  return arm + middle + arm;
}

}  // namespace

SolitaireBoard SolitaireBoard::parse(std::string_view text, const std::string& path) {
  SolitaireBoard board;
  std::vector<std::string> grids;
  std::uint64_t last = 0;
  for_each_line(text, [&](std::uint64_t number, std::string_view line) {
    const auto refuse = [&](const std::string& cause) {
      throw UsageError("{}:{}: {}", path, number, cause);
    };
    std::string row(line);
    std::erase_if(row, [](char c) { return c == ' ' || c == '\t'; });
    if (row.find_first_not_of("o.#") != std::string::npos)
      refuse("a row holds o for a counter, . for a hole and # for no cell");
    if (grids.empty()) board.cols = static_cast<int>(row.size());
    if (std::ssize(row) != board.cols)
      refuse(fmt::format("this row has {} squares, and the first has {}", row.size(), board.cols));
    if (grids.empty() || number > last + 1) grids.emplace_back();
    if (grids.size() > 2) refuse("a file holds a start and at most one goal");
    grids.back() += row;
    if (board.cols > kLongestSide || std::ssize(grids.back()) > kLongestSide * board.cols)
      refuse(fmt::format("a side may have {} squares", kLongestSide));
    last = number;
  });
  if (grids.empty()) throw UsageError("{}:1: the file holds no board", path);
  board.start = grids[0];
  if (grids.size() == 1) return board;
  board.goal = grids[1];
  const auto is_alike = [](char a, char b) { return (a == '#') == (b == '#'); };
  if (!std::equal(board.start.begin(), board.start.end(), board.goal.begin(), board.goal.end(),
                  is_alike)) {
    throw UsageError("{}:{}: the goal and the start must have the same shape", path, last);
  }
  return board;
}

SolitaireBoard SolitaireBoard::of(const Params& params) {
  if (params.has("file")) return parse(*params.file("file").content, params.file("file").path);
  const std::size_t cols = params.number("cols");
  const std::string boards[] = {
      repeated(2, std::string(cols, 'o')) + std::string(cols, '.'),
      english('o', '.') + '\n' + english('.', 'o'),
      repeated(2, "oooooooo") + repeated(4, "........") + repeated(2, "oooooooo")};
  return parse(boards[parse_choice(params.text("board"), option_text("board"),
                                   {"strip", "english", "chess"})],
               option_text("board"));
}

}  // namespace census::detail
