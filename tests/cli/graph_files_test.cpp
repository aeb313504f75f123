// From a user's graph file to the printed answer. python/tests/test_graph_files.py has the files
// that other programs write.

#include "support/families.hpp"
#include "support/shell.hpp"

namespace census::test {
namespace {

using testing::HasSubstr;

class GraphFiles : public Shell {
 protected:
  struct Case {
    std::string path;  ///< With any options after it.
    std::string text;
    std::string said;
  };

  /// Writes the file, and returns the command that counts in it.
  std::string command(const std::string& path, const std::string& text, const std::string& kind) {
    const bool is_piped = path.starts_with('-');
    write(is_piped ? "piped" : path.substr(0, path.find(' ')), text);
    return fmt::format("census count graph --kind {} --file {}{}", kind, path,
                       is_piped ? " <piped" : "");
  }

  std::string count(const std::string& path, const std::string& text, const std::string& kind) {
    const Outcome outcome = run(command(path, text, kind));
    EXPECT_EQ(outcome.status, 0) << text << outcome.err;
    return outcome.out;
  }

  void copy_fixtures() const {
    EXPECT_EQ(output("cp \"$SOURCE\"/tests/fixtures/format-2/graph-* ."), "");
  }
};

TEST_F(GraphFiles, AreReadAsPeopleSaveThem) {
  // Each is a square with one diagonal, which has 8 spanning trees.
  const std::vector<Case> cases{
      {"g", "a b\nb c\nc d\nd a\na c", "from g as an edge list\n"},
      {"g", "# roads\r\n\r\na\tb # one, two\r\n% two\r\nb\tc\r\nc\td\r\nd\ta\r\n\"a\"\tc\r\nd\r\n",
       ""},
      {"g", "\"a 1\" b\nb  c\nc d #x\nd \"a 1\"\n\"a 1\" c\n", ""},
      {"g", "u v\n1 2\n2 3\n3 4\n4 1\n1 3\n", "under 'u' and 'v'"},
      {"g", "u v\nv w\nw x\nx u\nu w\n", ""},
      {"g", "a b 1.5\nb c 2\nc d -1\nd a 1e3\na c 0\n", "weights"},
      {"g", "a b 1,5\nb c 2,5\nc d 1\nd a 1\na c 1\n", "as an edge list"},
      {"g",
       "1 2 {}\n2 3 {'w': 2, 'x': 'a;b'}\n3 4 {'w': 1, 'x': 1}\n4 1 {'w': 1, 'x': 1}\n1 3 {'w': 1, "
       "'x': 1}\n",
       ""},
      {"g", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n(1, 1) (1, 0)\n(1, 0) (0, 0)\n(0, 0) (1, 1)\n",
       ""},
      {"g --input-format edgelist", "0,0 0,1\n0,1 1,1\n1,1 1,0\n1,0 0,0\n0,0 1,1\n", ""},
      {"g", "a b\nb a\nb c\nc b\nc d\nd c\nd a\na d\na c\nc a\n", "in both directions"},
      {"g --repeats merge", "a b\nb a\nb c\nc d\nd a\na c\na c\n", "2 repeats are merged"},
      {"g --repeats keep", "a b\nb c\nc d\nd a\na c\n", ""},
      {"g", "c p\np e\ne x\nx c\nc e\n", ""},
      {"g", "Ash ash\nash c\nc d\nd Ash\nAsh c\n", "'Ash' and 'ash' are different vertices"},
      {"g", "\u00C5 b\nb c\nc d\nd A\u030A\n\u212B c\n", ""},
      {"g", "\xC5 b\nb c\nc d\nd \xC5\n\xC5 c\n", ""},
      {"g --header yes", "4 5\n0 1\n1 2\n2 3\n3 0\n0 2\n", "below the header '4 5'"},
      {"g --header yes", "4\n0 1\n1 2\n2 3\n3 0\n0 2\n", "above line 2"},
      {"g.csv", "Gate #1,Gate #2\nGate #2,c\nc,d\nd,Gate #1\nGate #1,c\n", "as CSV\n"},
      {"G.CSV",
       "\xEF\xBB\xBFKm;To;From\r\n1,5;a;b\r\n2;b;c\r\n3;c;d\r\n4;d;a\r\n5;a;c\r\n;;\r\n\r\n",
       "under 'From' and 'To'"},
      {"g.csv", "a;b;1,5\nb;c;2,5\nc;d;1,0\nd;a;1,0\na;c;1,0\n", ""},
      {"g.csv", "sep=;\n0,0;b\nb;1,1\n1,1;d\nd;0,0\n0,0;1,1\n", ""},
      {"g.csv", "Roads,\n,\nfrom,to\na,b\nb,c\nc,d\nfrom,to\nd,a\na,c\n",
       "above line 3 are titles"},
      {"g.csv", ",a,b\n,b,c\n,c,d\n,d,a\n,a,c\n", ""},
      {"g.csv", "#from,to\n# a comment, this\na,b\nb,c\nc,d\nd,a\na,c\n", ""},
      {"g.csv", "\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",6,7\n\"3\",7,8\n\"4\",8,5\n\"5\",5,7\n",
       "under 'V1' and 'V2'"},
      {"g.csv", "start,end,source_id,target_id\n1,2,a,b\n1,2,b,c\n1,2,c,d\n1,2,d,a\n1,2,a,c\n", ""},
      {"g.csv", "town,other,km\na,b,1\nb,c,1\nc,d,1\nd,a,1\na,c,1\n", "under 'town' and 'other'"},
      {"g.csv --header yes", "index,town,other\n1,a,b\n2,b,c\n3,c,d\n4,d,a\n5,a,c\n", ""},
      {"g.csv --header no", "source,target\ntarget,c\nc,d\nd,source\nsource,c\n", ""},
      {"-",
       "Source,Target,Note\nNew York,\"Paris, TX\",\"two\n# lines\"\n\"Paris, "
       "TX\",c,x\nc,d,x\nd,New York,x\nNew York,c,x\n",
       "from standard input as CSV"},
      {"g.txt", "New York\tb\nb\tc, d\nc, d\te\ne\tNew York\nNew York\tc, d\n", "as TSV"},
      {"g.tsv", "\tsource\ttarget\n0\t1\t2\n1\t2\t3\n2\t3\t4\n3\t4\t1\n4\t1\t3\n", "as TSV"},
      {"g.adjlist", "1 2 3 4\n2 3\n3 4\n", "as an adjacency list"},
      {"- --input-format adjlist", "a b c d\nb a c\nc a b d\nd a c\n", "in both directions"},
      {"g.csv", "c DIMACS\np edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 3\n", "as DIMACS"},
      {"-", "C|\n", "as graph6"},
      {"g", ">>graph6<<C|", "as graph6"},
      {"g", ":CcKV\n", "as sparse6"},
      {"g",
       "%%MatrixMarket matrix coordinate real symmetric\n%\n4 4 5\n2 1 1\n3 2 .5\n4 3 1\n4 1 "
       "1e-3\n3 1 2\n",
       "as Matrix Market"},
      {"g.mtx",
       "%%MatrixMarket matrix array integer symmetric\n4 4\n0\n1\n1\n1\n0\n1\n0\n0\n1\n0\n", ""}};
  for (const auto& [path, text, said] : cases) {
    const Outcome outcome = run(command(path, text, "spanning-trees"));
    EXPECT_EQ(outcome.out, "8\n") << text << outcome.err;
    EXPECT_THAT(outcome.err, testing::StartsWith("census: read 4 vertices and 5 edges from"))
        << text;
    EXPECT_THAT(outcome.err, HasSubstr(said)) << text;
  }
  write("g", "from,to\n\u0141,b\nb,c\nc,\u0141\n");
  EXPECT_EQ(run("iconv -f utf-8 -t utf-16 g | census list graph --file - --kind cycles").out,
            "\u0141 - b - c - \u0141\n");
}

TEST_F(GraphFiles, AFileWithTwoReadingsIsRefused) {
  const std::vector<Case> cases{
      {"g.csv", "left,right\nOslo,Bern\nBern,Riga\n",
       "a header (--header yes) or an edge between 'left' and 'right' (--header no)"},
      {"g", "u v\na b\nb c\n", "--header yes"},
      {"g", "source target\nsource a\na target\n", "--header yes"},
      {"g.csv", "id,boss,pay\n2,1,70\n3,1,80\n", "could number the rows or be an end"},
      {"g.csv", "0,5,6\n1,6,7\n2,7,5\n", "a row number and an edge"},
      {"g.csv", "0,1\na,b\nb,c\n", "--header yes"},
      {"g.csv", "0,1\r\n0,2\r\n1,2\r\n", "--header yes"},
      {"g", "3 2\n1 2\n2 3\n", "the size of the graph (--header yes)"},
      {"g", "3 3 2\n1 2\n2 3\n", "the size of the graph (--header yes)"},
      {"g", "3\n0 1\n1 2\n", "or a vertex (--header no)"},
      {"g --header yes", "5 2\n1 2\n2 3\n", "declares 5 vertices, but the others name 3"},
      {"g.csv", "Road map\na,b\nb,c\n", "a title (--header yes)"},
      {"g.csv --header yes", "Road map\nleft,right\na,b\nb,c\n", "start the lines above it"},
      {"g.csv", "Roads,\na,b\nb,c\n", "a title (--header yes)"},
      {"g", "011\n101\n110\n", "adjacency matrix"},
      {"g.tsv", "1.00E+00\t2\n2\t1\n", "could be the vertex '1'"},
      {"g.csv", "Saved,Monday\nfrom,to\na,b\n", "start the lines above it"},
      {"g.csv", "p,q,r\n1,2,3\n2,3,4\n", "add --header yes to take 'p' and 'q'"},
      {"g.csv", "a,b,road\nc,d,rail\n", "is not an edge"},
      {"g.csv", "km,from,source,target\n1,2,3,4\n", "more than two ends"},
      {"g", "\"from\" \"to\"\n\"1\" 5 6\n\"2\" 6 7\n", "more cells than the header"},
      {"g", "a b\nb c\nb a\n", "has 2 edges if repeats count once (--repeats merge), or 3 if"},
      {"g.s6", ":Ab\n", "--repeats merge"},
      {"g", "0,0 0,1\n0,1 1,1\n",
       "commas (--input-format csv) or by spaces (--input-format edgelist)"},
      {"g", "a b\t1\nb c\t2\n", "--input-format tsv"},
      {"g.csv", "a,b;c\nb,c;d\n", "'sep=;'"},
      {"g", "b,c\nc,d\na b\n", "could be one vertex (--input-format csv)"},
      {"g.csv", "a b\nb c\n", "--input-format edgelist"},
      {"g", "1 2 3\n2 4\n3 4\n", "two neighbours (--input-format adjlist)"},
      {"g", "1 2 4\n2 1 3\n3 2 4\n4 1 3\n", "--input-format adjlist"},
      {"g", "0 1 0\n1 0 1\n0 1 0\n", "adjacency matrix"},
      {"g.csv", ",a,b\na,0,1\nb,1,0\n", "adjacency matrix"},
      {"g", "e 1 2\ne 2 3\n", "DIMACS"},
      {"g.csv", "a,b\n#c,a\n", "g.csv:2: '#c,a' could be a comment or a row"},
      {"g", "a b\nb #c\n", "could start a comment"},
      {"g.csv", "a,b\nb,c #new\nc,a\n", "could be the vertex 'c'"},
      {"g.csv", "from,to\n1,2.0\n2,3.0\n3,\n", "could be the vertex '2'"},
      {"g.csv", "from,to\na,b\nc,NA\n", "a missing value"},
      {"g --input-format edgelist", "1 -- 2\n2 -- 3\n", "a sign between two names"},
      {"g", "a-b\nb-c\n", "could be one vertex"},
      {"g", "(1, 2)\n(2, 3)\n", "could be one vertex"},
      {"g.csv", "(1, 2)\n(2, 3)\n", "in brackets"},
      {"g.adjlist", "1: 2 3\n2: 3\n", "a name and a separator"},
      {"g", "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 0.0\n", "weight 0"}};
  for (const auto& [path, text, cause] : cases)
    expect_refusal(command(path, text, "forests"), cause);
}

TEST_F(GraphFiles, EachChoiceGivesItsOwnGraph) {
  const std::string towns = "left,right\nOslo,Bern\nBern,Riga\nRiga,Oslo\n";
  EXPECT_EQ(count("g.csv --header yes", towns, "matchings"), "4\n");
  EXPECT_EQ(count("g.csv --header no", towns, "matchings"), "8\n");
  const std::string numbers = "1 2 3\n2 4\n3 4\n";
  EXPECT_EQ(count("g --input-format adjlist", numbers, "cycles"), "1\n");
  EXPECT_EQ(count("g --input-format edgelist", numbers, "cycles"), "0\n");
  EXPECT_EQ(count("g.csv", "a,b\nb,c\n\"NA\",a\nSan Jose\n", "independent-sets"), "16\n");
  // Parallel edges would not change this count, so there is nothing to choose.
  EXPECT_EQ(count("g", "a b\na b\nb c\n", "independent-sets"), "5\n");

  const Outcome apart = run(command("-", "a b\nc d\n", "spanning-trees"));
  EXPECT_EQ(apart.out, "0\n");
  EXPECT_THAT(apart.err, HasSubstr("no path leads from 'a' to 'c'"));
}

TEST_F(GraphFiles, StatedDirectionsAreNotIgnoredUnasked) {
  // This triangle cannot be gone round in the directions of its edges.
  const std::string edges = "1\t2\n2\t3\n1\t3\n";
  const std::string gephi = "Source,Target,Type,Id\na,b,Directed,0\nb,c,Directed,1\n";
  for (const auto& [format, text] : std::vector<std::pair<std::string, std::string>>{
           {"tsv", "# Directed graph (each unordered pair of nodes is saved once): g\n" + edges},
           {"tsv", "% asym unweighted\n" + edges},
           {"csv", gephi + "a,c,Directed,2\n"}}) {
    expect_refusal(command("g", text, "cycles"), "followed (--directed) or ignored");
    EXPECT_EQ(count("g --directed", text, "cycles"), "0\n");
    EXPECT_EQ(count("g --input-format " + format, text, "cycles"), "1\n");
  }
  EXPECT_EQ(count("g", "# Undirected graph: g\n" + edges, "cycles"), "1\n");
  // The last edge closes the triangle, and is a cycle by itself.
  EXPECT_EQ(count("g --directed", gephi + "a,c,Undirected,2\n", "cycles"), "2\n");
}

TEST_F(GraphFiles, BadInputIsNamed) {
  const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
  const std::vector<Case> cases{
      {"g", "", "holds no vertex"},
      {"g.csv", "from,to\n", "holds no vertex"},
      {"g", "a b\nb c d\n", "g:2: a line holds the two ends"},
      {"g", "1 2 3 4\n2 3\n", "g:1: a line holds"},
      {"g", "a,b\n,b\n", "g:2: the name of a vertex is missing"},
      {"g.csv", "from,km,to\na,1\n", "g.csv:2: the name of a vertex is missing"},
      {"g.csv", "a,b\n\"b,c\nc,d\n", "g.csv:2: a quote is never closed"},
      {"g", "p edge 3 3\ne 1 2\n", "declares 3 edges, but has only 1"},
      {"g", "p edge 3 2\ne 1 2\n", "declares 2 edges, but has only 1"},
      {"g", "p edge 2 1\ne 1 3\n", "g:2: a vertex must be"},
      {"g", "p edge 1000001 0\n", "the number of vertices"},
      {"g", "p sp 2 1\na 1 2 7\n", "directed"},
      {"g", "p cnf 2 1\n1 2 0\n", "CNF"},
      {"g.col", "1 2\n", "--input-format"},
      {"g.col --header yes", "p edge 1 0\n", "--header yes goes only with"},
      {"g", "C|\nC~\n", "a second graph"},
      {"g.g6", "C||\n", "not a graph in graph6"},
      {"g", ":~~~~~~~~\n", "at most 1000000 vertices"},
      {"g", banner + "2 2 1\n1 2\n", "directed"},
      {"g", banner + "2 3 0\n", "square"},
      {"g", banner + "2 2 3\n1 2\n2 1\n", "declares 3 entries, but has 2"},
      {"g", "&BP\n", "not a graph in digraph6"},
      {"g", "p edge 2 0\nl 1\nl 2\n", "one line such as"},
      {"g", "graph G {\na -- b\n}\n", "DOT"},
      {"g", "[[0, 1], [1, 2]]\n", "JSON"},
      {"g.TGF", "1 a\n2 b\n#\n1 2\n", "TGF"}};
  for (const auto& [path, text, cause] : cases)
    expect_refusal(command(path, text, "forests"), cause);
  expect_refusal("seq 1000001 | census count graph --file -", "at most 1000000 vertices");
}

TEST_F(GraphFiles, ALoopMeansWhatItMeansInGraphTheory) {
  const std::string triangle = "a b\nb c\nc a\nc c\n";
  EXPECT_EQ(count("g", triangle, "colourings --colours 5"), "0\n");
  EXPECT_EQ(count("g", triangle, "independent-sets"), "3\n");
  EXPECT_EQ(count("g", triangle, "cycles --by size"), "2\n1 1\n3 1\n");
  EXPECT_EQ(count("g", triangle, "spanning-trees"), "3\n");
  EXPECT_EQ(count("g", triangle, "spanning-trees --up-to symmetry"), "2\n");
  EXPECT_EQ(run("census list graph --file g --kind cycles").out, "a - b - c - a\nc - c\n");
  EXPECT_EQ(
      run("census sample graph --file g --kind cycles --method dp --samples 50 --seed 1 | sort -u")
          .out,
      "a - b - c - a\nc - c\n");
  EXPECT_EQ(count("g", "a a\n", "hamiltonian-cycles"), "1\n");
  EXPECT_EQ(count("g", "a a\n", "perfect-matchings"), "0\n");
  expect_refusal(command("g", triangle + "c c\n", "cycles"), "--repeats merge");
}

TEST_F(GraphFiles, OnlyNumbersGiveAPathItsEnds) {
  const Outcome numbered = run("printf '10 9\\n9 2\\n' | census list graph --file -");
  EXPECT_EQ(numbered.out, "2 - 9 - 10\n");
  EXPECT_THAT(numbered.err, HasSubstr("the paths lead from '2' to '10'"));
  write("g", "e\u0301 007\n007 1e3\n");
  expect_refusal("census count graph --file g", "needs --from and --to");
  expect_refusal("census count graph --file g --from 007", "needs --from and --to");
  EXPECT_EQ(run("census list graph --file g --from \u00E9 --to 1e3").out, "e\u0301 - 007 - 1e3\n");
}

TEST_F(GraphFiles, ACheckpointKnowsHowItsFileWasRead) {
  // As an edge list this is a path, and as an adjacency list it has a triangle as well.
  const std::string text = "1 2 3\n2 3 9\n";
  for (const char* shard : {"0", "1"})
    (void)count(fmt::format("g.adjlist --method search --shard {0}/2 --checkpoint c{0}", shard),
                text, "matchings");
  EXPECT_EQ(run("rm g.adjlist; census merge c0 c1 --into c").out, "6\n");
  EXPECT_EQ(run("census audit c").status, 0);
  const Outcome other = run(command("g.txt --method search --checkpoint c", text, "matchings"));
  EXPECT_EQ(other.status, 2);
  EXPECT_EQ(other.out, "");
  EXPECT_EQ(count("g.txt --method search", text, "matchings"), "3\n");
  EXPECT_EQ(count("h.adjlist --method search --checkpoint c", text, "matchings"), "6\n");
}

// The fixtures were written by version 0.1.
TEST_F(GraphFiles, EarlierCheckpointsResume) {
  copy_fixtures();
  EXPECT_THAT(run("census status graph-search.db").out, HasSubstr("unfinished"));
  EXPECT_EQ(run("census count graph --file graph-plain.csv --kind cycles --method search "
                "--checkpoint graph-search.db")
                .out,
            "1222363\n");
  EXPECT_THAT(run("census status graph-dp.db").out, HasSubstr("layer"));
  EXPECT_EQ(
      run("census count graph --file graph-wide.txt --kind cycles --checkpoint graph-dp.db").out,
      output("census count graph --rows 8 --cols 30 --kind cycles"));
}

TEST_F(GraphFiles, EarlierJobsKeepTheirEndsAndMergeTheirRepeats) {
  copy_fixtures();
  EXPECT_EQ(run("census merge graph-defaults-?.db --into c").out, "2\n");
  EXPECT_EQ(run("census audit c").status, 0);
  const std::string resume =
      "census count graph --file graph-twice.txt --method search --checkpoint c";
  expect_refusal(resume, "--repeats merge");
  EXPECT_EQ(run(resume + " --input-format 0.1").out, "2\n");
}

TEST_F(GraphFiles, AnEarlierCountOfAnotherGraphIsNeverGiven) {
  copy_fixtures();
  expect_refusal("census merge graph-misread-?.db", "must be counted again");
  expect_refusal("census audit graph-misread-0.db", "must be counted again");
  const std::string resume =
      "census count graph --file graph-indexed.csv --kind matchings --method search --shard 0/2 "
      "--checkpoint graph-misread-0.db";
  expect_refusal(resume + " --input-format 0.1", "must be counted again");
  const Outcome outcome = run(resume);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("graph-misread-0.db"));
}

}  // namespace
}  // namespace census::test
