// The solutions of a MiniZinc or FlatZinc model. A model is flattened (minizinc/), read (flatzinc/)
// and presolved (network/), and then counted by search/ or dp/.

#include <enumerators/solvers/model/constraint_model.hpp>

#include <census/layers/dp.hpp>
#include <census/search/search.hpp>
#include <census/text/parse.hpp>
#include <enumerators/solvers/model/dp/layers.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/search/some_solutions.hpp>
#include <enumerators/solvers/recount/flatzinc.hpp>
#include <enumerators/solvers/recount/method.hpp>

namespace census::detail::csp {
namespace {

std::shared_ptr<const ConstraintModel> model_of(const Job& job) {
  return job.params.model<ConstraintModel>();
}

bool needs_only_count(const Job& job) {
  return job.goal == Question::Goal::evaluate && !job.digest;
}

void check_symmetry(const Job& job, const Runtime& runtime) {
  if (job.group) model_of(job)->require_symmetry(job, runtime);
}

/// A mistake in reading or presolving would mislead both of the methods that are census's own.
Method own(Method method) {
  method.shares = {"the presolved model"};
  method.plans_by_sample = method.is_announced = true;
  method.count_fixed = [](const Job& job, std::size_t motion, const Runtime& runtime) {
    return model_of(job)->count_fixed(job, motion, runtime);
  };
  return method;
}

/// Only a count can choose: the others take the search.
Method::Planner planner(Plan (NetworkCounter::*plan)(double, const Runtime&) const) {
  return [plan](const Job& job, double rival, const Runtime& runtime) {
    return needs_only_count(job) ? std::invoke(plan, *model_of(job)->counter, rival, runtime)
                                 : Plan();
  };
}

Method by_search() {
  Method method = own(search_method([](const Job& job, const Runtime& runtime) {
    check_symmetry(job, runtime);
    return needs_only_count(job) && !job.filters_classes()
               ? model_of(job)->counter->tree(job, runtime)
               : solution_tree(model_of(job)->network, job, runtime);
  }));
  method.plan = planner(&NetworkCounter::plan_search);
  const TreeMaker first_tree = [](const Job& job, const Runtime& runtime) {
    Network network = model_of(job)->first_network(runtime);
    return needs_only_count(job) && !job.filters_classes()
               ? NetworkCounter(network, runtime).tree(job, runtime)
               : solution_tree(std::make_shared<Network>(std::move(network)), job, runtime);
  };
  return revised(own(search_method(first_tree)), std::move(method));
}

Method by_dp() {
  Method method = own(dp_method([](const Job& job, const Runtime& runtime) {
    check_symmetry(job, runtime);
    const auto model = model_of(job);
    return needs_only_count(job) ? model->counter->layers(job.plan, runtime)
                                 : layers_of(narrowest_plan(*model->network, runtime));
  }));
  method.plan = planner(&NetworkCounter::plan_dp);
  method.obstacle = [](const Job& job) -> std::string {
    const auto model = model_of(job);
    const std::string cause =
        " this model, where some variables are not known to follow from the counted ones";
    if (!model->counter->can_merge()) return "count" + cause;
    // A count's network has been presolved further, which may have removed such a variable.
    return needs_only_count(job) || is_determined(*model->network)
               ? ""
               : "give the solutions of" + cause;
  };
  return method;
}

std::string lacks_objective(const Job& job) {
  return job.quantity == "optimum" && !model_of(job)->objective()
             ? "give an optimum, since the model neither minimises nor maximises"
             : "";
}

/// The model has found the optimum already, since every verb needs it.
Method by_bounding() {
  return {.name = "bound",
          .quantities = {"optimum"},
          .evaluate =
              [](const Job& job, const Runtime&) {
                return Answer{{{"optimum", model_of(job)->optimum.value()}}};
              },
          .obstacle = lacks_objective,
          .shares = {"the presolved model"}};
}

/// Counts, with no symmetry or statistic, the solutions that are better than the model's optimum,
/// or else those that reach it.
using Rival = std::function<Integer(const Job&, bool counts_better, const Runtime&)>;

/// A second opinion takes nothing on trust, so it must find no solution that beats the optimum.
Method checking_optimum(Method method, const Rival& count) {
  method.quantities.emplace_back("optimum");
  method.obstacle = [inner = method.obstacle](const Job& job) {
    return job.quantity == "optimum" || !inner ? lacks_objective(job) : inner(job);
  };
  method.evaluate = [count, inner = method.evaluate](const Job& job, const Runtime& runtime) {
    const auto model = model_of(job);
    if (!model->optimum) return inner(job, runtime);
    const Runtime apart = runtime.with_scope(nullptr);
    if (count(job, true, apart) != 0 ||
        (job.quantity == "optimum" && model->best_value() && count(job, false, apart) == 0))
      throw Disagreement("<<method {}>> finds that the optimum is not {}", job.method->name,
                         model->optimum->text());
    return job.quantity == "optimum" ? Answer{{{"optimum", *model->optimum}}} : inner(job, runtime);
  };
  return method;
}

/// The values of the objective that beat the optimum, or else the optimum itself.
std::pair<Int, Int> wanted_values(const ConstraintModel& model, bool better) {
  const std::optional<Int> best = model.best_value();
  if (!best) return {-kLargest, kLargest};
  if (!better) return {*best, *best};
  return model.objective().value().maximises ? std::pair(*best + 1, kLargest)
                                             : std::pair(-kLargest, *best - 1);
}

/// The model is flattened again, with a library of the recount's own.
Layers layers_of_recount(const Job& job, std::size_t motion, bool counts_better,
                         const Runtime& runtime) {
  constexpr double kWorkOfFlattening = 1e5;
  check_symmetry(job, runtime);
  const auto model = model_of(job);
  const Source& source = model->source;
  std::vector<std::string> marked = model->counted_names();
  if (!source.selection.statistic.empty()) marked.push_back(source.selection.statistic);
  InputFile flat = source.model;
  try {
    runtime.charge(kWorkOfFlattening);
    if (!source.is_flat()) {
      const MiniZinc minizinc(source, runtime);
      flat =
          minizinc.compile(minizinc.library("recount", recount::library()),
                           exactly(minizinc.options_to_keep_domains()), recount::marks_for(marked));
    }
  } catch (const UsageError& error) {
    throw recount::CannotRecount(error.what());  // census has read the model, so it is sound.
  }
  recount::System system = recount::read_flatzinc(*flat.content, model->counted_names(),
                                                  source.selection.statistic, runtime);
  if (const auto [least, most] = wanted_values(*model, counts_better); system.objective)
    system.linears.push_back({{{*system.objective, 1}}, recount::Set::between(least, most)});
  if (motion != 0) recount::require_fixed(system, job.group->motions[motion]);
  return recount::layers_of(recount::rules_of(std::move(system), runtime), runtime);
}

Method by_recount() {
  return checking_optimum(
      recount::method([](const Job& job, std::size_t motion, const Runtime& runtime) {
        return layers_of_recount(job, motion, false, runtime);
      }),
      [](const Job& job, bool counts_better, const Runtime& runtime) {
        const Layers layers = layers_of_recount(job, 0, counts_better, runtime);
        return MergedLayers(*layers, runtime).count().quantities.at("count").as<Integer>();
      });
}

/// Whether the counted values are just those of all the flat variables that the user declared.
bool counts_whole_solutions(const Job& job) {
  const auto model = model_of(job);
  const Selection& selection = model->source.selection;
  return !job.group && !model->source.is_flat() && selection.over.empty() &&
         selection.statistic.empty() &&
         std::ranges::none_of(model->outputs(), [](const Output& output) {
           return output.is_optional || output.type == Output::Type::layout;
         });
}

/// The integers or Booleans of an array that MiniZinc has printed.
Solution numbers_in(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '[' || c == ']' || c == ',' || c == ';'; }, ' ');
  Solution numbers;
  for (const std::string_view word : words_of(text)) {
    numbers.push_back({std::ssize(numbers), word == "true" ? 1
                                            : word == "false"
                                                ? 0
                                                : parse_integer(word, "a square").get_si()});
  }
  return numbers;
}

