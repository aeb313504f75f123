// Ball, chapter 1, after Bachet: person k holds k counters, whoever picks domino h takes k * n^h
// more, and the total tells who picked what.

#include <census/problem/job.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace census::detail {
namespace {

/// Calls `visit(holder of each domino)` for every choice, for as long as it returns true.
bool all_choices(std::size_t n, const auto& visit) {
  std::vector<int> holder(n);
  std::iota(holder.begin(), holder.end(), 0);
  do {
    if (!visit(holder)) return false;
  } while (std::next_permutation(holder.begin(), holder.end()));
  return true;
}

Answer read_totals(const Job& job, const Runtime& runtime) {
  const int n = job.params.number("n");
  std::set<std::int64_t> totals;
  int as_holders = 0;
  int as_printed = 0;
  all_choices(n, [&](const std::vector<int>& holder) {
    runtime.charge(4 * n);
    std::int64_t total = 0;
    for (int domino = n; domino-- > 0;) total = total * n + holder[domino];
    totals.insert(total);
    bool names_holders = true;
    bool names_dominoes = true;
    for (int h = 0; h < n; ++h, total /= n) {
      names_holders &= total % n == holder[h];
      names_dominoes &= holder[total % n] == h;
    }
    as_holders += names_holders ? 1 : 0;
    as_printed += names_dominoes ? 1 : 0;
    return true;
  });
  return {{{"totals", totals.size()},
           {"read_as_holders", as_holders},
           {"read_as_printed", as_printed}}};
}

/// Rising multipliers are tried under a ceiling. If two choices among some of the dominoes have one
/// total, so have two among all.
bool can_extend(std::vector<int>& multipliers, std::size_t n, int ceiling, Pacer& pacer) {
  std::vector<bool> seen(n * n * ceiling);
  const bool all_differ = all_choices(multipliers.size(), [&](const std::vector<int>& holder) {
    pacer.step(2);
    const int total = std::inner_product(holder.begin(), holder.end(), multipliers.begin(), 0);
    return !seen[total] && (seen[total] = true);
  });
  if (!all_differ || multipliers.size() == n) return all_differ;
  for (int next = multipliers.size() > 2 ? multipliers.back() + 1 : 2; next < ceiling; ++next) {
    multipliers.push_back(next);
    if (can_extend(multipliers, n, ceiling, pacer)) return true;
    multipliers.pop_back();
  }
  return false;
}

/// Adding a number to every multiplier changes no difference, so the least is 1.
Answer least_multipliers(const Job& job, const Runtime& runtime) {
  Pacer pacer(runtime);
  for (int largest = 2;; ++largest) {
    std::vector<int> multipliers{1, largest};
    if (!can_extend(multipliers, job.params.number("n"), largest, pacer)) continue;
    std::sort(multipliers.begin(), multipliers.end());
    return {{{"largest", largest},
             {"multipliers", Value::List(multipliers.begin(), multipliers.end())}}};
  }
}

}  // namespace

Family ball_bachet() {
  return {
      .name = "ball-bachet",
      .summary = "a total of counters tells who picked which domino",
      .parameters = {Parameter::integer("n", 3, 2, 9, "people, and dominoes")},
      .methods = {{.name = "simulation",
                   .quantities = {"totals", "read_as_holders", "read_as_printed"},
                   .evaluate = read_totals},
                  {.name = "search",
                   .quantities = {"largest", "multipliers"},
                   .evaluate = least_multipliers}},
      .help = {.one_off = true},
  };
}

}  // namespace census::detail
