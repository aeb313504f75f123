#include <enumerators/solvers/model/dp/plan.hpp>

#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/model/network/tuples.hpp>

#include <cmath>
#include <map>
#include <variant>

namespace census::detail::csp {
namespace {

/// Hands out the bits of a state, and bounds the number of states by what is in use.
class FieldAllocator {
 public:
  BitField take(std::uint64_t states) {
    constexpr std::uint32_t kMostWords = 64;
    if (states <= 1) return {};
    const int width = std::bit_width(states - 1);
    for (BitField field{.mask = below(width)}; field.word < kMostWords; ++field.word) {
      if (field.word == used_.size()) used_.push_back(0);
      for (field.shift = std::countr_one(used_[field.word]); field.shift + width <= 64;
           ++field.shift) {
        if (field.in(used_.data()) != 0) continue;
        field.put(used_.data(), field.mask);
        bits = std::max<std::size_t>(bits, 64 * field.word + field.shift + width);
        log_states += logs_[{field.word, field.shift}] = std::log2(static_cast<double>(states));
        return field;
      }
    }
    throw TooLargeToMerge("a state would need over 4096 bits");
  }
  void release(BitField field) {
    if (field.mask == 0) return;
    field.clear(used_.data());
    log_states -= logs_[{field.word, field.shift}];
  }

  std::size_t bits = 1;
  double log_states = 0;

 private:
  Words used_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> logs_;
};

class PlanBuilder {
 public:
  PlanBuilder(LayerPlan& plan, const Schedule& schedule, const Runtime& runtime)
      : plan_(plan),
        schedule_(schedule),
        network_(schedule.network),
        runtime_(runtime),
        occurrences_(occurrences_in(network_)),
        step_of_(network_.variables()),
        open_(network_.constraints.size()),
        forbidden_(network_.variables()),
        uses_(schedule.steps.size()) {
    plan.steps.reserve(schedule.steps.size());
    for (const Schedule::Step& step : schedule.steps) {
      step_of_[step.var] = plan.steps.size();
      plan.steps.push_back({step.var, Values(network_.domains[step.var])});
    }
  }

  void build() {
    for (now_ = 0; now_ < plan_.steps.size(); ++now_) {
      if (now_ == 0 || !schedule_.steps[now_].is_forced) start_layer();
      add_step();
      const double spent = std::exchange(work_, 0) + 20;
      plan_.work += spent;
      plan_.memory.grow(4 * spent);
      runtime_.charge(spent);
    }
    start_layer();
    plan_.bits = fields_.bits;
    for (now_ = 0; now_ < plan_.steps.size(); ++now_) write_masks();
  }

 private:
  static constexpr Int kMostForbidden = 16;
  static constexpr double kMostTuples = 1 << 24;

  /// What a step does with single bits, before the size of a state is known.
  struct BitUses {
    std::vector<std::pair<Int, BitField>> clear_for;  // By the number of the value.
    std::vector<std::pair<Int, BitField>> set_by;
    std::vector<Int> impossible;
    std::vector<BitField> required;  // Unless the value sets them.
    std::vector<BitField> released;
  };
  /// What is known of a constraint once its first variable has been reached.
  struct Open {
    std::vector<Var> scope;  // In the order of the steps.
    std::size_t read = 0;
    std::vector<TransitionTable> tables;
    std::vector<PartialSum> sums;
    BitField state;
    std::map<Int, std::uint32_t> last_use;  // Of each value of an `all_different`.
    std::map<Int, BitField> fields;         // By that value, or by the node of a circuit.
  };

  LayerPlan::Step& step() { return plan_.steps[now_]; }
  [[nodiscard]] const Values& values_of(Var var) const { return plan_.steps[step_of_[var]].values; }

  void start_layer() {
    plan_.layer_starts.push_back(now_);
    plan_.layer_bounds.push_back(std::max(fields_.log_states, 0.0));
  }

