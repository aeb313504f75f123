// Chooses the cheapest propagator for each constraint. Small ones of any kind become tables of bit
// masks, for as long as a budget in proportion to the model lasts.
//
// A constraint can act in four ways, of which the first are the cheapest:
//   - a filter removes values from a neighbour when a variable takes one value;
//   - a rule or an arc does so when a variable loses values;
//   - a reaction runs at once when a variable is fixed;
//   - a propagator is woken by any change, and waits in the queue.

#include <enumerators/solvers/model/search/program.hpp>

#include <enumerators/solvers/model/network/tuples.hpp>

#include <map>

namespace census::detail::csp {
namespace {

using Scope = std::span<const Var>;
/// For each value of a narrow variable, the values of another that go with it.
using Supports = std::array<Bits, 64>;
template <class Item>
using Entries = std::vector<typename Lists<Item>::Entry>;

// What the budget is charged, in bytes while the program is being built.
constexpr double kBytesPerFilter = 48;
constexpr double kBytesPerPairOfRules = 128;
constexpr double kBytesPerTinyTable = 256;  // Its answers are shared.

/// Both running totals of a counted sum, and their sum, must fit in 31 bits.
constexpr std::int32_t kBeyondAnyTotal = 1 << 30;

/// Makes one of the items of a list that have the same key.
template <class Entry>
std::vector<Entry> merged(std::vector<Entry> entries, auto key, const auto& merge) {
  const auto order = [&](const Entry& entry) { return std::pair(entry.list, entry.item.*key); };
  std::ranges::sort(entries, {}, order);
  std::size_t size = 0;
  for (const Entry& entry : entries) {
    if (size > 0 && order(entries[size - 1]) == order(entry)) {
      merge(entries[size - 1].item, entry.item);
    } else {
      entries[size++] = entry;
    }
  }
  entries.resize(size);
  return entries;
}

class ProgramBuilder {
 public:
  ProgramBuilder(Program& program, const Runtime& runtime)
      : program_(program),
        network_(*program.network),
        layout_(program.layout),
        pacer_(runtime),
        budget_(tuning::kTableBudget + tuning::kTableBudgetPerConstraint *
                                           static_cast<double>(network_.constraints.size())) {
    program.is_forward_checked.assign(network_.variables(), true);
    program.first_value.reserve(network_.variables());
    for (Var var = 0; var < network_.variables(); ++var) {
      program.first_value.push_back(values_);
      values_ += greatest_of(layout_.root[var]) + 1;
    }
  }

  void build() {
    std::map<Var, Comparisons> compared;
    std::vector<const Constraint*> clauses;
    for (const Constraint& constraint : network_.constraints) {
      pacer_.step(8 + constraint.vars.size());
      const bool may_gather = !network_.keeps_first_tree;
      if (const auto indicator = Channel::indicator_of(constraint, network_, layout_);
          indicator && may_gather) {
        compared[constraint.vars[0]].emplace_back(&constraint, *indicator);
      } else if (may_gather && ClauseBank::is_clause(constraint, network_)) {
        clauses.push_back(&constraint);
      } else {
        add(constraint);
      }
    }
    for (std::size_t i = 0; i < clauses.size(); i += 64)
      add_clauses(std::span(clauses).subspan(i, std::min<std::size_t>(64, clauses.size() - i)));
    for (const auto& [var, comparisons] : compared) add_channel(var, comparisons);
    for (const Constraint& constraint : network_.constraints) {
      if (constraint.kind == Kind::all_different) add_pigeonhole(constraint);
    }
    index_by_variable();
  }

 private:
  using Type = Program::Propagator::Type;
  using Wake = Program::Wake;
  using Comparisons = std::vector<std::pair<const Constraint*, Channel::Indicator>>;

