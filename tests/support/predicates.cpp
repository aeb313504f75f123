#include "support/predicates.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace census::test {
namespace {

using Arguments = const std::vector<Longs>&;

long occurrences(const Longs& values, long value) { return std::ranges::count(values, value); }
long weighted_sum(Arguments a) {
  return std::inner_product(a[0].begin(), a[0].end(), a[1].begin(), 0L);
}

bool is_power(Arguments a) {
  const long double power = std::pow(static_cast<long double>(a[0][0]), a[1][0]);
  return std::trunc(power) == static_cast<long double>(a[2][0]);
}

bool is_element(Arguments a) {
  return 1 <= a[0][0] && a[0][0] <= std::ssize(a[1]) && a[1][a[0][0] - 1] == a[2][0];
}

bool are_different(const Longs& values, const Longs& except) {
  return std::ranges::all_of(values, [&](long value) {
    return occurrences(values, value) == 1 || occurrences(except, value) > 0;
  });
}

bool has_counts(Arguments a, const Longs& least, const Longs& most) {
  for (std::size_t i = 0; i < a[1].size(); ++i) {
    const long times = occurrences(a[0], a[1][i]);
    if (times < least[i] || times > most[i]) return false;
  }
  return true;
}

bool is_row(Arguments a) {
  for (auto row = a[1].begin(); row != a[1].end(); row += std::ssize(a[0])) {
    if (std::equal(a[0].begin(), a[0].end(), row)) return true;
  }
  return false;
}

bool is_accepted(Arguments a) {
  long state = a[4][0];
  for (const long symbol : a[0]) {
    if (state == 0 || symbol < 1 || symbol > a[2][0]) return false;
    state = a[3][(state - 1) * a[2][0] + symbol - 1];
  }
  return occurrences(a[5], state) > 0;
}

bool is_circuit(Arguments a) {
  long node = 0;
  for (long steps = 1; steps <= std::ssize(a[0]); ++steps) {
    node = a[0][node] - a[1][0];
    if (node < 0 || node >= std::ssize(a[0]) || (node == 0) != (steps == std::ssize(a[0])))
      return false;
  }
  return a[0].size() != 1;
}

bool are_inverse(Arguments a) {
  for (long i = 0; i < std::ssize(a[0]); ++i) {
    const long image = a[0][i] - a[3][0];
    if (image < 0 || image >= std::ssize(a[2]) || a[2][image] != i + a[1][0]) return false;
  }
  return true;
}

bool is_subcircuit(Arguments a) {
  Longs moved;
  for (long node = 0; node < std::ssize(a[0]); ++node) {
    const long next = a[0][node] - a[1][0];
    if (next < 0 || next >= std::ssize(a[0])) return false;
    if (next != node) moved.push_back(node);
  }
  Longs visited;
  for (long node = moved.empty() ? 0 : moved[0]; visited.size() < moved.size();)
    node = visited.emplace_back(a[0][node] - a[1][0]);
  return are_different(a[0], {}) && std::ranges::is_permutation(visited, moved);
}

bool keeps_capacity(Arguments a) {
  if (std::min({std::ranges::min(a[1]), std::ranges::min(a[2]), a[3][0]}) < 0) return false;
  std::map<long, long> changes;
  for (std::size_t i = 0; i < a[0].size(); ++i) {
    changes[a[0][i]] += a[2][i];
    changes[a[0][i] + a[1][i]] -= a[2][i];
  }
  long demand = 0;
  return std::ranges::all_of(changes,
                             [&](auto change) { return (demand += change.second) <= a[3][0]; });
}

std::vector<Predicate> reifiable() {
  return {
      {"int_eq", "ii", [](Arguments a) { return a[0] == a[1]; }},
      {"int_ne", "ii", [](Arguments a) { return a[0] != a[1]; }},
      {"int_le", "ii", [](Arguments a) { return a[0] <= a[1]; }},
      {"int_lt", "ii", [](Arguments a) { return a[0] < a[1]; }},
      {"int_lin_eq", "CIc", [](Arguments a) { return weighted_sum(a) == a[2][0]; }},
      {"int_lin_ne", "CIc", [](Arguments a) { return weighted_sum(a) != a[2][0]; }},
      {"int_lin_le", "CIc", [](Arguments a) { return weighted_sum(a) <= a[2][0]; }},
      {"set_in", "iS", [](Arguments a) { return occurrences(a[1], a[0][0]) > 0; }},
      {"bool_eq", "bb", [](Arguments a) { return a[0] == a[1]; }},
      {"bool_le", "bb", [](Arguments a) { return a[0] <= a[1]; }},
      {"bool_lt", "bb", [](Arguments a) { return a[0] < a[1]; }},
      {"bool_clause", "DD",
       [](Arguments a) { return occurrences(a[0], 1) + occurrences(a[1], 0) > 0; }},
  };
}

std::vector<Predicate> others() {
  return {
      {"int_plus", "iii", [](Arguments a) { return a[0][0] + a[1][0] == a[2][0]; }},
      {"int_times", "iii", [](Arguments a) { return a[0][0] * a[1][0] == a[2][0]; }},
      {"int_div", "iii", [](Arguments a) { return a[1][0] != 0 && a[0][0] / a[1][0] == a[2][0]; }},
      {"int_mod", "iii", [](Arguments a) { return a[1][0] != 0 && a[0][0] % a[1][0] == a[2][0]; }},
      {"int_pow", "iii", is_power},
      {"int_pow_fixed", "ici", is_power},
      {"int_abs", "ii", [](Arguments a) { return std::abs(a[0][0]) == a[1][0]; }},
      {"int_min", "iii", [](Arguments a) { return std::min(a[0], a[1]) == a[2]; }},
      {"int_max", "iii", [](Arguments a) { return std::max(a[0], a[1]) == a[2]; }},
      {"array_int_minimum", "iI", [](Arguments a) { return std::ranges::min(a[1]) == a[0][0]; }},
      {"array_int_maximum", "iI", [](Arguments a) { return std::ranges::max(a[1]) == a[0][0]; }},
      {"bool2int", "bi", [](Arguments a) { return a[0] == a[1]; }},
      {"bool_not", "bb", [](Arguments a) { return a[0] != a[1]; }},
      {"bool_xor", "bb", [](Arguments a) { return a[0] != a[1]; }},
      {"bool_xor", "bbb", [](Arguments a) { return (a[0][0] ^ a[1][0]) == a[2][0]; }},
      {"bool_or", "bbb", [](Arguments a) { return (a[0][0] | a[1][0]) == a[2][0]; }},
      {"bool_and", "bbb", [](Arguments a) { return (a[0][0] & a[1][0]) == a[2][0]; }},
      {"bool_lin_eq", "CBi", [](Arguments a) { return weighted_sum(a) == a[2][0]; }},
      {"bool_lin_le", "CBc", [](Arguments a) { return weighted_sum(a) <= a[2][0]; }},
      {"array_bool_or", "Db",
       [](Arguments a) { return (occurrences(a[0], 1) > 0) == (a[1][0] == 1); }},
      {"array_bool_and", "Db",
       [](Arguments a) { return (occurrences(a[0], 0) == 0) == (a[1][0] == 1); }},
      {"array_bool_xor", "D", [](Arguments a) { return occurrences(a[0], 1) % 2 == 1; }},
      {"array_int_element", "iCi", is_element},
      {"array_bool_element", "iKb", is_element},
      {"array_var_int_element", "iIi", is_element},
      {"array_var_bool_element", "iBb", is_element},

      {"fzn_all_different_int", "I", [](Arguments a) { return are_different(a[0], {}); }},
      {"fzn_alldifferent_except", "IS", [](Arguments a) { return are_different(a[0], a[1]); }},
      {"fzn_count_eq", "Jii", [](Arguments a) { return occurrences(a[0], a[1][0]) == a[2][0]; }},
      {"fzn_global_cardinality", "JCI", [](Arguments a) { return has_counts(a, a[2], a[2]); }},
      {"fzn_global_cardinality_low_up", "JCCC",
       [](Arguments a) { return has_counts(a, a[2], a[3]); }},
      {"fzn_lex_less_int", "JJ", [](Arguments a) { return a[0] < a[1]; }},
      {"fzn_lex_less_bool", "DD", [](Arguments a) { return a[0] < a[1]; }},
      {"fzn_lex_lesseq_int", "JJ", [](Arguments a) { return a[0] <= a[1]; }},
      {"fzn_lex_lesseq_bool", "DD", [](Arguments a) { return a[0] <= a[1]; }},
      {"census_table", "IT", is_row},
      {"census_regular", "InndnF", is_accepted},
      {"census_circuit", "Io", is_circuit},
      {"census_inverse", "IoIo", are_inverse},
  };
}

}  // namespace

const std::vector<Predicate>& flatzinc_predicates() {
  static const std::vector<Predicate> kAll = [] {
    std::vector<Predicate> all = others();
    for (const Predicate& plain : reifiable()) {
      all.push_back(plain);
      all.push_back({plain.name + "_imp", plain.signature + 'b',
                     [holds = plain.holds](Arguments a) { return holds(a) || a.back()[0] == 0; }});
      all.push_back(
          {plain.name + "_reif", plain.signature + 'b',
           [holds = plain.holds](Arguments a) { return holds(a) == (a.back()[0] == 1); }});
    }
    // These come last, so that a seed can still give a model of the others alone.
    all.insert(
        all.end(),
        {{"census_subcircuit", "Io", is_subcircuit},
         {"census_cumulative", "IIIi", keeps_capacity},
         {"census_nvalue", "iJ",
          [](Arguments a) { return std::ssize(std::set(a[1].begin(), a[1].end())) == a[0][0]; }},
         {"census_sort", "II", [](Arguments a) {
            return std::ranges::is_sorted(a[1]) && std::ranges::is_permutation(a[0], a[1]);
          }}});
    return all;
  }();
  return kAll;
}

}  // namespace census::test
