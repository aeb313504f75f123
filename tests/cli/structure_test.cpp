// Formulas in CNF, and problems that are shaped like a tree, from the file to the printed answer.

#include "support/shell.hpp"

#include <census/base/error.hpp>

#include <random>

namespace census::test {
namespace {

using testing::HasSubstr;

class Cnf : public Shell {
 protected:
  std::string count(const std::string& text, const std::string& options = "") {
    write("f.cnf", text);
    return output("census count model --file f.cnf " + options + " 2>err");
  }
  void expect_refused(const std::string& text, const std::string& cause,
                      const std::string& options = "") {
    write("f.cnf", text);
    expect_refusal("census count model --file f.cnf " + options, cause);
  }
};

TEST_F(Cnf, IsReadAsPeopleSaveItAndNeedsNoMiniZinc) {
  EXPECT_EQ(count("p cnf 3 2\n1 -2 0\n2 3 0\n"), "4\n");
  EXPECT_EQ(count("c a comment\nc\np  cnf\t3  2 \n 1\n-2 0 2\nc between\n3\n0"), "4\n");
  EXPECT_EQ(count("p cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n\n"), "4\n");
  EXPECT_EQ(count("\xEF\xBB\xBFp cnf 3 2\r\n1 -2 0\r\n2 3 0\r\n"), "4\n");
  EXPECT_EQ(count("p cnf 5 2\n1 -2 0\n2 3 0\n"), "16\n");
  EXPECT_EQ(count("p cnf 0 0\n"), "1\n");
  EXPECT_EQ(count("p cnf 2 1\n0\n"), "0\n");
  EXPECT_EQ(count("p cnf 200 0\n", "--confirm"), power(2, 200).get_str() + "\n");
  EXPECT_EQ(
      output(
          R"(printf 'c x\np cnf 2 1\n1 2 0\n' | PATH= $(command -v census) count model --file - 2>err)"),
      "3\n");
}

TEST_F(Cnf, ShowLinesProjectTheCount) {
  const std::string formula = "p cnf 4 2\n1 -2 0\n2 3 0\n";
  EXPECT_EQ(count("c t pmc\nc p show 1 0\n" + formula + "c p show 3 1 0\n", "--confirm"), "3\n");
  EXPECT_THAT(read("err"), HasSubstr("2 of the 4 variables"));
  EXPECT_EQ(output("census list model --file f.cnf 2>err | LC_ALL=C sort"),
            "-1 3 0\n1 -3 0\n1 3 0\n");
  EXPECT_EQ(count(read("f.cnf"), "--by size --confirm"), "3\n1 2\n2 1\n");
  EXPECT_EQ(count(read("f.cnf"), "--by 3 --confirm"), "3\n0 1\n1 2\n");
  EXPECT_EQ(count(read("f.cnf"), "--over all --confirm"), "8\n");
  EXPECT_EQ(count(formula + "c p show 0\n", "--confirm"), "1\n");
  EXPECT_EQ(count(formula + "c ind 1 3 0\n", "--over ind --confirm"), "3\n");
  EXPECT_EQ(count(formula + "c ind 1 2 3 4 0\nc independent sets\nc weights none\n"), "8\n");
  EXPECT_EQ(count("p cnf 4 1 2\nc p show 1 2 0\n1 2 0\n", "--confirm"), "3\n");
  expect_refused("p cnf 4 1 3\nc p show 1 2 0\n1 2 0\n", "declares 3 shown variables");
  expect_refused(formula + "c ind 1 3 0\n", "give --over ind or --over all");
  expect_refused("c t pmc\n" + formula, "no line 'c p show'");
  expect_refused("c t mc\n" + formula + "c p show 1 0\n", "give --over all or --over show");
  expect_refused(formula + "c p show 1 0\n", "the number of a counted variable", "--by 2");
}

TEST_F(Cnf, BadFilesAreRefusedWithTheirLine) {
  expect_refused("p cnf 3 3\n1 -2 0\n2 3 0\n", "f.cnf:3: the file ends after 2 of the 3 clauses");
  expect_refused("p cnf 3 1\n1 -2 0\n2 3 0\n", "f.cnf:3: there are more clauses than the 1");
  expect_refused("p cnf 3 2\n1 -4 0\n2 3 0\n", "f.cnf:2: the literal '-4' is out of range");
  expect_refused("p cnf 3 2\n1 -2 0\n2 3", "f.cnf:3: the last clause does not end with 0");
  expect_refused("p cnf 3 1\n1 2.5 0\n", "f.cnf:2: '2.5' is not a literal");
  expect_refused("c p show 4 0\np cnf 3 0\n", "shown variable '4' is out of range");
  expect_refused("p cnf 3 0\nc p show 1 2\n", "f.cnf:2: this list of variables does not end");
  expect_refused("p cnf 3 1\n1 0\n%\n2 0\n", "f.cnf:4: '2 0' follows the %");
  expect_refused("p cnf 3 0\np cnf 3 0\n", "f.cnf:2: this is a second p line");
  expect_refused("1 2 0\n", "opens with a line such as");
  expect_refused("p cnf 10000001 0\n", "the greatest is 10000000");
  expect_refused("p cnf 3 1\nx1 2 0\n", "XOR");
  expect_refused("p cnf 3 1\ne 1 2 0\n", "QDIMACS");
  expect_refused("p edge 3 1\ne 1 2\n", "this is a graph");
  for (const char* weighted : {"c t wmc\np cnf 1 0\n", "p cnf 1 0\nc p weight 1 0.5 0\n",
                               "p wcnf 1 0\n", "p cnf 1 0\nw 1 0.5\n"})
    expect_refused(weighted, "weighted formula");
  expect_refused("p cnf 1 0\n", "takes no data", "-D n=1");
}

/// Graphs that grow by joining each new vertex to some of a clique, so that they are like trees.
class TreeLike : public Shell {
 protected:
  /// Writes the graph, and the formulas of its independent sets and of its dominating sets.
  void make(int size, std::size_t width) {
    std::mt19937 random(size);  // NOLINT(*-msc*)
    std::vector<std::vector<int>> cliques{{1}};
    std::vector<std::string> closed(size + 1);
    std::string edges;
    std::string apart;
    int count = 0;
    colourings_ = 5;
    for (int vertex = 2; vertex <= size; ++vertex) {
      std::vector<int> clique = cliques[random() % cliques.size()];
      if (clique.size() > width)
        clique.erase(clique.begin() + static_cast<int>(random() % clique.size()));
      for (const int other : clique) {
        edges += fmt::format("e {} {}\n", other, vertex);
        apart += fmt::format("-{} -{} 0\n", other, vertex);
        closed[other] += fmt::format("{} ", vertex);
        closed[vertex] += fmt::format("{} ", other);
        ++count;
      }
      colourings_ *= 5 - clique.size();
      cliques.push_back(clique);
      cliques.back().push_back(vertex);
    }
    write("g.col", fmt::format("p edge {} {}\n{}", size, count, edges));
    write("apart.cnf", fmt::format("p cnf {} {}\n{}", size, count, apart));
    std::string dominated = fmt::format("p cnf {0} {0}\n", size);
    for (int vertex = 1; vertex <= size; ++vertex)
      dominated += fmt::format("{}{} 0\n", closed[vertex], vertex);
    write("dominated.cnf", dominated);
  }

