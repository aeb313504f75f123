#pragma once

#include <enumerators/solvers/graph/graph_model.hpp>

namespace census::detail::graphs {

/// The worker of a search of one kind; see UndoProblem.
class Backtracker {
 public:
  virtual ~Backtracker() = default;

  [[nodiscard]] virtual bool solved() const = 0;
  virtual int branches() = 0;
  virtual bool descend(int branch) = 0;
  virtual void backtrack() = 0;
  virtual void solution(Solution& out) const = 0;
  /// How many edges or vertices a solved node has.
  [[nodiscard]] virtual std::int64_t size() const = 0;
};

/// For paths and cycles. It refers to the model.
std::unique_ptr<Backtracker> route_backtracker(const GraphModel& model, const Runtime& runtime);

}  // namespace census::detail::graphs
