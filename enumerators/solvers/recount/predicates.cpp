#include <enumerators/solvers/recount/flatzinc.hpp>

namespace census::detail::recount {
namespace {

using Values = std::span<const Int>;
using Result = std::optional<Int>;

Result times(Int a, Int b) {
  Int product = 0;
  if (__builtin_mul_overflow(a, b, &product) || std::abs(static_cast<double>(product)) > 0x1p59)
    throw CannotRecount("a product is too large");
  return product;
}

/// As MiniZinc has it, a negative exponent gives 1 div the power.
Result raised(Values x) {
  if (x[0] == 0 && x[1] < 0) return {};
  if (std::abs(x[0]) <= 1) return x[1] == 0 ? 1 : x[1] % 2 == 0 ? std::abs(x[0]) : x[0];
  Int power = x[1] < 0 ? 0 : 1;
  for (Int i = 0; i < x[1]; ++i) power = times(power, x[0]).value();
  return power;
}

const std::map<std::string_view, Result (*)(Values)> kFunctions{
    {"int_times", [](Values x) { return times(x[0], x[1]); }},
    {"int_div", [](Values x) { return x[1] == 0 ? Result() : x[0] / x[1]; }},
    {"int_mod", [](Values x) { return x[1] == 0 ? Result() : x[0] % x[1]; }},
    {"int_pow", raised},
    {"int_pow_fixed", raised},
    {"int_abs", [](Values x) -> Result { return std::abs(x[0]); }},
    {"int_min", [](Values x) -> Result { return std::min(x[0], x[1]); }},
    {"int_max", [](Values x) -> Result { return std::max(x[0], x[1]); }}};

/// What a difference of the two sides must be, by the end of a predicate's name.
const std::map<std::string_view, Set> kRelations{{"eq", Set::exactly(0)},
                                                 {"ne", Set::exactly(0).complement()},
                                                 {"le", Set::at_most(0)},
                                                 {"lt", Set::at_most(-1)}};

class Translator {
 public:
  Translator(System& system, const std::vector<Argument>& arguments)
      : system_(system), arguments_(arguments) {}

  /// False if it does not know the predicate.
  bool add(std::string_view name) {
    if (name.ends_with("_imp") && add_sum(name.substr(0, name.size() - 4))) {
      const Var truth = system_.add(Set::between(0, 1), true);
      const Var condition = std::exchange(system_.linears.back().truth, truth).value();
      system_.linears.push_back({{{condition, 1}, {truth, -1}}, Set::at_most(0)});
      return true;
    }
    if (name.ends_with("_reif")) name.remove_suffix(5);
    return add_sum(name) || add_function(name) || add_global(name);
  }

 private:
  [[nodiscard]] const std::vector<Var>& all(std::size_t argument) const {
    return arguments_.at(argument).vars;
  }
  [[nodiscard]] Var one(std::size_t argument) const { return all(argument).at(0); }
  [[nodiscard]] std::vector<Int> numbers(std::size_t argument) const {
    std::vector<Int> numbers;
    for (const Var var : all(argument)) numbers.push_back(system_.variables[var].domain.least());
    return numbers;
  }

  /// The first arguments have these factors. If there is an argument `truth`, it says whether the
  /// sum is allowed.
  bool sum(const std::vector<Int>& factors, Set allowed, std::size_t truth) {
    System::Terms terms;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      for (const Var var : all(i)) terms.emplace_back(var, factors[i]);
    }
    system_.linears.push_back(
        {terms, std::move(allowed),
         truth < arguments_.size() ? std::optional(one(truth)) : std::nullopt});
    return true;
  }

  bool add_sum(std::string_view name) {
    const auto relation = kRelations.find(name.substr(name.rfind('_') + 1));
    if (relation != kRelations.end()) {
      const std::string_view start = name.substr(0, name.rfind('_'));
      if (start == "int" || start == "bool") return sum({1, -1}, relation->second, 2);
      if (start != "int_lin" && start != "bool_lin" && start != "census_lin") return false;
      sum({}, relation->second, 3);
      System::Terms& terms = system_.linears.back().terms = {{one(2), -1}};
      for (std::size_t i = 0; const Int factor : numbers(0))
        terms.emplace_back(all(1).at(i++), factor);
      return true;
    }
    const auto size = [&](std::size_t argument) { return std::ssize(all(argument)); };
    if (name == "bool2int") {
      system_.variables[one(1)].is_defined = system_.variables[one(0)].is_defined;
      return sum({1, -1}, Set::exactly(0), 2);
    }
    if (name == "int_plus") return sum({1, 1, -1}, Set::exactly(0), 3);
    if (name == "set_in") return sum({1}, arguments_.at(1).set, 2);
    if (name == "bool_not" || name == "bool_xor") return sum({1, 1}, Set::exactly(1), 2);
    if (name == "bool_or") return sum({1, 1}, Set::at_least(1), 2);
    if (name == "bool_and") return sum({1, 1}, Set::at_least(2), 2);
    if (name == "bool_clause") return sum({1, -1}, Set::at_least(1 - size(1)), 2);
    if (name == "array_bool_or") return sum({1}, Set::at_least(1), 1);
    if (name == "array_bool_and") return sum({1}, Set::at_least(size(0)), 1);
    if (name != "array_bool_xor") return false;
    std::vector<Int> odd;
    for (Int total = 1; total <= size(0); total += 2) odd.push_back(total);
    return sum({1}, Set::of(odd), 1);
  }