  /// The default has little memory, and a second method must agree.
  std::string confirmed(const std::string& job) {
    return output("census count " + job + " --confirm --memory 500M 2>err");
  }

  Integer colourings_;  // With five colours. Each vertex avoids those of a clique.
};

TEST_F(TreeLike, TheyAreCountedAndConfirmedByDefault) {
  make(1500, 3);
  EXPECT_EQ(confirmed("model --file apart.cnf"),
            confirmed("graph --file g.col --kind independent-sets"));
  EXPECT_EQ(confirmed("graph --file g.col --kind colourings --colours 5"),
            colourings_.get_str() + "\n");
  make(300, 3);
  EXPECT_EQ(output("census count model --file apart.cnf --by size --confirm 2>err"),
            output("census count graph --file g.col --kind independent-sets --by size 2>err"));
  // Every graph has an odd number of dominating sets (Brouwer, Csorba and Schrijver, 2009).
  make(1500, 1);
  EXPECT_EQ(Integer(confirmed("model --file dominated.cnf")) % 2, 1);
  EXPECT_THAT(read("err"), HasSubstr("counting by --method components"));
  EXPECT_EQ(output("census sample model --file dominated.cnf --samples 3 2>err | sort -u | wc -w"),
            "4503\n");
  EXPECT_EQ(
      output(
          "census sample graph --file g.col --kind matchings --samples 3 2>err | sort -u | wc -l"),
      "3\n");
}

TEST_F(TreeLike, DpFindsANarrowOrder) {
  make(200, 3);
  EXPECT_EQ(output("census count model --file apart.cnf --method dp --memory 100M 2>err"),
            output("census count model --file apart.cnf --method components 2>err"));
  make(400, 2);
  EXPECT_EQ(
      output(
          "census count graph --file g.col --kind spanning-trees --method dp --memory 100M 2>err"),
      output("census count graph --file g.col --kind spanning-trees --method formula 2>err"));
}

// Version 0.1.0 wrote the fixture, in an order that needs 20,000 times the states of today's.
TEST_F(TreeLike, LayersThatWereSavedInAnEarlierOrderGoOnInIt) {
  const std::string count =
      "census count graph --file tree-like.col --kind independent-sets --method dp --json ";
  EXPECT_EQ(output("cp \"$SOURCE\"/tests/fixtures/format-2/tree-like* ."), "");
  const Outcome resumed = run(count + "--checkpoint tree-like.db");
  EXPECT_THAT(resumed.err, testing::Not(HasSubstr("starts again")));
  EXPECT_THAT(resumed.out, HasSubstr(R"("nodes":"18997844")"));
  const std::string counted = output(count + R"(| grep -o '"count":"[0-9]*"' | tr -d '\n')");
  EXPECT_THAT(resumed.out, HasSubstr(counted));
}

TEST_F(TreeLike, AStoppedCountOfComponentsIsSavedAndGivesNoNumber) {
  const std::string endless =
      "census count graph --n 45 --kind independent-sets --method components --checkpoint c.db "
      "--memory 300M --time-limit $seconds";
  const Outcome stopped =
      run_long_enough(endless, "test -n \"$(find . -name '*-cache' -size +8k)\"");
  EXPECT_EQ(stopped.status, 3);
  EXPECT_EQ(stopped.out, "");
  EXPECT_THAT(output("census status c.db"), HasSubstr("of the branches"));
  EXPECT_THAT(
      run_long_enough(endless, "grep -q resumes err").err,
      testing::AllOf(HasSubstr("resumes from c.db"), testing::Not(HasSubstr("starts again"))));
  EXPECT_EQ(output("truncate -s 100 *-cache"), "");
  const Outcome damaged = run_long_enough(endless, "false");
  EXPECT_EQ(damaged.status, 2);
  EXPECT_THAT(damaged.err, HasSubstr("is damaged"));
}

}  // namespace
}  // namespace census::test
