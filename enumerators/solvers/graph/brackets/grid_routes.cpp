// The method `brackets`: paths and cycles in a grid. The frontier cuts an edge below each vertex of
// a line, and one edge within it. A state is the set of those that are taken, and a balanced word
// of brackets that pairs their ends, since routes cannot cross. A path has a further end to the
// left of all, which stands for its start. Counting in place in groups is due to Iwashita,
// Nakazawa, Kawahara, Uno and Minato (2013).

#include <enumerators/solvers/graph/brackets/window_kernel.hpp>
#include <enumerators/solvers/graph/graph_model.hpp>
#include <enumerators/solvers/graph/tuning.hpp>

#include <cmath>

namespace census::detail::graphs {
namespace {

/// A grid, turned so that a path leads from its first line to its last.
struct GridShape {
  [[nodiscard]] unsigned anchors() const { return ends ? 1 : 0; }
  [[nodiscard]] unsigned most_pairs() const { return (width + 1 + anchors()) / 2; }
  /// A route is a sum of faces, or one route plus such a sum.
  [[nodiscard]] std::uint64_t faces() const { return std::uint64_t{width - 1} * (lines - 1); }
  [[nodiscard]] double states() const {
    double total = 0;
    double sets = 1;
    for (unsigned edges = 0; edges <= width + 1;
         sets = sets * (width + 1 - edges) / (edges + 1), ++edges) {
      if ((edges + anchors()) % 2 == 0)
        total += sets * static_cast<double>(Brackets::words((edges + anchors()) / 2));
    }
    return total;
  }
  [[nodiscard]] double bytes_of_tables() const {
    return Brackets::bytes(most_pairs()) + std::ldexp(sizeof(Word), static_cast<int>(width));
  }
  [[nodiscard]] DenseSize size() const {
    const double all = states() * width * lines;
    return {all, states(), sizeof(Word) * states() + bytes_of_tables(),
            tuning::kBitsPerFace * static_cast<double>(faces()), tuning::kTimePerDenseState * all};
  }

  unsigned width;
  unsigned lines;
  std::optional<std::array<unsigned, 2>> ends;  // Their places in the first and in the last line.
};

/// `are_rows` may say what the lines must be.
std::optional<GridShape> grid_of(const GraphModel& model, std::optional<bool> are_rows = {}) {
  const bool is_apt_kind = model.is_cycle() || (model.is_path() && model.ends.size() == 2);
  if (model.built_in == nullptr || model.built_in->name != "grid" || !model.graph.is_simple() ||
      model.sizes.are_limited() || !is_apt_kind)
    return {};
  std::optional<GridShape> best;
  const auto cols = static_cast<unsigned>(model.cols);
  for (const bool is_by_rows : {true, false}) {
    if (is_by_rows != are_rows.value_or(is_by_rows)) continue;
    GridShape shape{is_by_rows ? cols : model.rows, is_by_rows ? model.rows : cols};
    if (model.is_path()) {
      const auto line_and_place = [&](Vertex vertex) {
        return is_by_rows ? std::pair(vertex / cols, vertex % cols)
                          : std::pair(vertex % cols, vertex / cols);
      };
      const auto [first, last] =
          std::minmax({line_and_place(model.ends[0]), line_and_place(model.ends[1])});
      if (first.first != 0 || last.first != shape.lines - 1) continue;
      shape.ends = {first.second, last.second};
    }
    if (shape.width <= tuning::kWidestDenseGrid && (!best || shape.width < best->width))
      best = shape;
  }
  return best;
}

class GridRoutes final : public DenseProblem {
 public:
  /// It has a goal for each number of lines from `fewest_lines` on.
  GridRoutes(const GridShape& shape, unsigned fewest_lines, bool visits_all, const Runtime& runtime)
      : shape_(shape),
        fewest_lines_(fewest_lines),
        visits_all_(visits_all),
        simd_(runtime.simd()),
        windows_((shape.width + Window::kMostVertices - 1) / Window::kMostVertices),
        memory_(runtime, "the tables of the dense layer", shape.bytes_of_tables()),
        brackets_(shape.most_pairs()) {
    for (unsigned ends = 0; ends <= shape.width + 2; ++ends)
      sizes_.push_back(ends % 2 == 0 ? Brackets::words(ends / 2) : 0);
    // Of two sets that differ in the lowest edge, just one has an even number of ends.
    starts_.reserve((Word{1} << shape.width) + 1);
    starts_.push_back(0);
    for (Word edges = 0; edges >> (shape.width + 1) == 0; edges += 2)
      starts_.push_back(starts_.back() + size_of_run(edges) + size_of_run(edges + 1));
  }

  [[nodiscard]] Layout layout() const override {
    const std::uint64_t vertices = std::uint64_t{shape_.width} * shape_.lines;
    const std::array<unsigned, 2> ends = shape_.ends.value_or(std::array{0U, 0U});
    Layout made{.words = starts_.back() + (shape_.ends ? 0 : 1),
                .root = start_of(shape_.ends ? Word{2} << ends[0] : 0, 0),
                .additions = vertices * (shape_.most_pairs() + 2),
                .encoding = Window::kMostVertices};
    for (GridShape part{shape_.width, fewest_lines_}; part.lines <= shape_.lines; ++part.lines)
      made.goals.push_back({std::uint64_t{part.lines} * windows_, part.faces() + 1});
    for (const unsigned number : {shape_.width, fewest_lines_, shape_.lines, shape_.anchors(),
                                  ends[0], ends[1], visits_all_ ? 1U : 0U})
      made.encoding = mix(made.encoding) + number;
    return made;
  }