  /// Bits that are tested are taken before any is released, so that they are zero in the parent.
  void add_step() {
    const Var var = step().var;
    BitUses& uses = uses_[now_];
    for (const auto& [number, bit] : forbidden_[var]) {
      uses.clear_for.emplace_back(number, bit);
      uses.released.push_back(bit);
    }
    std::vector<Open*> automata;
    std::vector<std::uint32_t> differences;
    for (const auto [number, position] : occurrences_[var]) {
      const Constraint& constraint = network_.constraints[number];
      if (!open_[number]) begin(constraint, *(open_[number] = std::make_unique<Open>()));
      Open& open = *open_[number];
      if (constraint.kind == Kind::all_different) {
        use_value(constraint, position, open);
        if (differences.empty() || differences.back() != number) differences.push_back(number);
      } else if (constraint.kind == Kind::circuit) {
        link(constraint, position, open);
      } else if (open.read < open.scope.size() && open.scope[open.read] == var) {
        const bool is_binary = open.tables.empty() && open.sums.empty();
        if (is_binary && open.read == 0) forbid(constraint, open.scope);
        if (!is_binary) automata.push_back(&open);
        ++open.read;
      }
    }
    for (const std::uint32_t number : differences)
      retire_values(network_.constraints[number], *open_[number]);
    for (const Open* open : automata) uses.released.push_back(open->state);
    for (const BitField field : uses.released) fields_.release(field);
    for (Open* open : automata) read(*open);
    if (var != network_.statistic) return;
    step().record = fields_.take(step().values.size());
    plan_.statistic_step = now_;
  }

  void begin(const Constraint& constraint, Open& open) {
    work_ += static_cast<double>(20 + constraint.vars.size());
    if (constraint.kind == Kind::circuit) return;
    if (constraint.kind == Kind::all_different) return find_last_uses(constraint, open);
    open.scope = network_.scope(constraint);
    if (open.scope.empty()) open.scope = {step().var};
    std::ranges::sort(open.scope, {}, [&](Var var) { return step_of_[var]; });
    const double tuples = tuple_work(network_, constraint);
    if (open.scope.size() == 2 && values_of(open.scope[1]).size() <= kMostForbidden &&
        tuples < 1 << 14)
      return;
    std::vector<const Values*> values;
    values.reserve(open.scope.size());
    for (const Var var : open.scope) values.push_back(&values_of(var));
    if (constraint.is_sum()) {
      open.sums = partial_sums(network_, constraint, open.scope);
      const double most_work = 4e4 + 400 * static_cast<double>(values.size());
      if (auto tables = automaton_of(open.sums, values, most_work, work_))
        open.tables = std::move(*tables);
      return;
    }
    if (tuples > kMostTuples)
      throw TooLargeToMerge("a constraint has too many combinations of values");
    runtime_.require_memory(64 * tuples, "the automaton of a constraint");
    runtime_.charge(tuples);
    plan_.work += tuples;
    open.tables = automaton_of(tuples_of(network_, constraint, open.scope), values, work_);
  }

  void read(Open& open) {
    const BitField from = open.state;
    if (open.tables.empty()) {
      PartialSum& sum = open.sums[open.read - 1];
      open.state = fields_.take(sum.next_states());
      step().sums.push_back({from, open.state, std::move(sum)});
    } else {
      TransitionTable& table = open.tables[open.read - 1];
      open.state = fields_.take(table.next_states);
      step().tables.push_back({from, open.state, std::move(table)});
    }
  }

  void forbid(const Constraint& binary, std::span<const Var> scope) {
    const Values& own = values_of(scope[0]);
    const Values& others = values_of(scope[1]);
    std::vector<Bits> allowed(own.size());
    const std::vector<Int> tuples = tuples_of(network_, binary, scope);
    for (std::size_t row = 0; row < tuples.size(); row += 2)
      allowed[own.number_from(tuples[row])] |=
          only(static_cast<int>(others.number_from(tuples[row + 1])));
    for (Int number = 0; number < own.size(); ++number) {
      if (allowed[number] == 0) {
        uses_[now_].impossible.push_back(number);
        continue;
      }
      for (const int other : members(below(static_cast<int>(others.size())) & ~allowed[number]))
        uses_[now_].set_by.emplace_back(number, field_for(forbidden_[scope[1]], other, 2));
    }
    work_ += static_cast<double>(4 * own.size() * others.size());
  }

  BitField field_for(std::map<Int, BitField>& fields, Int key, std::uint64_t states) {
    const auto [found, is_new] = fields.try_emplace(key);
    if (is_new) found->second = fields_.take(states);
    return found->second;
  }

  void find_last_uses(const Constraint& all_different, Open& open) {
    for (std::size_t i = 0; i < all_different.vars.size(); ++i) {
      const Values& values = values_of(all_different.vars[i]);
      if (values.size() > 4096) throw TooLargeToMerge("an all_different has over 4096 values");
      runtime_.charge(4 * static_cast<double>(values.size()));
      for (Int number = 0; number < values.size(); ++number) {
        std::uint32_t& last = open.last_use[values[number] + all_different.numbers[i]];
        last = std::max(last, step_of_[all_different.vars[i]]);
      }
    }
  }