/// Nothing where Gecode cannot count without printing. Only then can it be given an optimum.
std::optional<Integer> silent_count(const Job& job, bool counts_better, const Runtime& runtime) {
  const auto model = model_of(job);
  std::optional<Integer> count;
  try {
    if (counts_whole_solutions(job) && job.params.text("solver") == "gecode")
      count = count_by_gecode(model->source, model->counted_names(),
                              wanted_values(*model, counts_better), runtime);
  } catch (const UsageError& error) {
    throw OutOfReach("{}", error.what());
  }
  if (!count && model->objective())
    throw OutOfReach(
        "<<method solver>> takes an objective only where Gecode counts without printing: not with "
        "<<by>>, <<over>>, <<up-to>>, optional variables or a .fzn file");
  return count;
}

Method by_outside_solver() {
  Method method{.name = "solver", .visits = true};
  method.evaluate = [](const Job& job, const Runtime& runtime) {
    const auto model = model_of(job);
    check_symmetry(job, runtime);
    if (const std::optional<Integer> count = silent_count(job, false, runtime))
      return Answer{{{"count", *count}}};
    Totals totals(job);
    try {
      for_outside_solutions(model->source, model->counted_names(), job.params.text("solver"),
                            runtime, [&](const std::string& values, Int statistic) {
                              const Solution board = job.group ? numbers_in(values) : Solution();
                              if (!job.group || job.group->least(board) == board)
                                totals.add(1, statistic);
                            });
    } catch (const UsageError& error) {
      // census has read the model, so the solver is at fault.
      throw OutOfReach("{}", error.what());
    }
    return totals.answer();
  };
  method.obstacle = [](const Job& job) { return job.digest ? message("give a <<digest>>") : ""; };
  return checking_optimum(method, [](const Job& job, bool counts_better, const Runtime& runtime) {
    return silent_count(job, counts_better, runtime).value();
  });
}

