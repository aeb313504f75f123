// Chooses the cheapest propagator for each constraint. Small ones of any kind become tables of bit
// masks, for as long as a budget in proportion to the model lasts.

#include <enumerators/solvers/model/search/program.hpp>

#include <enumerators/solvers/model/network/tuples.hpp>

#include <map>

namespace census::detail::csp {
namespace {

class ProgramBuilder {
 public:
  ProgramBuilder(Program& program, const Runtime& runtime)
      : program_(program),
        network_(*program.network),
        layout_(program.layout),
        pacer_(runtime),
        budget_(4e7 + 256 * static_cast<double>(network_.constraints.size())) {
    program.is_forward_checked.assign(network_.variables(), true);
    program.first_value.reserve(network_.variables());
    for (Var var = 0; var < network_.variables(); ++var) {
      program.first_value.push_back(values_);
      values_ += greatest_of(layout_.root[var]) + 1;
    }
  }

  void build() {
    for (const Constraint& constraint : network_.constraints) {
      pacer_.step(8 + constraint.vars.size());
      add(constraint);
    }
    for (const Constraint& constraint : network_.constraints) {
      if (constraint.kind != Kind::all_different) continue;
      if (std::optional<Pigeonhole> pigeonhole = Pigeonhole::of(constraint, network_)) {
        queue(Type::pigeonhole, program_.pigeonholes.size(), constraint.vars, 1);
        program_.pigeonholes.push_back(std::move(*pigeonhole));
      }
    }
    const std::size_t variables = network_.variables();
    program_.filters = {values_, merged(std::move(filters_), &Store::Filter::var,
                                        [](auto& a, const auto& b) { a.kept &= b.kept; })};
    const auto unite = [](auto& a, const auto& b) { a.propagators |= b.propagators; };
    program_.woken_when_fixed = {variables, merged(std::move(when_fixed_), &Wake::word, unite)};
    program_.woken_when_changed = {variables, merged(std::move(when_changed_), &Wake::word, unite)};
    program_.rules = {variables, rules_};
    program_.arcs = {variables, arcs_};
    program_.reactions = {variables, reactions_};
    program_.counted_terms = {variables, counted_terms_};
    const auto summary = [](std::span<const Wake> all, bool has_others) {
      return Program::Summary{all.empty() ? Wake() : all[0], all.size() > 1 || has_others};
    };
    for (Var var = 0; var < variables; ++var) {
      program_.when_fixed.push_back(
          summary(program_.woken_when_fixed[var], !program_.reactions[var].empty()));
      program_.when_changed.push_back(
          summary(program_.woken_when_changed[var],
                  !program_.rules[var].empty() || !program_.arcs[var].empty()));
    }
  }

 private:
  using Type = Program::Propagator::Type;
  using Wake = Program::Wake;
  template <class Item>
  using Entries = std::vector<typename Lists<Item>::Entry>;