  [[nodiscard]] DenseSize size() const override { return shape_.size(); }

  [[nodiscard]] std::uint64_t groups(std::uint64_t stage) const override {
    return Word{1} << (shape_.width -
                       (first_of(stage % windows_ + 1) - first_of(stage % windows_)));
  }

  Sums advance(std::uint64_t stage, std::uint64_t group, Arithmetic arithmetic,
               std::span<Word> counts) const override {
    const unsigned line = stage / windows_;
    const unsigned first = first_of(stage % windows_);
    const unsigned vertices = first_of(stage % windows_ + 1) - first;
    const Word before = group & ((Word{1} << first) - 1);
    const Word after = group >> first << (first + vertices + 1);
    Window window{brackets_,
                  arithmetic,
                  visits_all_,
                  vertices,
                  shape_.anchors() + std::popcount(before),
                  static_cast<unsigned>(std::popcount(after)),
                  !shape_.ends && group == 0 ? &counts.back() : nullptr};
    const bool is_last = line + 1 == shape_.lines;
    for (unsigned i = 0; i < vertices; ++i) {
      const bool has_next = first + i + 1 < shape_.width;
      window.rules[i] = {!is_last || (shape_.ends && (*shape_.ends)[1] == first + i), has_next,
                         !visits_all_ || !has_next};
    }
    for (Word own = 0; own < Word{2} << vertices; ++own) {
      const Word edges = before | own << first | after;
      window.runs[own] = {counts.data() + start_of(edges, line), size_of_run(edges)};
    }
    return advance_window(window, simd_);
  }

  /// A path ends where it would leave its last line.
  Word read(std::size_t goal, Arithmetic, std::span<Word> counts, const Runtime&) const override {
    return shape_.ends ? counts[start_of(Word{1} << (*shape_.ends)[1], fewest_lines_ + goal - 1)]
                       : counts.back();
  }

 private:
  [[nodiscard]] unsigned first_of(unsigned window) const {
    return window * shape_.width / windows_;
  }
  [[nodiscard]] std::size_t size_of_run(Word edges) const {
    return sizes_[std::popcount(edges) + shape_.anchors()];
  }

  /// After each line the edge at the right end, which is never taken, becomes that at the left. The
  /// bits are turned to make up for that, so no count has to move.
  [[nodiscard]] std::uint64_t start_of(Word edges, unsigned line) const {
    const unsigned bits = shape_.width + 1;
    const unsigned turn = line % bits;
    return starts_[((edges >> turn | edges << (bits - turn)) & ((Word{1} << bits) - 1)) / 2];
  }

  GridShape shape_;
  unsigned fewest_lines_;
  bool visits_all_;
  Simd simd_;
  unsigned windows_;  // In each line.
  Reservation memory_;
  Brackets brackets_;
  std::vector<std::size_t> sizes_;  // Of a run, by its number of ends.
  std::vector<std::uint64_t> starts_;
};

GridShape grid_of(const Job& job) { return grid_of(*job.params.model<GraphModel>()).value(); }

Answer count_routes(const Job& job, const Runtime& runtime) {
  const GridShape shape = grid_of(job);
  runtime.require_memory(shape.size().bytes, "the dense layer");
  runtime.charge(shape.bytes_of_tables());
  return count_dense(
      GridRoutes(shape, shape.lines, job.params.model<GraphModel>()->is_hamiltonian(), runtime),
      job, runtime, Seat(runtime, "-brackets"));
}

bool is_apt(const GridShape& shape, const Runtime& runtime) {
  return shape.width >= tuning::kNarrowestDenseGrid &&
         shape.size().bytes < static_cast<double>(runtime.memory());
}

Plan plan_routes(const Job& job, double, const Runtime& runtime) {
  const GridShape shape = grid_of(job);
  return {is_apt(shape, runtime) ? shape.size().nanoseconds(job.working_modulus) : Plan::kHopeless};
}

Estimate estimate_routes(const Job& job, const Runtime& runtime) {
  return estimate_dense(grid_of(job).size(), job, runtime);
}

}  // namespace

std::optional<Strip::DenseForm> brackets_sweep(const GraphModel& model, bool adds_rows) {
  const std::optional<GridShape> some = grid_of(model, adds_rows);
  if (!some) return {};
  const auto make = [some = *some, visits_all = model.is_hamiltonian()](
                        unsigned first, unsigned last, const Runtime& runtime) {
    const GridShape shape{some.width, last, some.ends};
    return is_apt(shape, runtime) ? std::make_unique<GridRoutes>(shape, first, visits_all, runtime)
                                  : nullptr;
  };
  return Strip::DenseForm{"brackets", make};
}

Method brackets_method() {
  return {.name = "brackets",
          .evaluate = count_routes,
          .obstacle =
              [](const Job& job) {
                return job.by.empty() && grid_of(*job.params.model<GraphModel>())
                           ? ""
                           : fmt::format(
                                 "give anything but the plain count of the cycles of a grid, or of "
                                 "its paths between opposite sides, where such a side has at most "
                                 "{} vertices",
                                 tuning::kWidestDenseGrid);
              },
          .plan = plan_routes,
          .kind = LayeredMethod{estimate_routes}};
}

}  // namespace census::detail::graphs
