// It follows MiniSat (Eén and Sörensson, 2003), and forgets clauses by their glue, which is the
// number of levels among their literals (Audemard and Simon, 2009).

#include <enumerators/solvers/model/components/oracle.hpp>

#include <census/base/solution.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace census::detail::components {

// A variable of two values is one Boolean. Any other has one for each value.
Oracle::Oracle(const Layout& layout) : layout_(layout) {
  Lit end = 0;
  for (const Layout::Variable& variable : layout.variables) {
    first_lits_.push_back(end);
    end += size_of(variable.values) == 2 ? 2 : 2 * size_of(variable.values);
  }
  watches_.resize(end);
  truths_.resize(end);
  booleans_.resize(end / 2);
  for (std::uint32_t boolean = 0; boolean < end / 2; ++boolean) raise(boolean);
  const auto add = [&](std::span<const Literal> clause) {
    learnt_.clear();
    for (const auto [var, values] : clause) {
      const Bits others = layout.variables[var].values & ~values;
      if (size_of(others) == 1) learnt_.push_back(lit_of(var, least_of(others)) ^ 1);
      for (const int value : members(size_of(others) == 1 ? 0 : values))
        learnt_.push_back(lit_of(var, value));
    }
    add_clause(learnt_, 0);
  };
  for (std::size_t bit = 0; bit < layout.owners.size(); ++bit) {
    if (!layout.clauses[bit].empty()) add(layout.clauses[bit]);
  }
  for (Var var = 0; var < layout.variables.size(); ++var) {
    for (const auto [values, number] : layout.tests[var]) {
      for (const Literal& other : layout.implications[number]) {
        if (var < other.var) add(std::array{Literal{var, values}, other});
      }
    }
    const Bits all = layout.variables[var].values;
    if (size_of(all) == 2) continue;
    add(std::array{Literal{var, all}});
    for (const int one : members(all)) {
      for (const int other : members(all & below(one)))
        add_clause(std::array{lit_of(var, one) ^ 1, lit_of(var, other) ^ 1}, 0);
    }
  }
}

Oracle::Lit Oracle::lit_of(Var var, int value) const {
  const Bits all = layout_.variables[var].values;
  return first_lits_[var] + (size_of(all) == 2 ? 1 : 2) * size_of(all & below(value));
}

Oracle::Place Oracle::add_clause(std::span<const Lit> lits, std::uint32_t glue) {
  assert(lits.size() >= 2);
  const auto place = static_cast<Place>(clauses_.size());
  clauses_.insert(clauses_.end(), {static_cast<Lit>(lits.size()), glue});
  clauses_.insert(clauses_.end(), lits.begin(), lits.end());
  watches_[lits[0]].push_back({place, lits[1]});
  watches_[lits[1]].push_back({place, lits[0]});
  return place;
}

void Oracle::ask(std::span<const Literal> choices) {
  const std::vector<Lit> earlier = std::exchange(assumptions_, {});
  for (const auto [var, values] : choices) assumptions_.push_back(lit_of(var, least_of(values)));
  const auto shared = std::ranges::mismatch(earlier, assumptions_).in1 - earlier.begin();
  backtrack(shared);
}

Oracle::Verdict Oracle::answer(std::uint64_t most, std::uint64_t& work) {
  constexpr std::uint64_t kConflictsPerRestart = 100;
  Verdict verdict = Verdict::unknown;
  for (work_ = 0; verdict == Verdict::unknown && work_ < most && !is_refuted_;) {
    const std::size_t level = level_starts_.size();
    if (const Place conflict = propagate(); conflict != kNoClause) {
      level == 0 ? void(is_refuted_ = true) : learn_from(conflict);
    } else if (conflicts_ >= next_restart_) {
      // Most runs are short and a few are long, as in Luby's sequence.
      const std::uint64_t turn = conflicts_ / kConflictsPerRestart + 1;
      next_restart_ = conflicts_ + kConflictsPerRestart * only(least_of(mix(turn) | 1 << 20) / 2);
      conflicts_ >= next_forgetting_ ? forget() : backtrack(assumptions_.size());
    } else if (const std::optional<Lit> lit =
                   level < assumptions_.size() ? assumptions_[level] : next_decision();
               !lit || truths_[*lit] < 0) {
      verdict = lit ? Verdict::unsolvable : Verdict::solvable;
    } else {
      level_starts_.push_back(trail_.size());
      if (truths_[*lit] == 0) assign(*lit, kNoClause);
    }
  }
  work += work_;
  return is_refuted_ ? Verdict::unsolvable : verdict;
}

void Oracle::assign(Lit lit, Place reason) {
  truths_[lit] = 1;
  truths_[lit ^ 1] = -1;
  Boolean& boolean = booleans_[lit / 2];
  boolean.reason = reason;
  boolean.level = level_starts_.size();
  boolean.phase = lit % 2 == 0;
  trail_.push_back(lit);
  work_ += 8;
}

/// A clause is watched at its first two literals.
Oracle::Place Oracle::propagate() {
  Place conflict = kNoClause;
  while (conflict == kNoClause && propagated_ < trail_.size()) {
    const Lit failed = trail_[propagated_++] ^ 1;
    work_ += watches_[failed].size();
    std::size_t kept = 0;
    for (Watch watch : watches_[failed]) {
      if (conflict == kNoClause && truths_[watch.blocker] <= 0) {
        const std::span<Lit> lits = clause_at(watch.clause);
        if (lits[0] == failed) std::swap(lits[0], lits[1]);
        watch.blocker = lits[0];
        const auto other = truths_[lits[0]] > 0
                               ? lits.end()
                               : std::find_if(lits.begin() + 2, lits.end(),
                                              [&](Lit lit) { return truths_[lit] >= 0; });
        work_ += 3;
        if (other != lits.end()) {
          std::swap(lits[1], *other);
          watches_[lits[1]].push_back(watch);
          continue;
        }
        if (truths_[lits[0]] < 0) conflict = watch.clause;
        if (truths_[lits[0]] == 0) assign(lits[0], watch.clause);
      }
      watches_[failed][kept++] = watch;
    }
    watches_[failed].resize(kept);
  }
  return conflict;
}

