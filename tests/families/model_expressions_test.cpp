// Expressions with helpers, as flattening writes them, which presolve restates in other ways.

#include "support/families.hpp"

#include <fmt/ranges.h>

namespace census::test {
namespace {

using Values = std::vector<long>;

/// Random FlatZinc in which each helper is a function of the variables before it.
class Expressions {
 public:
  Expressions() {
    for (long cases = 1; cases < 600; cases *= nodes_.back().most - nodes_.back().least + 1) {
      const long least = pick(-2, 1);
      const long span = one_of<long>({1, 1, 2, 4, 7, cases < 50 ? 90 : 3});
      declare(least, least + span, {}, " :: output_var");
      ++counted_;
    }
    for (long left = pick(3, 40); left > 0; --left) add_helper();
    for (long left = pick(1, 3); left > 0; --left) {
      const std::vector<long> some = booleans(pick(1, 3));
      constraints_ += fmt::format("constraint bool_clause([x{}], []);\n", fmt::join(some, ",x"));
      clauses_.push_back(some);
    }
  }

  [[nodiscard]] std::string flatzinc() const {
    return declarations_ + constraints_ + "solve satisfy;";
  }

  [[nodiscard]] std::uint64_t count(Values& values) const {
    if (values.size() == nodes_.size()) {
      return std::ranges::all_of(clauses_,
                                 [&](const std::vector<long>& clause) {
                                   return std::ranges::any_of(
                                       clause, [&](long var) { return values[var] == 1; });
                                 })
                 ? 1
                 : 0;
    }
    const Node& node = nodes_[values.size()];
    const std::optional<long> only = node.value ? node.value(values) : std::nullopt;
    if (node.value && !only) return 0;
    std::uint64_t total = 0;
    for (long value = std::max(only.value_or(node.least), node.least);
         value <= std::min(only.value_or(node.most), node.most); ++value) {
      values.push_back(value);
      total += count(values);
      values.pop_back();
    }
    return total;
  }

 private:
  using Function = std::function<std::optional<long>(const Values&)>;
  struct Node {
    long least;
    long most;
    Function value;
  };

  long declare(long least, long most, Function value, const char* mark = " :: var_is_introduced") {
    declarations_ += fmt::format("var {}..{}: x{}{};\n", least, most, nodes_.size(), mark);
    nodes_.push_back({least, most, std::move(value)});
    return std::ssize(nodes_) - 1;
  }
  template <class... Arguments>
  void post(fmt::format_string<Arguments...> call, Arguments&&... arguments) {
    constraints_ +=
        "constraint " + fmt::format(call, std::forward<Arguments>(arguments)...) + ";\n";
  }

  long any() { return pick(0, pick(0, 1) == 0 ? counted_ - 1 : std::ssize(nodes_) - 1); }

  /// Whether `a + factor * b` is equal to a constant, or unequal, or at most that.
  long comparison(long a, long b, long factor) {
    const long bound = pick(nodes_[a].least, std::min(nodes_[a].most, nodes_[a].least + 99));
    const long relation = one_of<long>({0, 0, 1, 2});
    const long made = declare(0, 1, [=](const Values& x) {
      const long total = x[a] + factor * x[b];
      return (relation == 2 ? total <= bound : (total == bound) == (relation == 0)) ? 1 : 0;
    });
    post("int_lin_{}_reif([1,{}],[x{},x{}],{},x{})", std::array{"eq", "ne", "le"}[relation], factor,
         a, b, bound, made);
    return truths_.emplace_back(made);
  }

  /// They often compare one sum.
  std::vector<long> booleans(long size) {
    const long a = any();
    const long b = any();
    const long factor = pick(-1, 1);
    std::vector<long> some;
    while (std::ssize(some) < size) {
      const long kind = pick(truths_.empty() ? 1 : 0, 3);
      some.push_back(kind == 0 ? one_of(truths_) : comparison(kind == 1 ? any() : a, b, factor));
    }
    return some;
  }

  void add_gate() {
    const std::vector<long> some = booleans(one_of<long>({2, 2, 3, 14}));
    const auto total = [some](const Values& x) {
      return std::ranges::count_if(some, [&](long var) { return x[var] == 1; });
    };
    const std::string list = fmt::format("x{}", fmt::join(some, ",x"));
    if (const long kind = pick(0, 2); kind == 2) {
      post("int_lin_eq([{},-1],[{},x{}],0)", fmt::join(Values(some.size(), 1), ","), list,
           declare(0, std::ssize(some), total));
    } else {
      const long needed = kind == 0 ? 1 : std::ssize(some);
      post("array_bool_{}([{}],x{})", kind == 0 ? "or" : "and", list,
           truths_.emplace_back(
               declare(0, 1, [=](const Values& x) { return total(x) >= needed ? 1 : 0; })));
    }
  }