  void add(const Constraint& constraint) {
    if (constraint.kind == Kind::all_different) return add_all_different(constraint);
    const std::vector<Var> scope = network_.scope(constraint);
    std::vector<Var> by_size = scope;
    std::ranges::stable_sort(by_size, {}, [&](Var var) { return size(var); });
    const double work = tuple_work(network_, constraint);
    if (try_binary(constraint, by_size, work) || try_clause(constraint, scope) ||
        try_tiny(constraint, by_size, work) || try_ternary(constraint, by_size, work) ||
        try_compact_table(constraint, by_size, work))
      return;
    constraint.is_sum() ? add_sum(constraint, scope) : add_global(constraint, scope);
  }

  // Each of these makes a table of the constraint's tuples, if it is small enough. The scope has
  // the smallest domains first, and `work` is that of listing the tuples.

  bool try_binary(const Constraint& constraint, Scope scope, double work) {
    if (scope.size() != 2 || !layout_.are_narrow(scope) ||
        !affords(work + kBytesPerFilter * static_cast<double>(size(scope[0]) + size(scope[1]))))
      return false;
    const std::vector<Int> tuples = tuples_of(network_, constraint, scope);
    Supports forth{};
    Supports back{};
    for (std::size_t row = 0; row < tuples.size(); row += 2) {
      const auto x = static_cast<int>(tuples[row] - base(scope[0]));
      const auto y = static_cast<int>(tuples[row + 1] - base(scope[1]));
      forth[x] |= only(y);
      back[y] |= only(x);
    }
    // An inequality loses values only at its bounds, which a sum finds sooner than an arc does.
    const bool is_inequality = is_interval(constraint) && !constraint.set.is_fixed();
    bool needs_sum = false;
    const auto add_direction = [&](Var own, Var target, const Supports& of_own,
                                   const Supports& of_target) {
      for (const int bit : members(layout_.root[own])) add_filter(own, bit, {of_own[bit], target});
      if (try_rules(own, target, of_target)) return;
      is_inequality ? void(needs_sum = true) : add_arc(own, target, of_own);
    };
    add_direction(scope[0], scope[1], forth, back);
    add_direction(scope[1], scope[0], back, forth);
    if (needs_sum) add_sum(constraint, scope);
    return true;
  }

  /// Each Boolean sets off nothing unless it takes the one value that the constraint minds.
  bool try_clause(const Constraint& constraint, Scope scope) {
    if (network_.keeps_first_tree || scope.size() != 3 ||
        std::ranges::any_of(scope, [&](Var var) { return network_.domains[var] != Domain(0, 1); }))
      return false;
    const std::vector<Int> tuples = tuples_of(network_, constraint, scope);
    Bits forbidden = 0xFF;
    for (std::size_t row = 0; row < tuples.size(); row += 3)
      forbidden &= ~only(static_cast<int>(tuples[row] + 2 * tuples[row + 1] + 4 * tuples[row + 2]));
    if (size_of(forbidden) != 1) return false;
    const auto bad = [&](int i) { return least_of(forbidden) >> i & 1; };
    for (int own = 0; own < 3; ++own) {
      has_implications_[scope[own]] = true;
      for (const int other : {(own + 1) % 3, (own + 2) % 3}) {
        const int last = 3 - own - other;
        implications_.push_back(
            {program_.first_value[scope[own]] + bad(own),
             {scope[other], scope[last], static_cast<std::uint8_t>(only(bad(other))),
              static_cast<std::uint8_t>(only(1 - bad(last)))}});
      }
    }
    return true;
  }

  bool try_tiny(const Constraint& constraint, Scope scope, double work) {
    if (scope.size() < 3 || !TinyTable::fits(scope, layout_) ||
        !affords(std::min(work, kBytesPerTinyTable)))
      return false;
    pacer_.step(static_cast<std::uint64_t>(work));
    add_propagator(Type::tiny, program_.tinies.size(), scope, 1);
    program_.tinies.emplace_back(scope, tuples_of(network_, constraint, scope), layout_,
                                 program_.tiny_answers, program_.memory);
    return true;
  }

