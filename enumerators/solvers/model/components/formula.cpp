#include <enumerators/solvers/model/components/formula.hpp>

#include <cmath>

namespace census::detail::components {

Neighbours Formula::neighbours(const Runtime& runtime) const {
  VertexOrder scope;
  const auto scope_of = [&](std::uint32_t clause) -> const VertexOrder& {
    scope.clear();
    for (const Literal& literal : clauses[clause]) scope.push_back(literal.var);
    return scope;
  };
  return neighbours_in(variables.size(), clauses.size(), scope_of, runtime);
}

std::vector<EliminationTree::Vertex> Formula::vertices() const {
  std::vector<EliminationTree::Vertex> all;
  all.reserve(variables.size());
  for (const Variable& each : variables)
    all.push_back({std::log2(std::max(size_of(each.values), 1)), each.is_counted});
  return all;
}

double Formula::literals() const {
  double count = 0;
  for (const Clause& clause : clauses) count += static_cast<double>(clause.size());
  return count;
}

}  // namespace census::detail::components
