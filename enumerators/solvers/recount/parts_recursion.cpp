#include <enumerators/solvers/recount/parts.hpp>

#include <census/problem/job.hpp>

#include <numeric>
#include <set>
#include <unordered_map>

namespace census::detail::recount {
namespace {

constexpr Choice kOpen = ~0U;

struct TooLong {};

/// Numbers of ways, by the value of the statistic.
using Split = std::map<Int, Integer>;

void set_to_one(Integer& ways, Int) { ways = 1; }
void set_to_one(Split& ways, Int statistic) { ways = {{statistic, 1}}; }
void operator+=(Split& sum, const Split& more) {
  for (const auto& [statistic, ways] : more) sum[statistic] += ways;
}
void operator*=(Split& product, const Split& factor) {
  for (const auto& [one, some] : std::exchange(product, {})) {
    for (const auto& [other, ways] : factor) product[one + other] += some * ways;
  }
}
std::size_t words_of(const Integer& ways) { return mpz_size(ways.get_mpz_t()); }
std::size_t words_of(const Split& ways) {
  return ways.empty()
             ? 0
             : ways.size() * (10 + words_of(std::next(ways.begin(), std::ssize(ways) / 2)->second));
}

}  // namespace

template <class Ways>
class Parts::Recursion {
 public:
  Recursion(const Parts& parts, double most_work, const Runtime& runtime)
      : parts_(parts),
        rules_(parts.rules_),
        tree_(parts.tree_.value()),
        work_left_(most_work),
        pacer_(runtime),
        memory_(runtime, "the memo of recount"),
        chosen_(parts.first_choices()),
        statistics_(chosen_.size()),
        seen_(chosen_.size() + parts.scopes_.size()),
        scores_(chosen_.size()) {
    for (Var var = 0; var < chosen_.size(); ++var) {
      choices_.push_back(choices_of(rules_.variables[var]));
      statistics_[var].resize(rules_.variables[var].is_possible.size());
      if (choices_[var].size() > 1) chosen_[var] = kOpen;
    }
    for (const auto& [var, amounts] : rules_.statistic) {
      for (const Choice choice : choices_[var]) statistics_[var][choice] += amounts[choice];
    }
    for (const std::vector<Var>& scope : parts.scopes_) open_.push_back(scope.size());
  }

  Ways count() {
    Ways ways;
    std::vector<Var> all(chosen_.size());
    std::iota(all.begin(), all.end(), 0);
    if (!parts_.follows_tree) return count_parts(all);
    // The context of a subtree is the variables outside it that have neighbours in it.
    const std::vector<std::uint32_t> places = places_in(tree_.order, all.size());
    for (std::uint32_t place = 0; place < all.size(); ++place) {
      const VertexOrder& own = parts_.neighbours_[tree_.order[place]];
      std::set<Var> context(own.begin(), own.end());
      for (std::uint32_t end = place; end > tree_.subtree_starts[place];
           end = tree_.subtree_starts[end - 1])
        context.insert(contexts_[end - 1].begin(), contexts_[end - 1].end());
      std::erase_if(context, [&](Var var) { return places[var] <= place; });
      memory_.grow(100 + 8 * static_cast<double>(context.size()));
      contexts_.emplace_back(context.begin(), context.end());
    }
    set_to_one(ways, 0);
    multiply_by_subtrees(ways, 0, all.size());
    return ways;
  }

 private:
  /// Makes a choice, and each that some constraint is then left with. False if one fails.
  bool choose(Var var, Choice choice) {
    std::size_t next = trail_.size();
    for (note(var, choice); next < trail_.size(); ++next) {
      for (const std::size_t constraint : parts_.constraints_of_[trail_[next]]) {
        if (open_[constraint] > 1) continue;
        spend(parts_.scopes_[constraint].size());
        if (open_[constraint] == 0 && !parts_.holds(constraint, chosen_)) return false;
        if (open_[constraint] == 0) continue;
        const Var last = *std::ranges::find(parts_.scopes_[constraint], kOpen,
                                            [&](Var each) { return chosen_[each]; });
        std::size_t fitting = 0;
        Choice fit = 0;
        for (const Choice each : choices_[last]) {
          chosen_[last] = each;
          if (parts_.holds(constraint, chosen_))
            std::tie(fitting, fit) = std::pair(fitting + 1, each);
        }
        chosen_[last] = kOpen;
        if (fitting == 0) return false;
        if (fitting == 1) note(last, fit);
      }
    }
    return true;
  }