/// A path would let a claim file run any program, and census is no second opinion on itself.
void check_solver_name(Params& params, const Record&) {
  const std::string& name = params.text("solver");
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_' || c == '@';
  };
  if (name.empty() || !std::ranges::all_of(name, is_plain) || name.ends_with(".msc") ||
      name.find("census") != std::string::npos) {
    throw UsageError(
        "<<solver>> must name another solver from minizinc --solvers, such as gecode, not {}",
        quote(name));
  }
}

bool extends_to_solution(const Params& params, const Solution& values) {
  const auto model = params.model<ConstraintModel>();
  return is_solution(*model->network, values, model->limits);
}

std::string as_data(const Params& params, const Solution& solution) {
  return assignments(params.model<ConstraintModel>()->outputs(), solution);
}

std::string as_one_line(const Params& params, const Solution& solution) {
  return one_line(as_data(params, solution));
}

std::vector<std::string> column_names(const Params& params) {
  const auto model = params.model<ConstraintModel>();
  std::vector<std::string> names;
  for (const Output& output : model->outputs()) {
    for (std::size_t i = 0; i < output.vars.size(); ++i) {
      const std::string name = output.name_of_number(i);
      names.push_back(name.find(',') == std::string::npos ? name : '"' + name + '"');
    }
  }
  return names;
}

}  // namespace
}  // namespace census::detail::csp

namespace census::detail {

Family model() {
  Parameter data =
      Parameter::text("data", {}, "values for the model's parameters, as in 'n=8; k=3'");
  data.letter = 'D';
  data.separator = "; ";
  Parameter board =
      Parameter::text("board", {}, "the array that --up-to symmetry turns and reflects");
  board.declares = Parameter::Declares::symmetry;
  board.declared = message("symmetry, with <<board>>");
  Parameter statistic =
      Parameter::text("statistic", {}, "the variable that splits the count; --by sets it");
  statistic.declares = Parameter::Declares::statistic;
  statistic.declared =
      "any integer or Boolean variable of the model, or several with commas between";
  return {
      .name = "model",
      .summary = "the solutions of a MiniZinc or FlatZinc model",
      .parameters =
          {Parameter::file("file", "a .mzn or .fzn file; - is standard input"), data,
           Parameter::file("data-file", "a .dzn or .json file of such values"),
           Parameter::text(
               "over", {},
               "count the distinct values of these variables alone, as in x,y; or output, or all"),
           board, statistic,
           Parameter::text("solver", "gecode", "the MiniZinc solver that --method solver runs")},
      .resolve = csp::check_solver_name,
      .methods = {csp::by_search(), csp::by_dp(), by_least_members(csp::by_search()),
                  csp::by_bounding(), csp::by_recount(), csp::by_outside_solver()},
      .draw = csp::as_data,
      .spell = csp::as_one_line,
      .columns = csp::column_names,
      .compile = compiled<csp::ConstraintModel>,
      .is_valid = csp::extends_to_solution,
  };
}

}  // namespace census::detail
