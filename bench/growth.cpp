// Each solver and verb on thin problems of two sizes, a factor of ten apart.

#include "compare.hpp"

#include <census/base/cancellation.hpp>

#include <fmt/format.h>

#include <fstream>

namespace census::bench {
namespace {

using Edges = std::vector<std::pair<int, int>>;
/// Writes a problem on a graph with so many vertices, and returns the family and its options.
using Poser = std::function<std::string(const Edges&, int vertices)>;

constexpr int kSmall = 3000;

Edges edges_of(const std::string& shape, int vertices) {
  Edges edges;
  for (int i = 1; i < vertices; ++i) {
    if (shape == "path" || (shape == "strip" && i % 2 == 1)) edges.emplace_back(i - 1, i);
    if (shape == "strip" && i > 1) edges.emplace_back(i - 2, i);
    if (shape == "tree") edges.emplace_back((i - 1) / 2, i);
    if (shape == "star") edges.emplace_back(0, i);
  }
  return edges;
}

std::string written(const std::string& extension, const std::string& text) {
  std::string path = CENSUS_BUILD_DIR "/bench/growth." + extension;
  std::ofstream(path) << text;
  return path;
}

Poser as_graph(const std::string& options) {
  return [options](const Edges& edges, int) {
    std::string text;
    for (const auto& [a, b] : edges) text += fmt::format("{} {}\n", a, b);
    return fmt::format("graph --file {} {}", written("txt", text), options);
  };
}

/// The colourings with two colours: an edge is covered in each colour by one of its ends.
std::string as_cover(const Edges& edges, int vertices) {
  std::vector<std::array<std::string, 2>> options(vertices);
  std::string text;
  for (int vertex = 0; vertex < vertices; ++vertex) text += fmt::format("v{} ", vertex);
  text += '|';
  for (const auto& [a, b] : edges) {
    for (const int colour : {0, 1}) {
      const std::string item = fmt::format(" e{}-{}-{}", a, b, colour);
      text += item;
      for (const int end : {a, b}) options[end][colour] += item;
    }
  }
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (const std::string& items : options[vertex]) text += fmt::format("\nv{}{}", vertex, items);
  }
  return "cover --file " + written("dlx", text);
}

/// Neighbours differ by at least two, on a scale of three, so there are two solutions again.
std::string as_model(const Edges& edges, int vertices) {
  std::string text;
  for (int vertex = 0; vertex < vertices; ++vertex)
    text += fmt::format("var 1..3: x{} :: output_var;\n", vertex);
  for (const auto& [a, b] : edges)
    text += fmt::format("constraint census_table([x{}, x{}], [1, 3, 3, 1]);\n", a, b);
  return "model --file " + written("fzn", text + "solve satisfy;\n");
}

double seconds_of(const std::string& verb, const std::string& subject) {
  const std::size_t space = std::min(verb.find(' '), verb.size());
  const Work work =
      command(verb.substr(0, space) + ' ' + subject + verb.substr(space) + " --threads 1");
  const Clock::time_point start = Clock::now();
  work();
  return Seconds(Clock::now() - start).count();
}

void observe_growth(const std::string& name, const std::function<std::string(int size)>& subject,
                    bool has_few_solutions) {
  for (const std::string verb :
       {"count", "count --digest", "solve", "list --limit 10", "sample", "estimate"}) {
    if (!has_few_solutions && (verb == "count --digest" || verb == "sample")) continue;
    observe(fmt::format("growth/{}: {}", name, verb), "time at ten times the size", [=] {
      const double small = seconds_of(verb, subject(kSmall));
      const double large = seconds_of(verb, subject(10 * kSmall));
      return Figure{large, large / small};
    });
  }
}

const bool kRegistered = [] {
  for (const std::string shape : {"path", "tree", "star", "strip"}) {
    const auto on_shape = [&](const std::string& problem, const Poser& pose,
                              bool has_few_solutions) {
      observe_growth(
          problem + " on a " + shape, [=](int size) { return pose(edges_of(shape, size), size); },
          has_few_solutions);
    };
    on_shape("routes", as_graph(shape == "strip" ? "--kind hamiltonian-cycles" : "--kind paths"),
             true);
    on_shape("independent sets", as_graph("--kind independent-sets"), false);
    on_shape("a cover", as_cover, true);
    on_shape("a model", as_model, true);
  }
  observe_growth(
      "a linear system",
      [](int size) { return fmt::format("linear --min 0 --equations a+5b+10c+25d+50e={}", size); },
      false);
  return true;
}();

}  // namespace
}  // namespace census::bench
