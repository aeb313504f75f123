#include <enumerators/solvers/graph/graph_model.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>
#include <enumerators/solvers/graph/vertex_names.hpp>

namespace census::detail::graphs {
namespace {

Vertex vertex_named(const GraphModel& model, const std::string& option, const std::string& name) {
  if (const auto found = std::ranges::find(model.names, normal_form(name), normal_form);
      found != model.names.end())
    return found - model.names.begin();
  const int last = static_cast<int>(model.graph.size()) - 1;
  if (!model.names.empty()) {
    constexpr std::size_t kMostShown = 30;
    const std::string near = nearest_name(name, model.names);
    throw UsageError("<<{}>>: the graph has no vertex {}{}", option, quote(name),
                     !near.empty() || model.names.size() <= kMostShown
                         ? "; " + printable(suggestion(name, model.names, "its vertices are"))
                         : "");
  }
  if (const std::optional<int> number = small_number(name, 0, last)) return *number;
  if (const std::vector<std::string_view> parts = split(name, ','); parts.size() == 2) {
    const std::optional<int> row = small_number(trim(parts[0]), 0, model.rows - 1);
    const std::optional<int> col = small_number(trim(parts[1]), 0, model.cols - 1);
    if (row && col) return *row * model.cols + *col;
  }
  throw UsageError(
      "<<{}>>: the graph has no vertex {}; give a number from 0 to {}, or a row and a column from "
      "0,0 to {},{}",
      option, quote(name), last, model.rows - 1, model.cols - 1);
}

ColouredGraph with_ends_marked(const GraphModel& model) {
  ColouredGraph marked{model.graph.neighbours, std::vector<std::uint64_t>(model.graph.size()),
                       model.graph.size()};
  for (const Vertex end : model.ends) marked.colours[end] = 1;
  for (const Vertex vertex : model.graph.loops) marked.colours[vertex] |= 2;
  return marked;
}

bool is_earlier_job(const Params& params) {
  return params.at("input-format") == Value(kFormatOfEarlierJobs);
}

ReadingOptions reading_options(const Params& params) {
  ReadingOptions options{.is_earlier_job = is_earlier_job(params)};
  if (params.has("input-format") && !is_earlier_job(params))
    options.format = static_cast<Format>(
        parse_choice(params.text("input-format"), option_text("input-format"), format_names()));
  if (params.has("header")) options.has_header = params.text("header") == "yes";
  return options;
}

GraphFile file_of(const Params& params, Reservation& memory, const Runtime& runtime) {
  const InputFile& input = params.file("file");
  const auto place = [&] {
    return is_earlier_job(params) ? "a job of version 0.1 must be counted again, since that "
                                    "version may have misread its file"
                                  : "";
  };
  return at_place(place, [&] {
    GraphFile file(input, reading_options(params), memory, runtime);
    if (is_earlier_job(params) && !file.is_read_as_before)
      throw UsageError("census now has {}", file.summary);
    return file;
  });
}

/// Parallel edges change no count of sets of vertices, so only the other kinds need `--repeats`.
void settle_repeats(const GraphModel& model, const GraphFile& file, const Params& params) {
  const Repeats& repeats = file.repeats;
  if (repeats.count == 0 || model.chooses_vertices() ||
      (repeats.are_all_loops && !model.is_cycle()))
    return;
  const bool is_settled = params.has("repeats") ? params.text("repeats") == "merge"
                                                : repeats.are_two_way || is_earlier_job(params);
  if (is_settled) return;
  const std::size_t distinct = file.graph.edges.size() + file.graph.loops.size();
  throw UsageError(
      "{}: the edge between {} and {} is given more than once, so the graph has {} edges if "
      "repeats count once (<<repeats merge>>), or {} if they are parallel edges (<<repeats keep>>, "
      "which cannot be counted yet)",
      params.file("file").path, quote(file.names[repeats.example.first]),
      quote(file.names[repeats.example.second]), distinct, distinct + repeats.count);
}

std::string fingerprint_of(const GraphModel& model) {
  std::uint64_t hash = model.graph.size();
  const auto add = [&](std::uint64_t a, std::uint64_t b) { hash = mix(hash + 1) ^ (a << 32 | b); };
  for (const auto& [a, b] : model.graph.edges) add(a, b);
  for (const Vertex vertex : model.graph.loops) add(vertex, vertex);
  for (const Vertex end : model.ends) add(end, Graph::kMostVertices);
  return std::to_string(hash);
}

}  // namespace

const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> kNames{
      "paths",   "cycles",    "hamiltonian-paths", "hamiltonian-cycles", "spanning-trees",
      "forests", "matchings", "perfect-matchings", "independent-sets",   "colourings"};
  return kNames;
}

GraphModel::GraphModel(const Params& params, const Runtime& runtime)
    : memory(runtime, "the graph"),
      kind(static_cast<Kind>(parse_choice(params.text("kind"), option_text("kind"), kind_names()))),
      colours(params.optional_number("colours").value_or(0)),
      symmetries([this] { return with_ends_marked(*this); }, runtime) {
  const bool lacks_an_end = kind == Kind::paths && !(params.has("from") && params.has("to"));
  bool needs_fingerprint = false;
  if (params.has("file")) {
    GraphFile file = file_of(params, memory, runtime);
    settle_repeats(*this, file, params);
    if (lacks_an_end && !file.is_numbered && !is_earlier_job(params))
      throw UsageError(
          "<<kind paths>> needs <<from>> and <<to>> where the vertices have names, such as {} and "
          "{}, since none of them comes first or last",
          quote(file.names.front()), quote(file.names.back()));
    // The same bytes can be read as different graphs. The graph of version 0.1 keeps the job's
    // name.
    needs_fingerprint = !file.is_read_as_before;
    summary = std::move(file.summary);
    graph = std::move(file.graph);
    names = std::move(file.names);
    warnings = std::move(file.warnings);
  } else {
    board = params.text("graph");
    rows = params.number("rows");
    cols = params.number("cols");
    graph = Graph::board(board, rows, cols, memory);
  }
  for (const auto& [option, otherwise] :
       {std::pair<std::string, Vertex>{"from", 0}, {"to", graph.size() - 1}}) {
    if (params.has(option)) {
      ends.push_back(vertex_named(*this, option, params.text(option)));
    } else if (kind == Kind::paths) {
      ends.push_back(otherwise);
    }
  }
  if (lacks_an_end && board.empty())
    summary +=
        fmt::format("; the paths lead from {} to {}", quote(names[ends[0]]), quote(names[ends[1]]));
  work_of_check = static_cast<double>(graph.size() + graph.edges.size());
  if (needs_fingerprint) fingerprint = fingerprint_of(*this);
}

Group symmetries_of(const Params& params) {
  const auto model = params.model<GraphModel>();
  const auto move_vertex = [](const Permutation& images, Pair pair) {
    return Pair{images[pair.first], pair.second};
  };
  const auto move_edge = [](const Permutation& images, Pair edge) {
    const auto [low, high] = std::minmax(images[edge.first], images[edge.second]);
    return Pair{low, high};
  };
  return model->symmetries.group(model->chooses_vertices() ? +move_vertex : +move_edge);
}

}  // namespace census::detail::graphs