  /// Makes one of the items of a list that have the same key.
  template <class Entry>
  static std::vector<Entry> merged(std::vector<Entry> entries, auto key, const auto& merge) {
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

  /// A unit of work stands for about a byte too.
  bool affords(double work) {
    if (work > budget_) return false;
    budget_ -= work;
    program_.memory.grow(work);
    pacer_.step(static_cast<std::uint64_t>(work / 8));
    return true;
  }

  void add(const Constraint& constraint) {
    if (constraint.kind == Kind::all_different) return add_all_different(constraint);
    const std::vector<Var> scope = network_.scope(constraint);
    if (add_by_tuples(constraint, scope)) return;
    if (constraint.is_sum()) return add_sum(constraint, scope);
    for (const Var var : scope) program_.is_forward_checked[var] = false;
    const std::size_t number = &constraint - network_.constraints.data();
    switch (constraint.kind) {
      case Kind::element: return queue(Type::element, number, scope, 4);
      case Kind::lex: return queue(Type::lex, number, scope, 1);
      case Kind::circuit:
        return react(constraint, layout_.add_words(path_ends(constraint.vars.size())));
      case Kind::inverse: return add_inverse(constraint);
      default: return queue(Type::function, number, scope, 8);
    }
  }

  bool add_by_tuples(const Constraint& constraint, std::vector<Var> scope) {
    std::ranges::stable_sort(scope, {}, [&](Var var) { return network_.domains[var].size(); });
    const double work = tuple_work(network_, constraint);
    if (layout_.are_narrow(scope) && scope.size() == 2 &&
        affords(work + 48.0 * static_cast<double>(size(scope[0]) + size(scope[1])))) {
      add_binary(constraint, scope);
      return true;
    }
    if (scope.size() > 2 && TinyTable::fits(scope, layout_) && affords(std::min(work, 256.0))) {
      pacer_.step(static_cast<std::uint64_t>(work));
      queue(Type::tiny, program_.tinies.size(), scope, 1);
      program_.tinies.emplace_back(scope, tuples_of(network_, constraint, scope), layout_,
                                   program_.tiny_answers, program_.memory);
      return true;
    }
    if (layout_.are_narrow(scope) && scope.size() == 3 &&
        size(scope[0]) * size(scope[1]) <= (constraint.is_sum() ? 9 : 256) && affords(work)) {
      queue(Type::ternary, program_.ternaries.size(), scope,
            1 + size(scope[0]) * size(scope[1]) / 8);
      program_.ternaries.emplace_back(scope, tuples_of(network_, constraint, scope), layout_);
      program_.memory.grow(static_cast<double>(program_.ternaries.back().bytes()));
      return true;
    }
    if (constraint.kind != Kind::table &&
        (constraint.kind != Kind::lookup || scope.empty() || work > 1 << 16 ||
         size(scope.back()) > 1 << 10 || !affords(work)))
      return false;
    if (scope.empty()) scope = {constraint.vars[0]};
    pacer_.step(static_cast<std::uint64_t>(work));
    const CompactTable& table = program_.tables.emplace_back(
        scope, tuples_of(network_, constraint, scope), network_, layout_, program_.memory);
    queue(Type::table, program_.tables.size() - 1, scope, 8 + table.words());
    for (const Var var : scope) forward_checks_if(var, layout_.is_narrow(var));
    return true;
  }

  void add_binary(const Constraint& constraint, std::span<const Var> scope) {
    constexpr std::size_t kMostRules = 4;
    const std::vector<Int> tuples = tuples_of(network_, constraint, scope);
    std::array<std::array<Bits, 64>, 2> supports{};
    for (std::size_t row = 0; row < tuples.size(); row += 2) {
      const auto x = static_cast<int>(tuples[row] - base(scope[0]));
      const auto y = static_cast<int>(tuples[row + 1] - base(scope[1]));
      supports[0][x] |= only(y);
      supports[1][y] |= only(x);
    }
    bool needs_bounds = false;
    for (const int side : {0, 1}) {
      const Var own = scope[side];
      const Var target = scope[1 - side];
      for (const int bit : members(layout_.root[own]))
        filter(own, bit, {supports[side][bit], target});
      // The filters see to the values that lose their support only when `own` is fixed.
      std::map<Bits, Bits> supported_by;
      for (const int bit : members(layout_.root[target])) {
        const Bits support = supports[1 - side][bit];
        if (!is_single(layout_.root[own] & ~support)) supported_by[support] |= only(bit);
      }
      if (supported_by.size() <= kMostRules) {
        for (const auto& [support, values] : supported_by)
          rules_.push_back({own, {support, {~values, target}}});
      } else if (constraint.kind == Kind::linear && !constraint.set.has_holes() &&
                 !constraint.set.is_fixed()) {
        needs_bounds = true;
      } else {
        arcs_.push_back({own, {target, static_cast<std::uint32_t>(program_.supports.size())}});
        program_.supports.insert(program_.supports.end(), supports[side].begin(),
                                 supports[side].begin() + greatest_of(layout_.root[own]) + 1);
      }
    }
    if (needs_bounds) add_sum(constraint, scope);
  }

  void add_all_different(const Constraint& constraint) {
    const std::vector<Var>& vars = constraint.vars;
    const bool has_repeats = network_.scope(constraint).size() != vars.size();
    double entries = 0;
    for (const Var var : vars) {
      forward_checks_if(var, layout_.is_narrow(var) && !has_repeats);
      entries += static_cast<double>(size(var)) * static_cast<double>(vars.size());
    }
    if (!layout_.are_narrow(vars) || !affords(48 * entries)) return react(constraint);
    for (std::size_t i = 0; i < vars.size(); ++i) {
      for (const int bit : members(layout_.root[vars[i]])) {
        const Wide taken = Wide{base(vars[i])} + bit + constraint.numbers[i];
        for (std::size_t j = 0; j < vars.size() && !constraint.set.contains(taken); ++j) {
          const Wide lost = taken - constraint.numbers[j] - base(vars[j]);
          if (j != i && 0 <= lost && lost < 64)
            filter(vars[i], bit, {~only(static_cast<int>(lost)), vars[j]});
        }
      }
    }
  }

  void add_sum(const Constraint& sum, std::span<const Var> scope) {
    // A variable with more values changes more often, so counting pays only in a longer sum.
    const std::size_t long_sum =
        std::ranges::all_of(scope, [&](Var var) { return size(var) <= 3; }) ? 6 : 16;
    const bool is_interval = sum.kind == Kind::linear && !sum.set.has_holes();
    const bool has_repeats = scope.size() != sum.vars.size();
    for (const Var var : scope)
      forward_checks_if(var, (is_interval || layout_.is_narrow(var)) && !has_repeats);
    const Bounds reach = network_.sum_bounds(sum);
    const bool is_counted = sum.kind == Kind::linear && sum.vars.size() >= long_sum &&
                            layout_.are_narrow(scope) && reach.most - reach.least < 1 << 30 &&
                            sum.set.within(reach).least <= sum.set.within(reach).most;
    is_counted ? count_terms(sum, reach) : queue(Type::sum, program_.sums.size(), scope, 0);
    program_.sums.emplace_back(sum, network_, layout_);
  }

  /// A sum can prune only when it has less room than its widest term.
  void count_terms(const Constraint& sum, Bounds reach) {
    Wide widest = 0;
    for (std::size_t i = 0; i < sum.vars.size(); ++i) {
      const Bounds term = network_.term_bounds(sum.numbers[i], sum.vars[i]);
      widest = std::max(widest, term.most - term.least);
    }
    const Bounds allowed = sum.set.within(reach);
    const auto limit = [&](bool binds, Wide room) {
      return static_cast<std::int32_t>(binds ? room - widest : 1 << 30);
    };
    Program::CountedTerm term{
        .place = layout_.add_words({{0}}),
        .propagator = static_cast<std::uint32_t>(program_.propagators.size()),
        .most_risen = limit(allowed.most < reach.most, allowed.most - reach.least),
        .most_fallen = limit(allowed.least > reach.least, reach.most - allowed.least),
        .most_lost = limit(sum.set.has_holes(), reach.most - reach.least - 1)};
    for (std::size_t i = 0; i < sum.vars.size(); ++i) {
      const Bits factor = std::abs(sum.numbers[i]);
      term.per_rise = sum.numbers[i] > 0 ? factor : factor << 32;
      term.per_fall = sum.numbers[i] > 0 ? factor << 32 : factor;
      counted_terms_.push_back({sum.vars[i], term});
    }
    queue(Type::counted_sum, program_.counted_sums.size(), {}, 0);
    program_.counted_sums.push_back({static_cast<std::uint32_t>(program_.sums.size()), term.place,
                                     static_cast<std::uint32_t>(allowed.most - reach.least),
                                     static_cast<std::uint32_t>(reach.most - allowed.least),
                                     allowed.least == allowed.most});
  }

  void add_inverse(const Constraint& inverse) {
    react(inverse);
    const std::size_t half = inverse.half();
    if (!layout_.are_narrow(inverse.vars) || !affords(128 * static_cast<double>(half * half)))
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

  void filter(Var own, int bit, Store::Filter made) {
    if ((layout_.root[made.var] & ~made.kept) != 0)
      filters_.push_back({program_.first_value[own] + bit, made});
  }

  void queue(Type type, std::size_t index, std::span<const Var> vars,
             std::size_t work_per_variable) {
    const std::size_t number = program_.propagators.size();
    program_.propagators.push_back(
        {type, static_cast<std::uint32_t>(index),
         static_cast<std::uint32_t>(8 + work_per_variable * vars.size())});
    const Wake wake{only(static_cast<int>(number % 64)), static_cast<std::uint32_t>(number / 64)};
    for (const Var var : vars) {
      when_fixed_.push_back({var, wake});
      if (size(var) > 2) when_changed_.push_back({var, wake});
    }
  }

  void react(const Constraint& constraint, std::uint32_t state = 0) {
    for (std::uint32_t i = 0; i < constraint.vars.size(); ++i)
      reactions_.push_back({constraint.vars[i], {&constraint, i, state}});
  }

  void forward_checks_if(Var var, bool is_exact) {
    if (!is_exact) program_.is_forward_checked[var] = false;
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
