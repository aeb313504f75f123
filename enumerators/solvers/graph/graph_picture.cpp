#include <enumerators/solvers/graph/graph_model.hpp>

#include <census/text/words.hpp>

#include <fmt/format.h>

namespace census::detail::graphs {
namespace {

/// The vertices of a path or a cycle, in order.
std::vector<Vertex> route_of(const GraphModel& model, const Solution& edges) {
  if (edges.empty()) return {model.ends.empty() ? 0 : model.ends[0]};
  std::map<Vertex, std::vector<Vertex>> next;
  for (const auto& [a, b] : edges) {
    next[a].push_back(b);
    next[b].push_back(a);
  }
  const auto loose =
      std::ranges::find_if(next, [](const auto& entry) { return entry.second.size() == 1; });
  std::vector<Vertex> route{
      !model.ends.empty() ? model.ends[0] : (loose != next.end() ? loose : next.begin())->first};
  while (route.size() < next.size() && !next[route.back()].empty()) {
    const Vertex step = next[route.back()][0];
    std::erase(next[step], route.back());
    route.push_back(step);
  }
  return route;
}

std::string labelled_board(const GraphModel& model, const std::vector<std::string>& labels) {
  const std::size_t width = std::ranges::max(labels, {}, &std::string::size).size();
  std::string text;
  for (std::size_t square = 0; square < labels.size(); ++square)
    text +=
        fmt::format("{:>{}}{}", labels[square], width, (square + 1) % model.cols == 0 ? '\n' : ' ');
  return text;
}

/// An edge that wraps round a torus leaves at the right or at the bottom.
std::string board_with_lines(const GraphModel& model, const Solution& edges) {
  const std::int64_t cols = model.cols;
  std::vector<std::string> lines(2UL * model.rows, std::string(4 * cols, ' '));
  for (std::int64_t square = 0; square < model.graph.size(); ++square)
    lines[square / cols * 2][square % cols * 4] = 'o';
  for (const auto& [a, b] : edges) {
    const std::int64_t down = b / cols - a / cols;
    const std::int64_t right = b % cols - a % cols;
    const std::int64_t start = down > 1 || right > 1 ? b : a;
    const std::size_t line = start / cols * 2;
    const std::size_t column = start % cols * 4;
    if (down == 0) {
      lines[line].replace(column + 1, 3, "---");
    } else {
      char& mark = lines[line + 1][column + 2 * right];
      mark = right == 0 ? '|' : mark != ' ' ? 'X' : right > 0 ? '\\' : '/';
    }
  }
  if (trim(lines.back()).empty()) lines.pop_back();
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

}  // namespace

std::string solution_line(const Params& params, const Solution& solution) {
  const auto model = params.model<GraphModel>();
  std::vector<std::string> words;
  if (model->is_path() || model->is_cycle()) {
    for (const Vertex vertex : route_of(*model, solution)) words.push_back(model->name_of(vertex));
    if (model->is_cycle()) words.push_back(words[0]);
    return join(words, " - ");
  }
  for (const auto& [first, second] : solution) {
    words.push_back(model->name_of(first) +
                    (model->kind == Kind::colourings ? fmt::format(": {}", second)
                     : model->chooses_vertices()     ? ""
                                                     : " - " + model->name_of(second)));
  }
  return join(words);
}

std::string solution_picture(const Params& params, const Solution& solution) {
  const auto model = params.model<GraphModel>();
  const bool is_board = !model->board.empty() && model->board != "complete";
  std::vector<std::string> labels(model->graph.size(), ".");
  if (is_board && model->chooses_vertices()) {
    for (const auto& [vertex, colour] : solution)
      labels[vertex] = model->kind == Kind::colourings ? std::to_string(colour) : "#";
    return labelled_board(*model, labels);
  }
  if (is_board && model->board != "knight") return board_with_lines(*model, solution);
  if (is_board && (model->is_path() || model->is_cycle())) {
    for (int step = 0; const Vertex vertex : route_of(*model, solution))
      labels[vertex] = std::to_string(++step);
    return labelled_board(*model, labels);
  }
  const std::string line = solution_line(params, solution);
  if (!is_board) return line.empty() ? "" : line + '\n';
  for (Vertex vertex = 0; vertex < labels.size(); ++vertex) labels[vertex] = model->name_of(vertex);
  return labelled_board(*model, labels) + line + '\n';
}

}  // namespace census::detail::graphs
