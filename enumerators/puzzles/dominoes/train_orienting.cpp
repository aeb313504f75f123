#include <enumerators/puzzles/dominoes/train.hpp>

#include <census/base/count.hpp>
#include <enumerators/puzzles/dominoes/tiles.hpp>

namespace census::detail {
namespace {

/// Sums the spanning arborescences over the orientations in which each vertex has as many edges in
/// as out.
class Orientations {
 public:
  Orientations(int max, const Runtime& runtime) : max_(max), half_((max + 1) / 2), pacer_(runtime) {
    if (max % 2 == 1) edges_.push_back({0, 1});
    for (int a = 0; a <= max; ++a) {
      for (int b = a + 1; b <= max; ++b) edges_.push_back({a, b});
    }
  }

  Integer trains() {
    // With more than two odd vertices, one added edge leaves nothing balanced.
    if (std::ssize(edges_) != half_ * (max_ + 1)) return 0;
    // The edges of vertex 0 come first and are alike, so one choice of its way out serves for all.
    for (int i = 0; i < 2 * half_; ++i) lay(edges_[i][i >= half_], edges_[i][i < half_], 1);
    orient(2 * half_);
    // At each vertex BEST gives (half - 1)!, and the double may go in at any of `half` visits.
    const Integer circuits =
        trees_.value() * binomial(2 * half_, half_) * power(factorial(half_), max_ + 1);
    return circuits * (max_ % 2 == 0 ? tiles_in_set(max_) : 1);
  }

 private:
  static constexpr int kVertices = kLargestTrainSet + 1;
  using Matrix = std::array<std::array<std::int64_t, kVertices>, kVertices>;

  void lay(int from, int to, int times) {
    laplacian_[from][from] += times;
    laplacian_[from][to] -= times;
    entering_[to] += times;
  }

  void orient(std::size_t next) {
    pacer_.step();
    if (next == edges_.size()) {
      trees_ += cofactor(laplacian_);
      return pacer_.step(max_ * max_ * max_ / 3);
    }
    for (const int way : {0, 1}) {
      const int from = edges_[next][way];
      const int to = edges_[next][1 - way];
      if (laplacian_[from][from] == half_ || entering_[to] == half_) continue;
      lay(from, to, 1);
      orient(next + 1);
      lay(from, to, -1);
    }
  }

  /// Less the last row and column, by Bareiss's elimination. The graph is connected, so no pivot is
  /// zero.
  [[nodiscard]] std::int64_t cofactor(Matrix m) const {
    std::int64_t pivot = 1;
    for (int k = 0; k < max_; pivot = m[k][k], ++k) {
      for (int i = k + 1; i < max_; ++i) {
        for (int j = k + 1; j < max_; ++j)
          m[i][j] = (m[i][j] * m[k][k] - m[i][k] * m[k][j]) / pivot;
      }
    }
    return pivot;
  }

  int max_;
  int half_;
  Pacer pacer_;
  std::vector<std::array<int, 2>> edges_;
  Matrix laplacian_{};
  std::array<int, kVertices> entering_{};
  Count trees_;
};

Answer count(const Job& job, const Runtime& runtime) {
  return {{{"count", Orientations(job.params.number("max"), runtime).trains()}}};
}

}  // namespace

Method trains_by_orienting() { return {.name = "formula", .evaluate = count}; }

}  // namespace census::detail
