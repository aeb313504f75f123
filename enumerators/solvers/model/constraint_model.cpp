#include <enumerators/solvers/model/constraint_model.hpp>

#include <census/base/error.hpp>
#include <census/text/words.hpp>
#include <enumerators/solvers/model/dimacs.hpp>
#include <enumerators/solvers/model/joint_statistic.hpp>
#include <enumerators/solvers/model/minizinc/outline.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/network/labels.hpp>
#include <enumerators/solvers/model/network/presolve.hpp>
#include <enumerators/solvers/model/optimum.hpp>
#include <enumerators/solvers/model/reading_check.hpp>

namespace census::detail::csp {
namespace {

std::string text_or_empty(const Params& params, std::string_view name) {
  return params.has(name) ? std::string(trim(params.text(name))) : "";
}

/// Splits at the commas that are not within brackets, as in `x[1,2],y`.
std::vector<std::string> names_in(const std::string& list, std::string_view option) {
  std::vector<std::string> names(1);
  int depth = 0;
  for (const char c : list) {
    depth += c == '[' || c == '(' || c == '{' ? 1 : c == ']' || c == ')' || c == '}' ? -1 : 0;
    c == ',' && depth == 0 ? void(names.emplace_back()) : names.back().push_back(c);
  }
  for (std::string& name : names) name = std::string(trim(name));
  if (contains(names, ""))
    throw UsageError("{} needs names with commas between, not {}", option_text(option),
                     quote(list));
  return names;
}

}  // namespace

Source source_of(const Params& params) {
  if (!params.has("file"))
    throw UsageError("model needs <<file>>, with a .mzn, a .fzn or a .cnf file");
  Source source{params.file("file"), text_or_empty(params, "data")};
  if (trim(*source.model.content).empty()) throw UsageError("{} is empty", source.model.path);
  source.is_cnf = is_dimacs(source.model);
  if (source.is_cnf && params.has("board"))
    throw UsageError("{} is a formula in CNF, which has no array for <<board>>", source.model.path);
  if (params.has("data-file")) source.data_file = params.file("data-file");
  if (params.has("over") && params.has("board"))
    throw UsageError(
        "<<board>> counts the values of its array alone, so it cannot go with <<over>>");
  if (params.has("over")) source.selection.over = names_in(params.text("over"), "over");
  if (params.has("board")) source.selection.over = {text_or_empty(params, "board")};
  source.selection.statistic = text_or_empty(params, "statistic");
  return source;
}

ConstraintModel::ConstraintModel(const Params& params, const Runtime& runtime)
    : source(source_of(params)), limits(runtime), memory_(runtime, "the model") {
  const Value& stored = params.saved_model;
  const std::vector<std::string> keys = source.selection.statistic.empty()
                                            ? std::vector{std::string()}
                                            : names_in(source.selection.statistic, "by");
  if (keys.size() > 8) throw UsageError("<<by>> takes at most 8 statistics");
  if (stored.is<Value::List>()) reading_ = restored_reading(stored, memory_, runtime);
  const KeyRanges ranges =
      stored.is<Value::List>() ? reading_.key_ranges : key_ranges(source, keys, runtime);
  source.selection.statistic = joint_expression(keys, ranges);
  if (!stored.is<Value::List>()) reading_ = read_model(source, memory_, runtime);
  reading_.key_ranges = ranges;
  if (stored.is<std::string>())
    migrate(reading_, source, stored.as<std::string>(), memory_, runtime);
  FlatModel& flat = reading_.flat.model;
  if (params.has("board")) add_board(flat);
  label_flat_variables(flat.network, flat.names);
  flat.network.unreduced = [this](const Runtime& later) { return read_again(later); };
  flat.network.keeps_first_tree = stored.is<std::string>();
  const Namer name = [&](Var var) { return flat.name_of(var); };
  try {
    if (flat.objective && !stored.is<Value::List>()) {
      const Optimum found = optimum_of(flat, runtime);
      reading_.optimum = found.value;
      has_outrun_search = found.has_outrun_search;
    }
    flat.fix_objective(reading_.optimum);
    network = std::make_shared<Network>(presolve(std::move(flat.network), name, runtime));
  } catch (const UsageError& error) {
    const auto& explain = reading_.flat.explain;
    throw UsageError("{}: {}", source.model.path, explain ? explain(error.what()) : error.what());
  }
  flat.names = std::vector<std::string_view>();
  memory_.shrink(memory_.bytes());
  memory_.grow(network->bytes());
  counter = std::make_unique<NetworkCounter>(*network, runtime);
  try {
    if (stored.is<std::string>()) check_against_text(source, reading_, *network, runtime);
  } catch (const Disagreement& fault) {
    refuse_misread_checkpoint(fault.what());
  }

  warnings = std::move(flat.warnings);
  summary = reading_.summary;
  if (flat.objective) {
    summary += fmt::format("; only the solutions that {} the objective count",
                           flat.objective->maximises ? "maximise" : "minimise");
    optimum = reading_.optimum ? Value(*reading_.optimum) : Value();
  }
  counted = reading_.counted;
  work_of_check = network->bytes() / 4;
  origin = reading_.origin;
  fingerprint = reading_.fingerprint;
  value_range = {0, 0};
  for (const Var var : network->solution) {
    value_range = {std::min(value_range->first, network->domains[var].least()),
                   std::max(value_range->second, network->domains[var].most())};
  }
  if (source.selection.statistic.empty()) return;
  statistics = {ranges.empty() ? Statistic(params.text("statistic").c_str())
                               : joint_statistic(params.text("statistic"), ranges)};
  if (std::ranges::any_of(keys,
                          [&](const auto& key) { return !contains(source.selection.over, key); }))
    check_statistic();
}

FlatModel ConstraintModel::flat_again(const Runtime& runtime) const {
  Reservation memory(runtime, "the model");
  const Value flat = saved();
  FlatModel model = (flat.is_null() ? read_model(source, memory, runtime)
                                    : restored_reading(flat, memory, runtime))
                        .flat.model;
  label_flat_variables(model.network, model.names);
  model.fix_objective(reading_.optimum);
  model.network.unreduced = network->unreduced;
  return model;
}

Network ConstraintModel::read_again(const Runtime& runtime) const {
  return flat_again(runtime).network;
}

InputFile ConstraintModel::flattened_once(const std::string& marks,
                                          const std::function<InputFile()>& make) const {
  const std::lock_guard lock(mutex_);
  const auto found = flattenings_.find(marks);
  return found != flattenings_.end() ? found->second : flattenings_[marks] = make();
}

Network ConstraintModel::first_network(const Runtime& runtime) const {
  Network whole = read_again(runtime);
  whole.keeps_first_tree = true;
  return presolve(std::move(whole), runtime);
}

/// Otherwise one solution would fall into several parts.
void ConstraintModel::check_statistic() const {
  // Where every variable is counted, so is any function of them.
  const std::string item = "var int: statistic = " + source.selection.statistic + ';';
  Outline outline;
  outline.add(item, limits);
  if (!source.is_flat() && source.selection.over.empty() && outline.follows("statistic")) return;
  if (!network->statistic || determined_variables(*network)[*network->statistic]) return;
  throw UsageError(
      "cannot show that the counted variables decide {0}, which <<by>> needs; add {0} to "
      "the names of <<over>>",
      statistics[0].name);
}

void ConstraintModel::add_board(const FlatModel& flat) {
  if (flat.outputs.size() > 1)
    throw UsageError("<<board>> needs one array, not {}", listed(reading_.counted));
  // MiniZinc leaves no array in a model that it finds to have no solution.
  const Board& board = board_.emplace(
      flat.outputs.empty() ? Output{.index_sets = {{1, 0}, {1, 0}}} : flat.outputs[0],
      flat.network);
  equivalences = {{"symmetry", [board](const Params&) { return board.group(); }}};
}

void ConstraintModel::check_reading(const Runtime& runtime) const {
  if (!is_reading_checked_) check_against_text(source, reading_, *network, runtime);
  is_reading_checked_ = true;
}

}  // namespace census::detail::csp
