// What is counted is the distinct values of all the variables at the model's top level. A solution
// shows those that MiniZinc would print as data, and any other that does not follow from them.

#include <enumerators/solvers/model/minizinc/reading.hpp>

#include <census/base/error.hpp>
#include <census/io/codec.hpp>
#include <enumerators/solvers/model/dimacs.hpp>
#include <enumerators/solvers/model/network/analysis.hpp>
#include <enumerators/solvers/model/network/presolve.hpp>
#include <enumerators/solvers/model/search/some_solutions.hpp>

namespace census::detail::csp {
namespace {

using Library = MiniZinc::Library;

std::string summary_of(const std::vector<std::string>& counted) {
  if (counted.empty()) return "counting the distinct values of no variable";
  return "counting the distinct values of " + listed(counted);
}

std::vector<Term> counted_terms(const Declarations& declarations, const Selection& selection) {
  std::vector<Term> terms;
  const bool names_all = selection.is_over("all") && !declarations.term("all").type;
  if (selection.over.empty() || names_all || selection.is_over("output")) {
    std::ranges::copy_if(declarations.terms, std::back_inserter(terms), [&](const Term& term) {
      return term.is_output || (term.is_variable && !selection.is_over("output"));
    });
    return terms;
  }
  for (const std::string& name : selection.over)
    terms.emplace_back(declarations.term(name)).is_output = true;
  return terms;
}

/// Those that a solution may have to show. Some versions of MiniZinc forget the domain of a defined
/// variable that nothing uses, so those are marked too, and are never shown for that.
std::vector<Term> marked_terms(const std::vector<Term>& counted, const Declarations& declarations,
                               const Selection& selection) {
  std::vector<Term> marked;
  std::ranges::copy_if(counted, std::back_inserter(marked), [](const Term& term) {
    return term.is_output || !term.follows || term.restricts_definition;
  });
  for (const Term& term : declarations.terms) {
    if (!selection.over.empty() && term.is_variable && term.restricts_definition)
      marked.push_back({.name = term.name,
                        .code = term.code,
                        .type = term.type,
                        .follows = true,
                        .restricts_definition = true});
  }
  return marked;
}

/// MiniZinc would drop the solutions at which an expression has no value, such as `x div 0`.
void require_defined(const MiniZinc& minizinc, std::vector<Term> terms) {
  std::erase_if(terms, [](const Term& term) { return term.type.has_value(); });
  if (terms.empty()) return;
  const Runtime& runtime = minizinc.runtime();
  Markers markers;
  for (const Term& term : terms) markers.add_is_defined(term);
  Reservation memory(runtime, "the model");
  const Flattened flat = minizinc.flatten(Library::native, exactly(), markers.text(), memory);
  if (!has_markers(flat.model, markers, runtime)) return;
  for (const Output& is_defined : flat.model.outputs) {
    Network undefined = flat.model.network;
    undefined.domains[is_defined.vars[0]].restrict(Bounds{0, 0});
    if (undefined.domains[is_defined.vars[0]].empty()) continue;
    undefined = presolve(
        std::move(undefined), [&](Var var) { return flat.model.name_of(var); }, runtime);
    undefined.solution = variables_in_use(undefined);
    if (some_solutions(std::move(undefined), 1, runtime).empty()) continue;
    throw UsageError(
        "{} is undefined for some solution of the model, as after a division by zero or an index "
        "out of range; <<by>> and <<over>> need a value for every solution",
        is_defined.name);
  }
}

/// For each term, whether it is an output, or has a value that those are not known to decide.
std::vector<bool> shown_terms(FlatModel& model, const Markers& markers,
                              const std::vector<Term>& terms) {
  // Without any output, a puzzle that has one solution should still show it.
  const bool has_output = std::ranges::any_of(terms, &Term::is_output);
  std::vector<bool> is_shown(terms.size());
  bool is_settled = true;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    is_shown[i] = terms[i].is_output || (!has_output && !terms[i].follows);
    is_settled &= is_shown[i] || terms[i].follows;
  }
  if (is_settled) return is_shown;