  void use_value(const Constraint& all_different, std::size_t position, Open& open) {
    BitUses& uses = uses_[now_];
    const Int offset = all_different.numbers[position];
    bool is_repeated = false;
    for (std::size_t i = 0; i < position; ++i)
      is_repeated |= all_different.vars[i] == step().var && all_different.numbers[i] == offset;
    for (Int number = 0; number < step().values.size(); ++number) {
      const Int value = step().values[number] + offset;
      if (all_different.set.contains(value)) continue;
      if (is_repeated) uses.impossible.push_back(number);
      const BitField bit = field_for(open.fields, value, 2);
      uses.clear_for.emplace_back(number, bit);
      uses.set_by.emplace_back(number, bit);
    }
    work_ += 12 * static_cast<double>(step().values.size());
  }

  /// In a permutation, a value that no later variable can take must have been used.
  void retire_values(const Constraint& all_different, Open& open) {
    const bool is_permutation =
        all_different.set.empty() && open.last_use.size() == all_different.vars.size();
    std::erase_if(open.fields, [&](const auto& field) {
      if (open.last_use[field.first] != now_) return false;
      uses_[now_].released.push_back(field.second);
      if (is_permutation) uses_[now_].required.push_back(field.second);
      return true;
    });
  }

  void link(const Constraint& circuit, std::size_t node, Open& open) {
    const Int first = circuit.numbers[0];
    const auto own = open.fields.extract(static_cast<Int>(node));
    LayerPlan::CircuitLink made{first, node, own ? own.mapped() : BitField(),
                                ++open.read == circuit.vars.size()};
    uses_[now_].released.push_back(made.start);
    for (Int number = 0; number < step().values.size(); ++number) {
      const Int successor = step().values[number] - first;
      if (step_of_[circuit.vars[successor]] > now_)
        field_for(open.fields, successor, circuit.vars.size() + 1);
    }
    made.open_ends.assign(open.fields.begin(), open.fields.end());
    work_ += static_cast<double>(8 * open.fields.size());
    step().links.push_back(std::move(made));
  }

  void write_masks() {
    const BitUses& uses = uses_[now_];
    const std::size_t words = (plan_.bits + 63) / 64;
    step().has_bits = !uses.clear_for.empty() || !uses.set_by.empty() || !uses.impossible.empty();
    const std::size_t size = words * (1 + (step().has_bits ? 3 * step().values.size() : 0));
    plan_.memory.grow(static_cast<double>(sizeof(Word) * size));
    runtime_.charge(static_cast<double>(size) / 4);
    Words& masks = step().masks = Words(size);
    std::fill_n(masks.begin(), words, ~Word{0});
    for (const BitField field : uses.released) field.clear(masks.data());
    const auto part = [&](Int number, int which) {
      return &masks[words * (1 + 3 * number + which)];
    };
    for (const BitField bit : uses.required) {
      for (Int number = 0; number < step().values.size(); ++number) {
        bit.put(part(number, 0), 1);
        bit.put(part(number, 1), 1);
      }
    }
    for (const auto& [number, bit] : uses.clear_for) {
      bit.put(part(number, 0), 1);
      bit.clear(part(number, 1));
    }
    for (const auto& [number, bit] : uses.set_by) bit.put(part(number, 2), bit.in(masks.data()));
    for (const Int number : uses.impossible) {
      *part(number, 0) = 0;
      *part(number, 1) = 1;
    }
  }

  LayerPlan& plan_;
  const Schedule& schedule_;
  const Network& network_;
  const Runtime& runtime_;
  Occurrences occurrences_;
  std::vector<std::uint32_t> step_of_;
  std::vector<std::unique_ptr<Open>> open_;
  std::vector<std::map<Int, BitField>> forbidden_;  // By variable, and the number of a value.
  std::vector<BitUses> uses_;
  FieldAllocator fields_;
  std::uint32_t now_ = 0;
  double work_ = 0;
};

}  // namespace

LayerPlan::LayerPlan(const Schedule& schedule, const Runtime& runtime)
    : memory(runtime, "the plan of the layers", 4 * schedule.network.bytes()),
      variables(schedule.network.variables()),
      solution(schedule.network.solution),
      split(schedule.split) {
  PlanBuilder(*this, schedule, runtime).build();
}

}  // namespace census::detail::csp