  void note(Var var, Choice choice) {
    chosen_[trail_.emplace_back(var)] = choice;
    for (const std::size_t constraint : parts_.constraints_of_[var]) --open_[constraint];
    spend(1 + parts_.constraints_of_[var].size() / 4);
  }

  /// Adds up `rest()` over the choices of a variable, unless the memo has the key. An empty one is
  /// not kept.
  Ways count_choices(std::string key, Var var, const auto& rest) {
    constexpr int kDeepest = 3000;
    spend(key.empty() ? 4 : 40 + key.size() / 2);
    if (const auto found = key.empty() ? memo_.end() : memo_.find(key); found != memo_.end())
      return found->second;
    if (++depth_ > kDeepest) throw CannotRecount("its parts lie too deep");
    Ways sum;
    const std::size_t mark = trail_.size();
    for (const Choice choice : choices_[var]) {
      if (chosen_[var] == kOpen ? choose(var, choice) : chosen_[var] == choice) sum += rest();
      for (; trail_.size() > mark; trail_.pop_back()) {
        chosen_[trail_.back()] = kOpen;
        for (const std::size_t constraint : parts_.constraints_of_[trail_.back()])
          ++open_[constraint];
      }
      // Then no open variable of this part is counted, so one solution is enough.
      if (!rules_.variables[var].is_counted && words_of(sum) != 0) break;
    }
    --depth_;
    if (key.empty()) return sum;
    memory_.grow(static_cast<double>(130 + key.size() + 8 * words_of(sum)));
    return memo_[std::move(key)] = sum;
  }

  void multiply(Ways& product, const Ways& factor) {
    spend(2 + words_of(product) * words_of(factor) / 4);
    product *= factor;
  }

  void multiply_by_subtrees(Ways& product, std::uint32_t start, std::uint32_t parent) {
    for (std::uint32_t end = parent; end > start && words_of(product) != 0;
         end = tree_.subtree_starts[end - 1]) {
      const Var root = tree_.order[end - 1];
      std::string key;
      // A context that has all of its parent's, and the parent, never recurs.
      if (parent == contexts_.size() || contexts_[end - 1].size() <= contexts_[parent].size()) {
        append(key, root);
        for (const Var var : contexts_[end - 1]) append(key, chosen_[var]);
      }
      multiply(product, count_choices(std::move(key), root, [&] {
                 Ways ways;
                 set_to_one(ways, statistics_[root][chosen_[root]]);
                 multiply_by_subtrees(ways, tree_.subtree_starts[end - 1], end - 1);
                 return ways;
               }));
    }
  }

  /// What the choices so far mean for a constraint. Nothing if it is sure to hold.
  std::optional<std::string> residue_of(std::size_t constraint) {
    std::string residue;
    append(residue, constraint);
    spend(24 + 4 * parts_.scopes_[constraint].size());
    if (constraint >= rules_.sums.size() || rules_.sums[constraint].truth) {
      for (const Var var : parts_.scopes_[constraint]) append(residue, chosen_[var] + 1);
      return residue;
    }
    Int known = 0;
    Int least = 0;
    Int most = 0;
    for (const auto& [var, amounts] : rules_.sums[constraint].terms) {
      if (chosen_[var] != kOpen) known += amounts[chosen_[var]];
      if (chosen_[var] != kOpen) continue;
      least += std::ranges::min(amounts);
      most += std::ranges::max(amounts);
    }
    for (const auto& [first, last] : rules_.sums[constraint].allowed.runs) {
      if (first <= known + least && known + most <= last) return {};
    }
    append(residue, known);
    return residue;
  }