  /// As MiniZinc makes a lookup total.
  void add_guarded(long a) {
    const auto is_valid = [a](const Values& x) { return 1 <= x[a] && x[a] <= 3; };
    const long valid = declare(0, 1, [=](const Values& x) { return is_valid(x) ? 1 : 0; });
    const long index = declare(1, 3, [=](const Values& x) { return is_valid(x) ? x[a] : 1; });
    const long is_same = declare(0, 1, [=](const Values& x) { return x[index] == x[a] ? 1 : 0; });
    const long is_first = declare(0, 1, [=](const Values& x) { return x[index] == 1 ? 1 : 0; });
    post("set_in_reif(x{},1..3,x{})", a, valid);
    post("int_eq_reif(x{},x{},x{})", index, a, is_same);
    post("int_eq_reif(x{},1,x{})", index, is_first);
    post("bool_clause([x{}],[x{}])", is_same, valid);
    post("bool_clause([x{},x{}],[])", valid, is_first);
    post("array_int_element(x{},[4,-1,2],x{})", index, declare(-1, 4, [=](const Values& x) {
           return Values{4, -1, 2}[x[index] - 1];
         }));
  }

  void add_helper() {
    const long a = any();
    const long b = pick(0, 4) == 0 ? a : any();
    const auto reach = [&](long var) { return std::max(-nodes_[var].least, nodes_[var].most); };
    const auto function = [&](const char* name, long most, const Function& value) {
      // A narrower domain rules some solutions out.
      most = std::min(pick(0, 19) == 0 ? most * 3 / 4 : most, 20'000L);
      post("int_{}(x{},x{},x{})", name, a, b, declare(-most, most, value));
    };
    switch (pick(0, 8)) {
      case 0:
        return function("plus", reach(a) + reach(b), [=](const Values& x) { return x[a] + x[b]; });
      case 1:
        return function("times", reach(a) * reach(b), [=](const Values& x) { return x[a] * x[b]; });
      case 2:
        return function("max", std::max(reach(a), reach(b)),
                        [=](const Values& x) { return std::max(x[a], x[b]); });
      case 3: {
        const long modulus = pick(2, 7);
        return post("int_mod(x{},{},x{})", a, modulus,
                    declare(-modulus, modulus, [=](const Values& x) { return x[a] % modulus; }));
      }
      case 4: return add_guarded(a);
      default: return add_gate();
    }
  }

  std::vector<Node> nodes_;
  long counted_ = 0;
  std::vector<long> truths_;
  std::vector<std::vector<long>> clauses_;
  std::string declarations_;
  std::string constraints_;
};

TEST(ModelExpressions, ATableMayFixAVariableThatALaterOneHas) {
  const Record given{{"file", InputFile{"f.fzn", std::make_shared<std::string>(R"(
      var 0..40: x :: output_var; var 0..40: y :: output_var; var 0..40: z :: output_var;
      var 0..1600: p :: var_is_introduced; var 0..1600: q :: var_is_introduced;
      constraint int_times(x, y, p); constraint int_lin_eq([1, 1], [p, x], 1369);
      constraint int_times(x, z, q); constraint int_lin_le([1, 1], [q, z], 380);
      solve satisfy;)")}}};
  // x is 37, so z is at most 10.
  EXPECT_EQ(count_of(job_of("model", given)), 11);
}

TEST(ModelExpressions, ManyLongClausesAgreeWithBruteForce) {
  for_random_cases(100, [] {
    const long variables = pick(7, 11);
    std::string text;
    for (long var = 0; var < variables; ++var)
      text += fmt::format("var bool: x{} :: output_var;", var);
    std::vector<bool> is_solution(1U << variables, true);
    for (long left = pick(10, 150); left > 0; --left) {
      const long omitted = pick(0, variables);
      const long signs = pick(0, std::ssize(is_solution) - 1);
      std::array<std::vector<std::string>, 2> literals;
      for (long var = 0; var < variables; ++var) {
        if (var != omitted) literals[signs >> var & 1].push_back(fmt::format("x{}", var));
      }
      text += fmt::format("constraint bool_clause([{}], [{}]);", fmt::join(literals[0], ","),
                          fmt::join(literals[1], ","));
      is_solution[signs] = is_solution[(signs ^ 1 << omitted) % is_solution.size()] = false;
    }
    const Record given{
        {"file", InputFile{"f.fzn", std::make_shared<std::string>(text + "solve satisfy;")}}};
    EXPECT_EQ(count_of(job_of("model", given, {.method = "search"}), any_runtime()),
              std::count(is_solution.begin(), is_solution.end(), true));
  });
}

TEST(ModelExpressions, EveryMethodAgreesWithTheirValues) {
  int merged = 0;
  for_random_cases(
      600,
      [&] {
        const Expressions model;
        SCOPED_TRACE(model.flatzinc());
        Values values;
        const std::uint64_t expected = model.count(values);
        const Record given{
            {"file", InputFile{"f.fzn", std::make_shared<std::string>(model.flatzinc())}},
            {"over", "output"}};
        const Job search = job_of("model", given, {.method = "search"});
        EXPECT_EQ(count_of(search, any_runtime()), expected);
        EXPECT_EQ(solutions_of(search).size(), expected);
        for (const char* method : {"dp", "recount"}) {
          try {
            EXPECT_EQ(count_of(job_of("model", given, {.method = method})), expected) << method;
            ++merged;
          } catch (const UsageError& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr("cannot count this"));
          }
        }
      },
      [&] { return merged > 900; });
}

}  // namespace
}  // namespace census::test
