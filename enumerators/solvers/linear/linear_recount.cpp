// States the problem to the method `recount`.

#include <enumerators/solvers/linear/model.hpp>

#include <enumerators/solvers/recount/method.hpp>
#include <enumerators/solvers/recount/system.hpp>

namespace census::detail {
namespace {

recount::Int as_word(const Integer& number) {
  if (bit_length(number) > 58) throw recount::CannotRecount("a sum is too large");
  return number.get_si();
}

recount::System system_of(const Params& params, const Runtime& runtime) {
  const auto model = params.model<LinearModel>();
  const std::vector<std::int64_t> excess = BoundedSystem(params, runtime).most;
  recount::System system;
  for (std::size_t i = 0; i < model->least.size(); ++i) {
    // The bounds of the other methods are only a guide, and are widened so that they are checked.
    recount::Int most = excess.empty() ? recount::kEndless : model->least[i] + 2 * excess[i] + 2;
    if (params.has("max")) most = std::min(most, params.integer("max").get_si());
    system.counted.push_back(system.add(recount::Set::between(model->least[i], most)));
  }
  for (const LinearSystem::Row& row : model->system.rows) {
    recount::System::Linear& linear = system.linears.emplace_back();
    linear.allowed = recount::Set::between(
        row.is_equation ? as_word(row.bound) : -recount::kEndless, as_word(row.bound));
    for (std::size_t i = 0; i < row.factors.size(); ++i)
      linear.terms.emplace_back(i, as_word(row.factors[i]));
  }
  return system;
}

}  // namespace

Method linear_recount() {
  return recount::method([](const Job& job, std::size_t, const Runtime& runtime) {
    return recount::Problem{recount::rules_of(system_of(job.params, runtime), runtime)};
  });
}

}  // namespace census::detail