  bool try_ternary(const Constraint& constraint, Scope scope, double work) {
    if (scope.size() != 3 || !layout_.are_narrow(scope)) return false;
    const std::uint64_t pairs = size(scope[0]) * size(scope[1]);
    const std::uint64_t most_pairs =
        constraint.is_sum() ? tuning::kMostTernaryPairsOfSum : tuning::kMostTernaryPairs;
    if (pairs > most_pairs || !affords(work)) return false;
    add_propagator(Type::ternary, program_.ternaries.size(), scope,
                   network_.keeps_first_tree ? 1 + pairs / 8 : 8 + pairs / 3);
    program_.ternaries.emplace_back(scope, tuples_of(network_, constraint, scope), layout_);
    program_.memory.grow(static_cast<double>(program_.ternaries.back().bytes()));
    return true;
  }

  /// A table constraint has no other propagator, so it is taken at any size.
  bool try_compact_table(const Constraint& constraint, Scope scope, double work) {
    const bool is_small_lookup = constraint.kind == Kind::lookup && !scope.empty() &&
                                 work <= tuning::kMostLookupWork &&
                                 size(scope.back()) <= tuning::kMostLookupValues;
    if (is_small_lookup ? !affords(work) : constraint.kind != Kind::table) return false;
    if (scope.empty()) scope = Scope(constraint.vars).first(1);
    pacer_.step(static_cast<std::uint64_t>(work));
    const CompactTable& table = program_.tables.emplace_back(
        scope, tuples_of(network_, constraint, scope), network_, layout_, program_.memory);
    add_propagator(Type::table, program_.tables.size() - 1, scope, 8 + table.words());
    for (const Var var : scope) forward_checks_if(var, layout_.is_narrow(var));
    return true;
  }

  /// One rule for each set of `own` values that alone supports some of the target, if they are few.
  bool try_rules(Var own, Var target, const Supports& of_target) {
    std::map<Bits, Bits> supported_by;
    for (const int bit : members(layout_.root[target])) {
      // The filters see to the values that lose their support only when `own` is fixed.
      if (!is_single(layout_.root[own] & ~of_target[bit]))
        supported_by[of_target[bit]] |= only(bit);
    }
    if (supported_by.size() > tuning::kMostRules) return false;
    for (const auto& [support, values] : supported_by)
      rules_.push_back({own, {support, {~values, target}}});
    return true;
  }

  void add_arc(Var own, Var target, const Supports& of_own) {
    arcs_.push_back({own, {target, static_cast<std::uint32_t>(program_.supports.size())}});
    program_.supports.insert(program_.supports.end(), of_own.begin(),
                             of_own.begin() + greatest_of(layout_.root[own]) + 1);
  }

  void add_all_different(const Constraint& constraint) {
    const std::vector<Var>& vars = constraint.vars;
    const bool has_repeats = network_.scope(constraint).size() != vars.size();
    double filters = 0;
    for (const Var var : vars) {
      forward_checks_if(var, layout_.is_narrow(var) && !has_repeats);
      filters += static_cast<double>(size(var)) * static_cast<double>(vars.size());
    }
    if (!layout_.are_narrow(vars) || !affords(kBytesPerFilter * filters))
      return add_reactions(constraint);
    for (std::size_t i = 0; i < vars.size(); ++i) {
      for (const int bit : members(layout_.root[vars[i]])) {
        const Wide taken = Wide{base(vars[i])} + bit + constraint.numbers[i];
        for (std::size_t j = 0; j < vars.size() && !constraint.set.contains(taken); ++j) {
          const Wide lost = taken - constraint.numbers[j] - base(vars[j]);
          if (j != i && 0 <= lost && lost < 64)
            add_filter(vars[i], bit, {~only(static_cast<int>(lost)), vars[j]});
        }
      }
    }
  }

  void add_clauses(std::span<const Constraint* const> clauses) {
    ClauseBank bank(clauses, network_);
    std::size_t literals = 0;
    for (const Constraint* clause : clauses) literals += clause->vars.size();
    if (literals < tuning::kClausesWorthBank * bank.vars.size()) {
      for (const Constraint* clause : clauses) add(*clause);
      return;
    }
    add_propagator(Type::clause_bank, program_.clause_banks.size(), bank.vars, 2);
    program_.clause_banks.push_back(std::move(bank));
  }

