#include <enumerators/solvers/model/components/layout.hpp>

#include <census/base/error.hpp>
#include <census/base/solution.hpp>

#include <cmath>

namespace census::detail::components {
namespace {

using PatchEntries = std::vector<csp::Lists<Patch>::Entry>;

/// Patches of one word in one list become one.
csp::Lists<Patch> merged(std::size_t lists, PatchEntries entries) {
  std::ranges::sort(entries, {},
                    [](const auto& entry) { return Bits{entry.list} << 32 | entry.item.word; });
  PatchEntries kept;
  for (const auto& entry : entries) {
    if (kept.empty() || kept.back().list != entry.list || kept.back().item.word != entry.item.word)
      kept.push_back(entry);
    kept.back().item.bits |= entry.item.bits;
  }
  return {lists, kept};
}

/// Variables near the root of the tree come first, the more so the narrower the tree is.
void set_priorities(std::vector<Layout::Variable>& variables, const VertexOrder& parents,
                    double cost) {
  std::vector<double> depths(variables.size() + 1);
  for (std::size_t var = variables.size(); var-- > 0;) depths[var] = depths[parents[var]] + 1;
  const auto size = static_cast<double>(variables.size());
  const double weight = tuning::kWeightOfDepth *
                        std::exp(std::min(size / std::max(cost, 1.0), 12.0)) / size /
                        std::ranges::max(depths);
  for (std::size_t var = 0; var < variables.size(); ++var)
    variables[var].priority = static_cast<float>(-weight * depths[var]);
}

}  // namespace

Layout::Layout(const Formula& formula, const EliminationTree& tree, const Runtime& runtime)
    : memory(runtime, "the formula",
             160 * formula.literals() + 400 * static_cast<double>(formula.variables.size())),
      keeps_least_term(formula.keeps_least_term) {
  // A key names a word in 21 bits.
  constexpr std::size_t kMostBits = (1 << 27) - 256;
  runtime.charge(20 * formula.literals());
  std::vector<Var> number_of(formula.variables.size());
  for (const Var source : tree.order) {
    const Formula::Variable& variable = formula.variables[source];
    number_of[source] = sources.size();
    if (size_of(variable.values) > 1) {
      sources.push_back(source);
    } else if (!variable.shifts.empty()) {
      shift += variable.shifts[least_of(variable.values)];
    }
  }
  std::vector<Clause> renamed = formula.clauses;
  std::vector<Literal> literals;
  for (Clause& clause : renamed) {
    for (Literal& literal : clause) literal.var = number_of[literal.var];
    std::ranges::sort(clause);
    literals.insert(literals.end(), clause.begin(), clause.end());
    is_refuted |= clause.empty();
  }
  if (is_refuted) renamed.clear();
  std::ranges::stable_sort(renamed, {}, [](const Clause& clause) { return clause[0].var; });
  std::ranges::sort(literals);
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());

  const auto add = [&](std::vector<Bits>& vector, Patch patch) {
    for (auto* each : {&root, &counted_bits}) each->resize(patch.word + 1);
    vector[patch.word] |= patch.bits;
    root[patch.word] |= patch.bits;
  };
  const std::vector<std::uint32_t> places = places_in(tree.order, formula.variables.size());
  std::vector<std::uint32_t> bit_of(renamed.size());
  std::vector<std::uint32_t> starts;
  VertexOrder parents(sources.size(), sources.size());
  VertexOrder orphans;
  for (std::size_t next = 0; const Var source : sources) {
    const auto var = static_cast<Var>(variables.size());
    const Formula::Variable& variable = formula.variables[source];
    starts.push_back(owners.size());
    for (; next < renamed.size() && renamed[next][0].var == var; ++next) {
      if (renamed[next].size() == 2) continue;
      const std::uint32_t bit = bit_of[next] = owners.size();
      add(root, {bit / 64, only(static_cast<int>(bit % 64))});
      owners.push_back(var);
    }
    const std::size_t width = std::bit_width(variable.values);
    if (owners.size() % 64 + width > 64) owners.resize((owners.size() + 63) / 64 * 64, var);
    const Var deepest = number_of[tree.order[tree.subtree_starts[places[source]]]];
    Variable& made = variables.emplace_back(
        Variable{variable.values, static_cast<std::uint32_t>(owners.size()), starts[deepest],
                 variable.is_counted, tree.bag_bits[places[source]] > tuning::kWideBag, 0,
                 variable.shifts.empty() ? nullptr : variable.shifts.data()});
    for (; !orphans.empty() && orphans.back() >= deepest; orphans.pop_back()) {
      made.is_wide |= variables[orphans.back()].is_wide;
      parents[orphans.back()] = var;
    }
    orphans.push_back(var);
    add(variable.is_counted ? counted_bits : root, made.patch());
    owners.resize(owners.size() + width, var);
    if (owners.size() > kMostBits) throw CannotSplit("it is too large");
    fingerprint = mix(mix(fingerprint + variable.values) + (variable.is_counted ? 1 : 0));
    for (const std::uint64_t each : variable.shifts) fingerprint = mix(fingerprint + each);
  }
  fingerprint += keeps_least_term ? 1 : 0;
  set_priorities(variables, parents, tree.cost);

  std::vector<csp::Lists<Test>::Entry> all_tests;
  all_tests.reserve(literals.size());
  for (const auto& [var, values] : literals)
    all_tests.push_back({var, {values, static_cast<std::uint32_t>(all_tests.size())}});
  std::vector<csp::Lists<Literal>::Entry> long_ones;
  std::vector<csp::Lists<Literal>::Entry> short_ones;
  PatchEntries by_test;
  PatchEntries of_partners;
  for (std::size_t i = 0; i < renamed.size(); ++i) {
    const Clause& clause = renamed[i];
    const Patch own{bit_of[i] / 64, only(static_cast<int>(bit_of[i] % 64))};
    for (const Literal& literal : clause) {
      const std::uint32_t test = std::ranges::lower_bound(literals, literal) - literals.begin();
      fingerprint = mix(fingerprint + mix(literal.values) + literal.var);
      if (clause.size() == 2) {
        const Literal& other = clause[literal == clause[0] ? 1 : 0];
        short_ones.push_back({test, other});
        of_partners.push_back({test, variables[other.var].patch()});
      } else {
        long_ones.push_back({bit_of[i], literal});
        by_test.push_back({test, own});
      }
    }
    fingerprint = mix(fingerprint);
  }
  clauses = {owners.size(), long_ones};
  tests = {variables.size(), all_tests};
  occurrences = merged(literals.size(), std::move(by_test));
  implications = {literals.size(), short_ones};
  partners = merged(literals.size(), std::move(of_partners));
}

}  // namespace census::detail::components