  /// For variables that were open together before the last choice.
  Ways count_parts(const std::vector<Var>& vars) {
    const std::uint64_t stamp = ++stamps_;
    const auto is_new = [&](std::size_t item) {
      return std::exchange(seen_[item], stamp) != stamp;
    };
    Int statistic = 0;
    std::vector<std::tuple<std::string, Var, std::vector<Var>>> found;
    for (const Var first : vars) {
      if (chosen_[first] != kOpen) statistic += statistics_[first][chosen_[first]];
      if (chosen_[first] != kOpen || !is_new(first)) continue;
      auto& [key, best, part] = found.emplace_back("", first, std::vector{first});
      scores_[first] = 0;
      for (std::size_t next = 0; next < part.size(); ++next) {
        // Variables and constraints are told apart by the last bit.
        append(key, 2 * std::uint64_t{part[next]});
        for (const std::size_t constraint : parts_.constraints_of_[part[next]]) {
          const auto residue =
              is_new(chosen_.size() + constraint) ? residue_of(constraint) : std::nullopt;
          if (!residue) continue;
          key += '\1' + *residue;
          for (const Var var : parts_.scopes_[constraint]) {
            if (chosen_[var] == kOpen && is_new(var)) scores_[part.emplace_back(var)] = 0;
            scores_[var] += open_[constraint] <= 2 ? 3 : 1;
          }
        }
      }
      best = std::ranges::max(part, {}, [&](Var var) {
        return std::pair(rules_.variables[var].is_counted, scores_[var]);
      });
      std::ranges::sort(part);
    }
    Ways product;
    set_to_one(product, statistic);
    for (auto each = found.begin(); each != found.end() && words_of(product) != 0; ++each) {
      multiply(product, count_choices(std::get<0>(*each), std::get<1>(*each),
                                      [&] { return count_parts(std::get<2>(*each)); }));
    }
    return product;
  }

  /// Seven bits to a byte, the lowest first. The top bit says that more follow.
  static void append(std::string& key, std::uint64_t number) {
    for (; number >= 128; number /= 128) key += static_cast<char>(128 + number % 128);
    key += static_cast<char>(number);
  }

  /// A unit is a fifth of a node's worth. This is far plainer than the method that it checks, so it
  /// is charged only a tenth of that.
  void spend(std::uint64_t work) {
    if ((work_left_ -= static_cast<double>(work)) < 0) throw TooLong();
    pacer_.step((uncharged_ += work) / 50);
    uncharged_ %= 50;
  }

  const Parts& parts_;
  const Rules& rules_;
  const EliminationTree& tree_;
  double work_left_;
  std::uint64_t uncharged_ = 0;
  Pacer pacer_;
  Reservation memory_;
  std::vector<Choice> chosen_;
  std::vector<std::vector<Choice>> choices_;
  std::vector<std::vector<Int>> statistics_;  // By variable and choice.
  std::vector<std::size_t> open_;             // By constraint: how many of its variables are.
  std::vector<Var> trail_;
  std::vector<std::vector<Var>> contexts_;  // By place in the tree.
  std::vector<std::uint64_t> seen_;         // By variable, and then by constraint.
  std::vector<int> scores_;
  std::uint64_t stamps_ = 0;
  int depth_ = 0;
  std::unordered_map<std::string, Ways> memo_;
};

std::optional<Answer> Parts::count(const Job& job, double most_work, const Runtime& runtime) const {
  Totals totals(job);
  try {
    if (tree_ && rules_.statistic.empty()) {
      totals.add(Recursion<Integer>(*this, most_work, runtime).count());
    } else if (tree_) {
      for (const auto& [total, ways] : Recursion<Split>(*this, most_work, runtime).count()) {
        for (const Int statistic : outcomes_(total)) totals.add(ways, statistic);
      }
    }
  } catch (const TooLong&) {
    return {};
  }
  return totals.answer();
}

}  // namespace census::detail::recount