  void add_channel(Var var, const Comparisons& comparisons) {
    if (comparisons.size() < tuning::kIndicatorsWorthChannel) {
      for (const auto& [constraint, indicator] : comparisons) add(*constraint);
      return;
    }
    std::vector<Channel::Indicator> own;
    for (const auto& [constraint, indicator] : comparisons) {
      const auto place = static_cast<std::uint32_t>(program_.indicators.size());
      reactions_.push_back({indicator.var, {constraint, 1, place}});
      program_.indicators.push_back(own.emplace_back(indicator));
    }
    add_propagator(Type::channel, program_.channels.size(), Scope(&var, 1), 12);
    program_.channels.emplace_back(var, own, network_.domains[var], layout_);
  }

  void add_pigeonhole(const Constraint& all_different) {
    std::optional<Pigeonhole> pigeonhole = Pigeonhole::of(all_different, network_);
    if (!pigeonhole) return;
    add_propagator(Type::pigeonhole, program_.pigeonholes.size(), all_different.vars, 1);
    program_.pigeonholes.push_back(std::move(*pigeonhole));
  }

  void add_sum(const Constraint& sum, Scope scope) {
    const bool has_repeats = scope.size() != sum.vars.size();
    for (const Var var : scope)
      forward_checks_if(var, (is_interval(sum) || layout_.is_narrow(var)) && !has_repeats);
    if (!try_tracked_sum(sum, scope) && !try_counted_sum(sum, scope))
      add_propagator(Type::sum, program_.sums.size(), scope, 0);
    program_.sums.emplace_back(sum, network_, layout_);
  }

  /// A long sum keeps running totals, and sleeps until it has less room than its widest term.
  bool try_counted_sum(const Constraint& sum, Scope scope) {
    const bool has_few_values =
        std::ranges::all_of(scope, [&](Var var) { return size(var) <= tuning::kFewValues; });
    if (sum.kind != Kind::linear || !layout_.are_narrow(scope) ||
        sum.vars.size() < (has_few_values ? tuning::kLongSumOfFewValues : tuning::kLongSum))
      return false;
    const Bounds reach = network_.sum_bounds(sum);
    const Bounds allowed = sum.set.within(reach);
    if (reach.most - reach.least >= kBeyondAnyTotal || allowed.least > allowed.most) return false;

    Wide widest = 0;
    for (std::size_t i = 0; i < sum.vars.size(); ++i) {
      const Bounds term = network_.term_bounds(sum.numbers[i], sum.vars[i]);
      widest = std::max(widest, term.most - term.least);
    }
    const Wide room_to_rise = allowed.most - reach.least;
    const Wide room_to_fall = reach.most - allowed.least;
    const auto limit = [&](bool binds, Wide room) {
      return static_cast<std::int32_t>(binds ? room - widest : kBeyondAnyTotal);
    };
    Program::CountedTerm term{
        .place = layout_.add_words({{0}}),
        .propagator = static_cast<std::uint32_t>(program_.propagators.size()),
        .most_risen = limit(allowed.most < reach.most, room_to_rise),
        .most_fallen = limit(allowed.least > reach.least, room_to_fall),
        .most_lost = limit(sum.set.has_holes(), reach.most - reach.least - 1)};
    add_counted_terms(sum, term);
    add_propagator(Type::counted_sum, program_.counted_sums.size(), {}, 0);
    program_.counted_sums.push_back({static_cast<std::uint32_t>(program_.sums.size()), term.place,
                                     static_cast<std::uint32_t>(room_to_rise),
                                     static_cast<std::uint32_t>(room_to_fall),
                                     allowed.least == allowed.most});
    return true;
  }