/// Resolves until one literal of the last level is left, and jumps back to where that is implied.
void Oracle::learn_from(Place conflict) {
  const auto boolean_of = [&](Lit lit) -> Boolean& { return booleans_[lit / 2]; };
  learnt_.assign(1, 0);
  auto last = trail_.end();
  int open = 0;
  for (std::span<const Lit> lits = clause_at(conflict);;
       lits = clause_at(boolean_of(*last).reason).subspan(1)) {
    for (const Lit lit : lits) {
      Boolean& boolean = boolean_of(lit);
      if (boolean.level == 0 || std::exchange(boolean.is_seen, true)) continue;
      boolean.activity += bump_;
      raise(lit / 2);
      boolean.level == level_starts_.size() ? void(++open) : learnt_.push_back(lit);
    }
    work_ += 4 * lits.size();
    while (!std::exchange(boolean_of(*--last).is_seen, false)) continue;
    if (--open == 0) break;
  }
  learnt_[0] = *last ^ 1;
  const auto end = std::partition(learnt_.begin() + 1, learnt_.end(), [&](Lit lit) {
    const Place reason = boolean_of(lit).reason;
    return reason == kNoClause || std::ranges::any_of(clause_at(reason), [&](Lit other) {
             return !boolean_of(other).is_seen && boolean_of(other).level > 0;
           });
  });
  for (const Lit lit : learnt_) boolean_of(lit).is_seen = false;
  learnt_.erase(end, learnt_.end());
  std::ranges::sort(learnt_, std::greater(),
                    [&](Lit lit) { return std::pair(boolean_of(lit).level, lit); });
  std::uint32_t glue = 1;
  for (std::size_t i = 1; i < learnt_.size(); ++i)
    glue += boolean_of(learnt_[i]).level != boolean_of(learnt_[i - 1]).level ? 1 : 0;
  backtrack(learnt_.size() > 1 ? boolean_of(learnt_[1]).level : 0);
  assign(learnt_[0], learnt_.size() > 1 ? add_clause(learnt_, glue) : kNoClause);
  ++conflicts_;
  if ((bump_ *= 1.0625) < 0x1p600) return;
  for (Boolean& boolean : booleans_) boolean.activity *= 0x1p-600;
  bump_ *= 0x1p-600;
}

void Oracle::backtrack(std::size_t level) {
  if (level >= level_starts_.size()) return;
  propagated_ = level_starts_[level];
  for (; trail_.size() > propagated_; trail_.pop_back()) {
    truths_[trail_.back()] = truths_[trail_.back() ^ 1] = 0;
    raise(trail_.back() / 2);
  }
  level_starts_.resize(level);
}

/// Keeps the given clauses, and the learnt ones of least glue that fit a limit.
void Oracle::forget() {
  constexpr double kMostKept = 1 << 19;
  const double root = std::sqrt(static_cast<double>(conflicts_));
  next_forgetting_ = conflicts_ + 2000 + static_cast<std::uint64_t>(std::min(10 * root, 2e4));
  backtrack(0);
  std::vector<std::pair<std::uint32_t, Place>> all;
  for (Place place = 0; place < clauses_.size(); place += 2 + clauses_[place])
    all.emplace_back(clauses_[place + 1], ~place);
  std::ranges::sort(all);
  const std::vector<Lit> old = std::exchange(clauses_, {});
  for (std::vector<Watch>& some : watches_) some.clear();
  for (double room = std::min(300 * root, kMostKept); const auto& [glue, newness] : all) {
    const std::span<const Lit> lits(&old[~newness + 2], old[~newness]);
    if (glue == 0 || (room -= static_cast<double>(lits.size())) > 0) add_clause(lits, glue);
  }
  work_ += old.size() + 8 * all.size();
}

std::optional<Oracle::Lit> Oracle::next_decision() {
  while (!heap_.empty()) {
    const std::uint32_t first = heap_[0];
    if (truths_[2 * std::size_t{first}] == 0) return 2 * first + (booleans_[first].phase ? 0 : 1);
    // The hole sinks to a leaf, and the last Boolean rises from there.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); hole = child, child = 2 * child + 1) {
      if (child + 1 < heap_.size() &&
          booleans_[heap_[child + 1]].activity > booleans_[heap_[child]].activity)
        ++child;
      booleans_[heap_[hole] = heap_[child]].place_in_heap = hole;
    }
    const std::uint32_t last = heap_[hole] = heap_.back();
    heap_.pop_back();
    if (hole < heap_.size()) {
      booleans_[last].place_in_heap = hole;
      raise(last);
    }
    booleans_[first].place_in_heap = kNoPlace;
    work_ += 8;
  }
  return {};
}

/// Puts a Boolean into the heap, or moves it up after its activity has grown.
void Oracle::raise(std::uint32_t boolean) {
  std::uint32_t& place = booleans_[boolean].place_in_heap;
  if (place == kNoPlace) {
    place = heap_.size();
    heap_.push_back(boolean);
  }
  for (; place > 0 && booleans_[heap_[(place - 1) / 2]].activity < booleans_[boolean].activity;
       place = (place - 1) / 2)
    booleans_[heap_[place] = heap_[(place - 1) / 2]].place_in_heap = place;
  heap_[place] = boolean;
}

}  // namespace census::detail::components
