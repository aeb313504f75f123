// Whole-number solutions of linear equations and inequalities (Dudeney 369 and 372).

#include <enumerators/solvers/linear/model.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

bool satisfies_system(const Params& params, const Solution& values) {
  const auto model = params.model<LinearModel>();
  const LinearSystem& system = model->system;
  const auto is_in_range = [&](const Pair& value) {
    return value.second >= model->least.at(value.first) &&
           (!params.has("max") || value.second <= params.integer("max"));
  };
  const auto holds = [&](const LinearSystem::Row& row) {
    Integer sum;
    for (std::size_t i = 0; i < values.size(); ++i) sum += row.factors[i] * values[i].second;
    return row.is_equation ? sum == row.bound : sum <= row.bound;
  };
  return values.size() == system.variables.size() &&
         std::all_of(values.begin(), values.end(), is_in_range) &&
         std::all_of(system.rows.begin(), system.rows.end(), holds);
}

/// A mistake in the bounds of the variables would mislead every method that relies on them.
Method bounded(Method method) {
  method.shares.emplace_back("the bounds of the variables");
  return method;
}

std::string draw(const Params& params, const Solution& values) {
  std::vector<std::string> parts = params.model<LinearModel>()->system.variables;
  for (const auto& [i, value] : values) parts.at(i) += fmt::format(" = {}", value);
  return join(parts) + '\n';
}

}  // namespace

Family linear() {
  constexpr std::int64_t kLargest = LinearSystem::kLargest;
  return {
      .name = "linear",
      .summary = "whole solutions of linear equations and inequalities (Dudeney 369, 372)",
      .parameters = {Parameter::text("equations", "a+b+c=20; 30a+27b+21c=570",
                                     "with =, <, <=, > or >=, and ; between"),
                     Parameter::integer("min", 1, -kLargest, kLargest,
                                        "the least value of every variable; your own --equations "
                                        "need it, or a bound such as x >= 0 on each"),
                     Parameter::integer("max", {}, -kLargest, kLargest, "the greatest")},
      .resolve = LinearModel::resolve,
      .methods = {bounded(linear_search()), bounded(linear_dp()), linear_recount()},
      .draw = draw,
      .columns = [](const Params& params) { return params.model<LinearModel>()->system.variables; },
      .compile = compiled<LinearModel>,
      .is_valid = satisfies_system,
      .help = {.examples = {"list linear", "count linear --equations 'a+5b+10c+25d=100' --min 0"}},
  };
}

}  // namespace census::detail