  bool try_tracked_sum(const Constraint& sum, Scope scope) {
    const std::size_t terms = sum.numbers.size();
    if (network_.keeps_first_tree || terms < tuning::kLongTrackedSum ||
        scope.size() != sum.vars.size())
      return false;
    const auto width = [&](std::size_t i) {
      const Bounds term = network_.term_bounds(sum.numbers[i], sum.vars[i]);
      return static_cast<Int>(term.most - term.least);
    };
    std::vector<std::size_t> by_width(terms);
    std::iota(by_width.begin(), by_width.end(), 0);
    std::ranges::partial_sort(by_width, by_width.begin() + 2, std::greater(), width);
    Constraint rest = sum;
    Sum::Outline outline{.widest = width(by_width[0])};
    if (outline.widest / tuning::kDominance > width(by_width[1])) {
      outline = {.widest = width(by_width[1]), .apart = by_width[0]};
      rest.vars.erase(rest.vars.begin() + static_cast<Int>(by_width[0]));
      rest.numbers.erase(rest.numbers.begin() + static_cast<Int>(by_width[0]));
    }
    const Bounds reach = network_.sum_bounds(rest);
    const auto has_many_values = [&](Var var) {
      return !layout_.is_narrow(var) || size(var) > tuning::kFewValues;
    };
    if ((sum.kind == Kind::linear && !outline.apart) ||
        reach.most - reach.least >= kBeyondAnyTotal ||
        std::ranges::any_of(rest.vars, has_many_values))
      return false;
    outline.least = static_cast<Int>(reach.least);
    outline.most = static_cast<Int>(reach.most);
    const std::uint32_t place = layout_.add_words({{0}});
    add_counted_terms(rest, {.place = place,
                             .propagator = static_cast<std::uint32_t>(program_.propagators.size()),
                             .most_risen = -1});
    std::vector<Var> uncounted(sum.vars.begin() + std::ssize(sum.numbers), sum.vars.end());
    if (outline.apart) uncounted.push_back(sum.vars[*outline.apart]);
    add_propagator(Type::tracked_sum, program_.tracked_sums.size(), uncounted, 4);
    program_.tracked_sums.push_back(
        {static_cast<std::uint32_t>(program_.sums.size()), place, outline});
    return true;
  }

  void add_counted_terms(const Constraint& sum, Program::CountedTerm term) {
    for (std::size_t i = 0; i < sum.numbers.size(); ++i) {
      const Bits factor = std::abs(sum.numbers[i]);
      term.per_rise = sum.numbers[i] > 0 ? factor : factor << 32;
      term.per_fall = sum.numbers[i] > 0 ? factor << 32 : factor;
      counted_terms_.push_back({sum.vars[i], term});
    }
  }

  void add_global(const Constraint& constraint, Scope scope) {
    for (const Var var : scope) program_.is_forward_checked[var] = false;
    const std::size_t number = &constraint - network_.constraints.data();
    switch (constraint.kind) {
      case Kind::element: return add_propagator(Type::element, number, scope, 4);
      case Kind::lex: return add_propagator(Type::lex, number, scope, 1);
      case Kind::global: return add_propagator(Type::global, number, scope, 10);
      case Kind::circuit:
        return add_reactions(constraint, layout_.add_words(path_ends(constraint.vars.size())));
      case Kind::inverse: return add_inverse(constraint);
      default:
        CENSUS_ASSERT(constraint.is_function());
        return add_propagator(Type::function, number, scope, 8);
    }
  }

  /// Where it is affordable, a variable that loses a value also leaves that partner's domain.
  void add_inverse(const Constraint& inverse) {
    add_reactions(inverse);
    const std::size_t half = inverse.half();
    if (!layout_.are_narrow(inverse.vars) ||
        !affords(kBytesPerPairOfRules * static_cast<double>(half * half)))
      return;
    for (std::size_t position = 0; position < inverse.vars.size(); ++position) {
      const std::size_t side = position / half;
      const Var own = inverse.vars[position];
      const Int index = inverse.numbers[side] + static_cast<Int>(position % half);
      for (std::size_t partner = 0; partner < half; ++partner) {
        const Var target = inverse.vars[(1 - side) * half + partner];
        const Int value = inverse.numbers[1 - side] + static_cast<Int>(partner);
        rules_.push_back(
            {own, {shifted(1, value - base(own)), {~shifted(1, index - base(target)), target}}});
      }
    }
  }