  bool call(std::vector<Var> inputs, Var result, Function::Apply apply) {
    system_.calls.push_back({std::move(inputs), result, std::move(apply)});
    return true;
  }

  bool add_function(std::string_view name) {
    if (const auto found = kFunctions.find(name); found != kFunctions.end())
      return call({one(0), name == "int_abs" ? system_.constant(0) : one(1)},
                  one(arguments_.size() - 1), found->second);
    if (name == "array_int_element" || name == "array_bool_element") {
      return call(
          {one(0)}, one(2), [entries = std::make_shared<std::vector<Int>>(numbers(1))](Values x) {
            return x[0] < 1 || x[0] > std::ssize(*entries) ? Result() : (*entries)[x[0] - 1];
          });
    }
    if (name == "array_var_int_element" || name == "array_var_bool_element") return add_element();
    if (name != "array_int_maximum" && name != "array_int_minimum") return false;
    Var so_far = all(1).at(0);
    for (const Var var : std::span(all(1)).subspan(1)) {
      const Set& a = system_.variables[so_far].domain;
      const Set& b = system_.variables[var].domain;
      if (a.empty() || b.empty()) return true;
      const Var next = system_.add(
          Set::between(std::min(a.least(), b.least()), std::max(a.most(), b.most())), true);
      call({std::exchange(so_far, next), var}, next,
           kFunctions.at(name.ends_with("maximum") ? "int_max" : "int_min"));
    }
    system_.linears.push_back({{{so_far, 1}, {one(0), -1}}, Set::exactly(0)});
    return true;
  }

  /// If the result is known, no state need hold the whole array.
  bool add_element() {
    std::vector<Var> inputs = all(1);
    if (system_.variables[one(2)].domain.is_single()) {
      for (Int index = 0; const Var entry : inputs)
        call({one(0), entry, one(2)}, system_.constant(1),
             [at = ++index](Values x) { return x[0] != at || x[1] == x[2] ? 1 : 0; });
      return sum({1}, Set::between(1, std::ssize(inputs)), 3);
    }
    inputs.insert(inputs.begin(), one(0));
    return call(inputs, one(2),
                [](Values x) { return x[0] < 1 || x[0] >= std::ssize(x) ? Result() : x[x[0]]; });
  }

  bool add_global(std::string_view name) {
    if (name == "census_table") return add_table();
    if (name != "fzn_all_different_int" && name != "census_circuit") return false;
    system_.all_different.push_back(all(0));
    if (name != "census_circuit" || all(0).empty()) return true;
    const Int first = numbers(1).at(0);
    for (const Var var : all(0))
      system_.linears.push_back({{{var, 1}}, Set::between(first, first + std::ssize(all(0)) - 1)});
    return call(all(0), system_.constant(1), [first](Values successors) -> Result {
      Int node = 0;
      for (Int steps = 1; steps <= std::ssize(successors); ++steps) {
        node = successors[node] - first;
        if (node < 0 || node >= std::ssize(successors)) return 0;
        if (node == 0) return steps == std::ssize(successors) && steps > 1 ? 1 : 0;
      }
      return 0;
    });
  }

  /// A variable after each column says which start of a row has been read.
  bool add_table() {
    const std::vector<Int> entries = numbers(1);
    const std::size_t width = all(0).size();
    std::vector<Int> starts(entries.size() / std::max<std::size_t>(width, 1));
    Var so_far = system_.constant(0);
    for (std::size_t column = 0; column < width; ++column) {
      const auto moves = std::make_shared<std::map<std::pair<Int, Int>, Int>>();
      const bool is_last = column + 1 == width;
      for (std::size_t row = 0; row < starts.size(); ++row)
        starts[row] = moves
                          ->try_emplace({starts[row], entries[row * width + column]},
                                        is_last ? 0 : moves->size())
                          .first->second;
      const Var next = system_.add(Set::of(starts), true);
      call({std::exchange(so_far, next), all(0)[column]}, next, [moves](Values x) {
        const auto found = moves->find({x[0], x[1]});
        return found == moves->end() ? Result() : found->second;
      });
    }
    return true;
  }

  System& system_;
  const std::vector<Argument>& arguments_;
};

}  // namespace

void add_constraint(System& system, std::string_view predicate,
                    const std::vector<Argument>& arguments) {
  if (!Translator(system, arguments).add(predicate))
    throw CannotRecount(fmt::format("it has no rule for {}", predicate));
}

}  // namespace census::detail::recount
