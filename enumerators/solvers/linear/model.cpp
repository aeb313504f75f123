#include <enumerators/solvers/linear/model.hpp>

#include <census/base/error.hpp>
#include <census/problem/ambiguity.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

using Row = LinearSystem::Row;

constexpr int kDefaultLeast = 1;

/// By variable, the greatest lower bound that a relation in it alone gives, such as x >= 0.
std::map<std::size_t, Integer> written_bounds(const LinearSystem& system) {
  std::map<std::size_t, Integer> bounds;
  for (const Row& row : system.rows) {
    const auto is_used = [](const Integer& factor) { return factor != 0; };
    if (std::count_if(row.factors.begin(), row.factors.end(), is_used) != 1) continue;
    const auto factor = std::find_if(row.factors.begin(), row.factors.end(), is_used);
    if (!row.is_equation && *factor > 0) continue;
    Integer bound;
    mpz_cdiv_q(bound.get_mpz_t(), row.bound.get_mpz_t(), factor->get_mpz_t());
    Integer& greatest = bounds.try_emplace(factor - row.factors.begin(), bound).first->second;
    greatest = std::max(greatest, bound);
  }
  return bounds;
}

/// Adds the equations that eliminating variables from the last backwards gives, so that the search
/// finds each variable forced as early as it is. False if one has no whole solution.
bool add_consequences(LinearSystem& system) {
  std::vector<Row> open;
  std::copy_if(system.rows.begin(), system.rows.end(), std::back_inserter(open),
               [](const Row& row) { return row.is_equation; });
  for (std::size_t last = system.variables.size(); last-- > 0;) {
    std::optional<Row> pivot;
    for (Row& row : open) {
      Integer divisor = 0;
      for (const Integer& factor : row.factors) divisor = gcd(divisor, factor);
      if (divisor == 0 || row.factors[last] == 0) continue;
      if (row.bound % divisor != 0) return false;
      for (Integer& factor : row.factors) factor /= divisor;
      row.bound /= divisor;
      const auto is_small = [](const Integer& factor) {
        return abs(factor) <= LinearSystem::kLargest;
      };
      if (!pivot && std::all_of(row.factors.begin(), row.factors.end(), is_small))
        system.rows.push_back(row);
      if (!pivot) pivot = row;
      const Integer times = row.factors[last];
      for (std::size_t i = 0; i <= last; ++i)
        row.factors[i] = row.factors[i] * pivot->factors[last] - times * pivot->factors[i];
      row.bound = row.bound * pivot->factors[last] - times * pivot->bound;
    }
  }
  return true;
}

}  // namespace

void LinearModel::resolve(Params& params, const Record& given) {
  if (given.find("equations") == nullptr) return;  // The book's puzzle starts at 1.
  const LinearSystem system = LinearSystem::parse(params.text("equations"));
  const bool has_min = given.find("min") != nullptr;
  const std::map<std::size_t, Integer> bounds = written_bounds(system);
  for (const auto& [variable, bound] : bounds) {
    if (bound < kDefaultLeast && !has_min) params.set("min", {});
  }
  if (!system.doubtful_text.empty()) {
    throw Ambiguity(
        fmt::format("{} could be two relations, or bounds on both variables; write each relation "
                    "by itself, with ; between",
                    quote(system.doubtful_text)),
        params, "a comma separates two relations");
  }
  if (has_min) return;
  for (std::size_t variable = 0; variable < system.variables.size(); ++variable) {
    if (bounds.contains(variable)) continue;
    const std::string& name = system.variables[variable];
    throw Ambiguity(
        message("the variable {} has no lower bound, so it could start at 0 or at 1; give <<min "
                "0>> or <<min 1>> for every variable, or write a bound such as {} >= 0",
                quote(name), name),
        params, "a variable with no lower bound is at least 1");
  }
}

LinearModel::LinearModel(const Params& params)
    : system(LinearSystem::parse(params.text("equations"))),
      least(system.variables.size(),
            params.has("min") ? params.integer("min").get_si() : kDefaultLeast) {
  // The first release took the same options for another problem.
  if (!params.has("min")) fingerprint = "written bounds replace the default minimum";
  for (const auto& [variable, bound] : written_bounds(system)) {
    if (bound >= least[variable]) continue;
    if (!params.has("min")) {
      least[variable] = bound.get_si();
    } else if (warnings.empty()) {
      warnings.push_back(message(
          "the equations let {0} be less than {1}, but <<min {1}>> holds for every variable",
          system.variables[variable], least[variable]));
    }
  }
}

BoundedSystem::BoundedSystem(const Params& params, const Runtime& runtime)
    : least(params.model<LinearModel>()->least) {
  LinearSystem system = params.model<LinearModel>()->system;
  for (std::size_t i = 0; params.has("max") && i < least.size(); ++i)
    system.rows.emplace_back(Row{std::vector<Integer>(least.size()), params.integer("max")})
        .factors[i] = 1;
  for (Row& row : system.rows) {
    for (std::size_t i = 0; i < least.size(); ++i) row.bound -= row.factors[i] * least[i];
  }

  const std::optional<Value::List> greatest = greatest_values(system, runtime);
  if (!greatest || !add_consequences(system)) return;
  for (const Value& excess : *greatest) {
    const std::string& name = system.variables[most.size()];
    if (excess.is_null())
      throw UsageError("the variable {} is unbounded; add an inequality, or <<max>>", quote(name));
    if (excess.as<Integer>() + least[most.size()] > LinearSystem::kLargest)
      throw UsageError("the variable {} can be larger than the limit of 10^15", quote(name));
    most.push_back(excess.as<Integer>().get_si());
  }
  CENSUS_ASSERT(most.size() == least.size());
  rows = std::move(system.rows);
}

}  // namespace census::detail