  std::vector<Var>& known = model.network.solution = {};
  for (std::size_t i = 0; i < model.outputs.size(); ++i) {
    const std::vector<Var>& vars = model.outputs[i].vars;
    if (is_shown[markers.all()[i].term]) known.insert(known.end(), vars.begin(), vars.end());
  }
  const std::vector<bool> is_determined = determined_variables(model.network);
  for (std::size_t i = 0; i < model.outputs.size(); ++i) {
    const std::size_t term = markers.all()[i].term;
    for (const Var var : model.outputs[i].vars) {
      if (!is_determined[var] && !terms[term].follows) is_shown[term] = true;
    }
  }
  return is_shown;
}

/// A marker cannot keep a definition that has become a constant; see `options_to_keep_domains`.
Flattened flatten_with(const MiniZinc& minizinc, const Markers& markers,
                       const std::vector<Term>& terms, Reservation& memory) {
  Flattened flat = minizinc.flatten(Library::native, exactly(), markers.text(), memory);
  const auto is_fixed = [&](Var var) { return flat.model.network.is_fixed(var); };
  bool is_in_doubt = false;
  for (std::size_t i = 0; i < std::min(flat.model.marked_outputs, markers.all().size()); ++i) {
    is_in_doubt |= terms[markers.all()[i].term].restricts_definition &&
                   flat.model.outputs[i].index_sets.empty() &&
                   std::ranges::any_of(flat.model.outputs[i].vars, is_fixed);
  }
  const std::vector<std::string> options =
      is_in_doubt ? minizinc.options_to_keep_domains() : std::vector<std::string>();
  if (options.empty()) return flat;
  flat = {};
  memory.shrink(memory.bytes());
  return minizinc.flatten(Library::native, exactly(options), markers.text(), memory);
}

/// From version 2.9 on, the comments that open the text name temporary files.
std::string_view without_heading(std::string_view text) {
  while (text.starts_with('%')) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

Reading flatten_model(const Source& source, Reservation& memory, const Runtime& runtime) {
  const MiniZinc minizinc(source, runtime);
  const Declarations declarations(minizinc);
  const std::string& statistic = source.selection.statistic;
  Reading::Terms terms{counted_terms(declarations, source.selection)};
  terms.marked = marked_terms(terms.counted, declarations, source.selection);
  terms.reflects = declarations.reflects;
  terms.numbers = declarations.numbers;
  Reading reading;
  for (const Term& term : terms.counted) {
    // MiniZinc may remove a float that is no output, and then the reader cannot refuse it.
    if (term.type && term.type->base == Type::Base::real && !term.is_output && !term.follows)
      refuse_float(term.name);
    if (term.type && term.type->base == Type::Base::other && term.is_variable && !term.follows)
      throw UsageError("cannot tell what values the variable {} has", term.name);
    reading.counted.push_back(term.name);
  }
  std::vector<Term> asked = terms.counted;
  if (!statistic.empty()) asked.push_back(declarations.term(statistic));
  require_defined(minizinc, std::move(asked));

  Markers markers;
  for (const Term& term : terms.marked) markers.add(term);
  if (!statistic.empty()) markers.add_statistic(statistic);
  reading.flat = flatten_with(minizinc, markers, terms.marked, memory);
  // MiniZinc leaves no objective in a model that it finds to have no solution.
  if (FlatModel& flat = reading.flat.model; declarations.goal != "sat" && !flat.objective)
    flat.objective = {flat.network.add_constant(0), declarations.goal == "max"};
  std::vector<std::size_t> shown;
  if (has_markers(reading.flat.model, markers, runtime)) {
    const std::vector<bool> is_shown = shown_terms(reading.flat.model, markers, terms.marked);
    for (std::size_t i = 0; i < markers.all().size(); ++i) {
      if (!is_shown[markers.all()[i].term]) continue;
      shown.push_back(i);
      terms.outputs.push_back(markers.all()[i]);
    }
  }
  reading.select(std::move(shown));
  reading.terms = std::move(terms);
  reading.summary = summary_of(reading.counted);
  if (declarations.breaks_symmetry)
    reading.summary += "; symmetry_breaking_constraint holds like any other constraint";
  reading.origin = declarations.includes_hash;
  reading.fingerprint =
      encode(Value::List{reading.origin, hash_of(without_heading(*reading.flat.text.content)),
                         Value::List(reading.selected.begin(), reading.selected.end())});
  return reading;
}

Reading read_formula(const Source& source, Reservation& memory, const Runtime& runtime) {
  Reading reading{{source.model, read_dimacs(source.model, source.selection, memory, runtime)}};
  const FlatModel& model = reading.flat.model;
  for (const Int var : model.outputs[0].members) reading.counted.push_back(std::to_string(var));
  const std::size_t all =
      model.network.variables() - (source.selection.statistic == "size" ? 1 : 0);
  reading.summary = reading.counted.size() == all
                        ? fmt::format("counting the values of all {} variables", all)
                        : fmt::format("counting the distinct values of {} of the {} variables",
                                      reading.counted.size(), all);
  return reading;
}

}  // namespace

void Reading::select(std::vector<std::size_t> outputs) {
  selected = std::move(outputs);
  std::vector<Output> kept;
  for (const std::size_t i : selected) {
    if (i >= flat.model.outputs.size()) refuse_stored_value();
    kept.push_back(std::move(flat.model.outputs[i]));
  }
  flat.model.outputs = std::move(kept);
  flat.model.collect_solution();
}

bool has_markers(const FlatModel& model, const Markers& markers, const Runtime& runtime) {
  if (markers.all().empty()) return false;
  if (model.marked_outputs == markers.all().size()) return true;
  // MiniZinc leaves nothing but a contradiction of a model that it finds to have no solution.
  if (model.marked_outputs == 0 &&
      some_solutions(presolve(model.network, runtime), 1, runtime).empty())
    return false;
  throw UsageError(
      "cannot tell where the counted variables lie in the flattened model; it can count "
      "integers, Booleans, enums, sets and optional values, and tuples, records and arrays of "
      "them");
}

Reading read_model(const Source& source, Reservation& memory, const Runtime& runtime) {
  if (!source.is_flat()) return flatten_model(source, memory, runtime);
  if (!source.data.empty() || source.data_file)
    throw UsageError("{} is {}", source.model.path,
                     source.is_cnf ? "a formula in CNF, which takes no data"
                                   : "FlatZinc, which takes no data; give the .mzn file");
  if (source.is_cnf) return read_formula(source, memory, runtime);
  Reading reading{{source.model, read_flatzinc(*source.model.content, source.model.path,
                                               source.selection, memory, runtime)}};
  for (const Output& output : reading.flat.model.outputs) reading.counted.push_back(output.name);
  reading.summary = summary_of(reading.counted);
  return reading;
}

Value saved_reading(const Reading& reading) {
  if (reading.origin.empty()) return {};
  Value::List saved{
      InputFile{"", std::make_shared<std::string>(without_heading(*reading.flat.text.content))},
      Value::List(reading.selected.begin(), reading.selected.end()),
      Value::List(reading.counted.begin(), reading.counted.end()),
      reading.summary,
      reading.origin,
      reading.fingerprint};
  if (!reading.optimum && reading.key_ranges.empty()) return saved;
  saved.push_back(reading.optimum ? Value(*reading.optimum) : Value());
  for (const auto& [least, most] : reading.key_ranges) saved.insert(saved.end(), {least, most});
  return saved;
}

Reading restored_reading(const Value& saved, Reservation& memory, const Runtime& runtime) {
  Items items(saved);
  const Value& text = items.value();
  if (!text.is<InputFile>()) refuse_stored_value();
  const auto& file = text.as<InputFile>();
  Reading reading{{file, read_flatzinc(*file.content, "", {{"output"}}, memory, runtime)}};
  std::vector<std::size_t> selected;
  for (Items numbers = items.list(); !numbers.empty();) selected.push_back(numbers.word());
  reading.select(std::move(selected));
  for (Items names = items.list(); !names.empty();) reading.counted.push_back(names.text());
  reading.summary = items.text();
  reading.origin = items.text();
  reading.fingerprint = items.text();
  if (const Value optimum = items.empty() ? Value() : items.value(); optimum.is<Integer>())
    reading.optimum = optimum.as<Integer>().get_si();
  while (!items.empty()) {
    const Int least = items.integer().get_si();
    reading.key_ranges.emplace_back(least, items.integer().get_si());
  }
  return reading;
}

}  // namespace census::detail::csp
