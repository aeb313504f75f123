#pragma once

#include <census/problem/job.hpp>
#include <enumerators/solvers/common/automorphisms.hpp>
#include <enumerators/solvers/graph/built_in.hpp>

namespace census::detail::graphs {

/// In the order of `kind_names`.
enum class Kind {
  paths,
  cycles,
  hamiltonian_paths,
  hamiltonian_cycles,
  spanning_trees,
  forests,
  matchings,
  perfect_matchings,
  connected_spanning,
  // These choose vertices.
  independent_sets,
  dominating_sets,
  connected_sets,
  cliques,
  colourings
};

/// How many edges or vertices a solution may have.
struct Sizes {
  static constexpr std::int64_t kAny = Graph::kFar;

  [[nodiscard]] bool contain(std::int64_t size) const { return least <= size && size <= most; }
  [[nodiscard]] bool are_limited() const { return least > 0 || most < kAny; }

  std::int64_t least = 0;
  std::int64_t most = kAny;
};

const std::vector<std::string>& kind_names();

/// The default of `--input-format`. It is left only in jobs of version 0.1, which merged repeated
/// edges and chose the ends of a path without asking. Later jobs have a format or null, which adds
/// nothing to their names either.
inline constexpr const char* kFormatOfEarlierJobs = "auto";

/// A graph, and what is counted in it. A solution's pairs are its edges, as the graph names them;
/// or (vertex, 1) for each member of a set; or (vertex, colour), from 1.
struct GraphModel : CompiledModel {
  GraphModel(const Params& params, const Runtime& runtime);

  [[nodiscard]] bool is_path() const {
    return kind == Kind::paths || kind == Kind::hamiltonian_paths;
  }
  [[nodiscard]] bool is_cycle() const {
    return kind == Kind::cycles || kind == Kind::hamiltonian_cycles;
  }
  [[nodiscard]] bool is_hamiltonian() const {
    return kind == Kind::hamiltonian_paths || kind == Kind::hamiltonian_cycles;
  }
  [[nodiscard]] bool loops_are_solutions() const {
    return kind == Kind::cycles || (kind == Kind::hamiltonian_cycles && graph.size() == 1);
  }
  [[nodiscard]] bool chooses_vertices() const { return kind >= Kind::independent_sets; }
  [[nodiscard]] bool is_route() const { return is_path() || is_cycle(); }
  [[nodiscard]] bool is_matching() const {
    return kind == Kind::matchings || kind == Kind::perfect_matchings;
  }
  /// Whether the path of one vertex and no edge is a solution, and so the only one.
  [[nodiscard]] bool is_one_vertex_path() const {
    return is_path() &&
           (ends.size() == 2 ? ends[0] == ends[1] : is_hamiltonian() && graph.size() == 1);
  }
  [[nodiscard]] std::string name_of(std::int64_t vertex) const {
    return names.empty() ? std::to_string(vertex) : names[vertex];
  }

  Reservation memory;
  Graph graph;
  std::vector<std::string>
      names;  ///< Empty for a built-in graph, whose vertices go by their numbers.
  const BuiltIn* built_in = nullptr;  ///< Null for a file.
  int rows = 0;
  int cols = 0;
  Kind kind;
  /// Those of a path that are fixed: none, one or two, perhaps the same. Or the root of a tree.
  std::vector<Vertex> ends;
  bool leads_to_end = false;  ///< Whether the one end is where directed edges lead to.
  /// Whether a solution must be maximal, or for dominating sets minimal, by inclusion.
  bool is_extremal = false;
  Sizes sizes;
  bool has_length_limit = false;  ///< Even if no route could exceed it.
  int colours = 0;
  Automorphisms symmetries;  ///< They keep the set of the ends, and the loops.
};

/// Sets `sizes`, `is_extremal` and `optimum` from the options. `longest` is from the file.
void limit_sizes(GraphModel& model, const Params& params, std::optional<int> longest,
                 const Runtime& runtime);
/// Whether a flag that may be left out is set.
inline bool is_set(const Params& params, std::string_view flag) {
  return params.at(flag) == Value(true);
}

/// The graphs of a file that has one on each line, or else nothing.
std::vector<std::string_view> graphs_in(const InputFile& file, const Record& options,
                                        const Runtime& runtime);

Group symmetries_of(const Params& params);

/// See StripRules.
Strip strip_of(const StripRequest& request, const Runtime& runtime);
/// For the strip of which this graph is one size. No end that was named may be in its last line.
std::optional<Strip::DenseForm> brackets_sweep(const GraphModel& model, bool adds_rows);

Method frontier_method();
Method backtracking_method();
Method brackets_method();
Method subsets_method();
Method formula_method();
Method recount_method();
Method components_method();

/// By the matrix-tree theorem, and about what that takes, which is at least `rival` if it loses.
Integer spanning_trees(const Graph& graph, const Runtime& runtime);
double time_of_spanning_trees(const Graph& graph, double rival, const Runtime& runtime);
/// A bound on the length of that number.
double bits_of_spanning_trees(const Graph& graph);

bool keeps_the_rules(const Params& params, const Solution& solution);
std::string solution_line(const Params& params, const Solution& solution);
std::string solution_picture(const Params& params, const Solution& solution);

}  // namespace census::detail::graphs