  void add_filter(Var own, int bit, Store::Filter made) {
    if ((layout_.root[made.var] & ~made.kept) != 0)
      filters_.push_back({program_.first_value[own] + bit, made});
  }

  void add_propagator(Type type, std::size_t index, Scope vars, std::size_t work_per_variable) {
    const std::size_t number = program_.propagators.size();
    program_.propagators.push_back(
        {type, static_cast<std::uint32_t>(index),
         static_cast<std::uint32_t>(8 + work_per_variable * vars.size())});
    const Wake wake{only(static_cast<int>(number % 64)), static_cast<std::uint32_t>(number / 64)};
    for (const Var var : vars) {
      when_fixed_.push_back({var, wake});
      // A variable with two values cannot change without being fixed.
      if (size(var) > 2) when_changed_.push_back({var, wake});
    }
  }

  void add_reactions(const Constraint& constraint, std::uint32_t state = 0) {
    for (std::uint32_t i = 0; i < constraint.vars.size(); ++i)
      reactions_.push_back({constraint.vars[i], {&constraint, i, state}});
  }

  void index_by_variable() {
    const std::size_t variables = network_.variables();
    program_.filters = {values_, merged(std::move(filters_), &Store::Filter::var,
                                        [](auto& a, const auto& b) { a.kept &= b.kept; })};
    const auto unite = [](auto& a, const auto& b) { a.propagators |= b.propagators; };
    program_.woken_when_fixed = {variables, merged(std::move(when_fixed_), &Wake::word, unite)};
    program_.woken_when_changed = {variables, merged(std::move(when_changed_), &Wake::word, unite)};
    program_.implications = {values_, implications_};
    program_.rules = {variables, rules_};
    program_.arcs = {variables, arcs_};
    program_.reactions = {variables, reactions_};
    program_.counted_terms = {variables, counted_terms_};
    const auto summary = [](std::span<const Wake> all, bool has_others) {
      return Program::Summary{all.empty() ? Wake() : all[0], all.size() > 1 || has_others};
    };
    for (Var var = 0; var < variables; ++var) {
      program_.when_fixed.push_back(
          summary(program_.woken_when_fixed[var],
                  !program_.reactions[var].empty() || has_implications_[var]));
      program_.when_changed.push_back(
          summary(program_.woken_when_changed[var],
                  !program_.rules[var].empty() || !program_.arcs[var].empty()));
    }
  }

  /// A unit of work stands for about a byte too.
  bool affords(double work) {
    if (work > budget_) return false;
    budget_ -= work;
    program_.memory.grow(work);
    pacer_.step(static_cast<std::uint64_t>(work / 8));
    return true;
  }

  void forward_checks_if(Var var, bool is_exact) {
    if (!is_exact) program_.is_forward_checked[var] = false;
  }

  static bool is_interval(const Constraint& constraint) {
    return constraint.kind == Kind::linear && !constraint.set.has_holes();
  }
  [[nodiscard]] std::uint64_t size(Var var) const { return network_.domains[var].size(); }
  [[nodiscard]] Int base(Var var) const { return layout_.variables[var].base; }

  Program& program_;
  const Network& network_;
  Layout& layout_;
  Pacer pacer_;
  double budget_;
  std::uint32_t values_ = 0;
  Entries<Store::Filter> filters_;
  Entries<Program::Implication> implications_;
  std::vector<bool> has_implications_ = std::vector<bool>(network_.variables());
  Entries<Wake> when_fixed_;
  Entries<Wake> when_changed_;
  Entries<Program::Rule> rules_;
  Entries<Program::Arc> arcs_;
  Entries<Program::Reaction> reactions_;
  Entries<Program::CountedTerm> counted_terms_;
};

}  // namespace

Program::Program(std::shared_ptr<const Network> compiled, const Runtime& runtime)
    : network(std::move(compiled)),
      memory(runtime, "the propagators of the model", 3 * network->bytes()),
      layout(*network) {
  ProgramBuilder(*this, runtime).build();
}

}  // namespace census::detail::csp
