// A do/undo problem: the open tours of a knight that starts in a corner. Each thread moves one
// knight on one board, and takes its moves back.

#include <census/census.hpp>
#include <census/cli/run.hpp>

struct Tours {
  struct Worker {
    bool solved() const { return std::ssize(path) == n * n; }
    int branches() const { return solved() ? 0 : 8; }

    bool descend(int branch) {
      constexpr int kRows[] = {1, 2, 2, 1, -1, -2, -2, -1};
      const int row = path.back() / n + kRows[branch];
      const int col = path.back() % n + kRows[(branch + 2) % 8];
      if (row < 0 || row >= n || col < 0 || col >= n || visited[row * n + col]) return false;
      visited[path.emplace_back(row * n + col)] = true;
      return true;
    }

    void backtrack() {
      visited[path.back()] = false;
      path.pop_back();
    }

    void solution(census::Solution& out) const {
      for (const int square : path) out.push_back({std::ssize(out), square});
    }

    int n;
    std::vector<int> path{0};  // The squares so far, numbered in reading order.
    std::array<bool, 64> visited{true};
  };

  explicit Tours(const census::Params& params) : n(params.number("n")) {}
  Worker worker() const { return {n}; }

  int n;
};

int main(int argc, char** argv) {
  const census::Registry families{
      {.name = "knights",
       .summary = "tours of a knight that starts in a corner",
       .parameters = {census::Parameter::integer("n", 5, 1, 8, "the side of the board")},
       .methods = {census::search<Tours>()}}};
#ifdef WITH_MPI
  return census::run_with_mpi(families, argc, argv);
#else
  return census::run(families, argc, argv);
#endif
}
