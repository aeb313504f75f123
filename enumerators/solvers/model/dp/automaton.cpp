#include <enumerators/solvers/model/dp/automaton.hpp>

#include <enumerators/solvers/model/tuning.hpp>

#include <map>
#include <numeric>
#include <unordered_map>

namespace census::detail::csp {
namespace {

/// The numbers of a value and of the state that it leads to.
using Arrow = std::pair<std::uint32_t, std::uint32_t>;
/// By variable and state, with rising values. The last variable's lead to state 0, which accepts.
using Arrows = std::vector<std::vector<std::vector<Arrow>>>;

/// Going backwards, drops the states that cannot accept, and merges those with the same future.
std::vector<TransitionTable> minimised(Arrows arrows, double& work) {
  std::vector<TransitionTable> tables(arrows.size());
  std::vector<std::uint32_t> class_of{0};
  std::uint64_t classes = 1;
  for (std::size_t level = arrows.size(); level-- > 0;) {
    TransitionTable& table = tables[level];
    std::map<std::vector<Arrow>, std::uint32_t> known;
    std::vector<std::uint32_t> earlier;
    earlier.reserve(arrows[level].size());
    for (std::vector<Arrow>& own : arrows[level]) {
      for (Arrow& arrow : own) arrow.second = class_of[arrow.second];
      std::erase_if(own, [](Arrow arrow) { return arrow.second == TransitionTable::kDead; });
      if (own.empty()) {
        earlier.push_back(TransitionTable::kDead);
        continue;
      }
      const auto [found, is_new] = known.try_emplace(own, known.size());
      earlier.push_back(found->second);
      if (!is_new) continue;
      const auto& [first, end, offset] = table.rows.emplace_back(TransitionTable::Row{
          own.front().first, own.back().first + 1, static_cast<std::uint32_t>(table.next.size())});
      if (offset + end - first > tuning::kMostAutomatonEntries)
        throw TooLargeToMerge("a table is too sparse");
      table.next.resize(offset + end - first, TransitionTable::kDead);
      for (const auto& [value, state] : own) table.next[offset + value - first] = state;
    }
    if (table.rows.empty()) table.rows.push_back({0, 0, 0});
    table.next_states = std::exchange(classes, table.rows.size());
    work += static_cast<double>(table.next.size() + 16 * earlier.size());
    class_of = std::move(earlier);
  }
  return tables;
}

}  // namespace

Values::Values(const Domain& domain)
    : least_(domain.least()), size_(static_cast<Int>(domain.size())) {
  if (!domain.has_holes()) return;
  if (size_ > 1 << 20) throw TooLargeToMerge("a variable with holes has over 2^20 values");
  list_ = domain.values();
}

std::vector<PartialSum> partial_sums(const Network& network, const Constraint& sum,
                                     std::span<const Var> scope) {
  CENSUS_ASSERT(sum.is_sum() && !scope.empty());
  // The control of a reified sum is a further term, so large that it chooses between two sets.
  const Bounds reach = network.sum_bounds(sum);
  Domain totals = sum.set;
  totals.restrict(reach);
  std::unordered_map<Var, Int> factors;
  for (std::size_t i = 0; i < sum.numbers.size(); ++i) factors[sum.vars[i]] += sum.numbers[i];
  if (reach.reach() > kLargest / 16) throw TooLargeToMerge("a sum is beyond 2^57");
  if (sum.kind == Kind::reified) {
    const auto jump = static_cast<Int>(4 * reach.reach() + 1);
    factors[sum.vars.back()] += jump;
    Domain others = totals.complement();
    others.restrict(reach);
    totals.shift(jump);
    std::vector<Bounds> runs(totals.runs().begin(), totals.runs().end());
    runs.insert(runs.end(), others.runs().begin(), others.runs().end());
    totals = Domain::union_of(std::move(runs));
  }

  Bounds rest{0, 0};
  for (const Var var : scope) {
    const Bounds term = network.term_bounds(factors[var], var);
    rest = {rest.least + term.least, rest.most + term.most};
  }
  Wide constant = 0;
  for (const auto& [var, factor] : factors) {
    if (network.is_fixed(var) && var != scope[0])
      constant += Wide{factor} * network.domains[var].least();
  }
  const Bounds allowed = totals.empty() ? Bounds{kLargest, -kLargest} : totals.bounds();
  std::vector<PartialSum> steps;
  steps.reserve(scope.size());
  for (Bounds live{constant, constant}; const Var var : scope) {
    const Bounds term = network.term_bounds(factors[var], var);
    rest = {rest.least - term.least, rest.most - term.most};
    const auto before = static_cast<Int>(live.least);
    live = {std::max(live.least + term.least, allowed.least - rest.most),
            std::min(live.most + term.most, allowed.most - rest.least)};
    if (live.least > live.most) live = {1, 0};
    PartialSum& step = steps.emplace_back(PartialSum{
        factors[var], before, static_cast<Int>(live.least), static_cast<Int>(live.most)});
    if (totals.has_holes()) continue;
    step.least_entailed = static_cast<Int>(std::max(allowed.least - rest.least, live.least));
    step.most_entailed = static_cast<Int>(allowed.most - rest.most);
  }
  steps.back().is_last = true;
  steps.back().totals = std::move(totals);
  return steps;
}

std::optional<std::vector<TransitionTable>> automaton_of(std::span<const PartialSum> sums,
                                                         std::span<const Values* const> values,
                                                         double most_work, double& work) {
  const double limit = work + most_work;
  Arrows arrows(sums.size());
  std::vector<std::uint64_t> states{0};
  for (std::size_t level = 0; level < sums.size(); ++level) {
    if (values[level]->size() >> 32 != 0) return {};
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    for (const std::uint64_t state : std::exchange(states, {})) {
      const auto [first, end] = sums[level].range(state, *values[level]);
      work += static_cast<double>(8 + 2 * std::max<Int>(end - first, 0));
      if (work > limit) {
        work = limit;
        return {};
      }
      std::vector<Arrow>& own = arrows[level].emplace_back();
      for (Int value = first; value < end; ++value) {
        const std::optional<std::uint64_t> next = sums[level].next(state, (*values[level])[value]);
        if (!next) continue;
        const auto [found, is_new] = numbers.try_emplace(*next, numbers.size());
        if (is_new) states.push_back(*next);
        own.emplace_back(value, found->second);
      }
    }
  }
  return minimised(std::move(arrows), work);
}

std::vector<TransitionTable> automaton_of(std::span<const Int> tuples,
                                          std::span<const Values* const> values, double& work) {
  const std::size_t width = values.size();
  CENSUS_ASSERT(width > 0 && tuples.size() % width == 0);
  std::vector<std::span<const Int>> rows;
  rows.reserve(tuples.size() / width);
  for (std::size_t row = 0; row < tuples.size(); row += width)
    rows.push_back(tuples.subspan(row, width));
  std::ranges::sort(rows, std::ranges::lexicographical_compare);
  // A trie, in which each row leaves the one before where they first differ.
  Arrows arrows(width);
  arrows[0].emplace_back();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::size_t level =
        i > 0 ? std::ranges::mismatch(rows[i], rows[i - 1]).in1 - rows[i].begin() : 0;
    for (; level < width; ++level) {
      if (values[level]->size() >> 32 != 0)
        throw TooLargeToMerge("a variable has over 2^32 values");
      const bool is_last = level + 1 == width;
      arrows[level].back().emplace_back(values[level]->number_from(rows[i][level]),
                                        is_last ? 0 : arrows[level + 1].size());
      if (!is_last) arrows[level + 1].emplace_back();
    }
  }
  work += 8 * static_cast<double>(tuples.size());
  return minimised(std::move(arrows), work);
}

}  // namespace census::detail::csp
