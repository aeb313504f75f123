#include <enumerators/solvers/model/components/nogoods.hpp>

#include <enumerators/solvers/model/components/tuning.hpp>

namespace census::detail::components {

using csp::Int;
using csp::TransitionTable;

namespace {

bool has(const Numbers& set, Int number) { return (set[number / 64] >> number % 64 & 1) != 0; }
void toggle(Numbers& set, Int number) { set[number / 64] ^= only(static_cast<int>(number % 64)); }

/// Calls `visit(number, next)` for the moves of a state.
void for_moves(const TransitionTable& table, std::size_t state, const auto& visit) {
  const auto [first, end, offset] = table.rows[state];
  for (std::uint32_t number = first; number < end; ++number) {
    const std::uint32_t next = table.next[offset + number - first];
    if (next != TransitionTable::kDead) visit(number, next);
  }
}

/// Each path on which the automaton dies is a nogood.
class PathFinder {
 public:
  PathFinder(std::span<const TransitionTable> automaton, std::span<const Int> sizes, Pacer& pacer)
      : automaton_(automaton), sizes_(sizes), pacer_(pacer) {
    for (const Int size : sizes) path_.push_back(all_below(size));
  }

  /// False once there are more than `most`.
  bool explore(std::size_t level, std::uint32_t state, std::size_t most) {
    const Numbers all = all_below(sizes_[level]);
    std::map<std::uint32_t, Numbers> by_next;
    Numbers& dead = path_[level] = all;
    for_moves(automaton_[level], state, [&](Int number, std::uint32_t next) {
      toggle(dead, number);
      if (level + 1 < sizes_.size())
        toggle(by_next.try_emplace(next, all.size()).first->second, number);
      pacer_.step();
    });
    pacer_.step(16 + (4 + all.size() / 4) * sizes_.size());
    if (dead != Numbers(all.size())) found.push_back(path_);
    for (auto& [next, numbers] : by_next) {
      path_[level] = std::move(numbers);
      if (!explore(level + 1, next, most)) return false;
    }
    path_[level] = all;
    return found.size() <= most;
  }

  std::vector<Nogood> found;

 private:
  std::span<const TransitionTable> automaton_;
  std::span<const Int> sizes_;
  Pacer& pacer_;
  Nogood path_;
};

/// Makes each set as large as it can be, so that the nogood propagates more and joins less.
void widen(Nogood& nogood, std::span<const TransitionTable> automaton, std::span<const Int> sizes) {
  std::vector<std::vector<bool>> can_accept(automaton.size() + 1, {true});
  for (std::size_t level = automaton.size(); level-- > 0;) {
    can_accept[level].assign(automaton[level].rows.size(), false);
    for (std::size_t state = 0; state < can_accept[level].size(); ++state) {
      for_moves(automaton[level], state, [&](Int number, std::uint32_t next) {
        if (has(nogood[level], number) && can_accept[level + 1][next])
          can_accept[level][state] = true;
      });
    }
  }
  std::vector<bool> is_reached{true};
  for (std::size_t level = 0; level < automaton.size(); ++level) {
    const auto for_reached_moves = [&, from = is_reached](const auto& visit) {
      for (std::size_t state = 0; state < from.size(); ++state) {
        if (from[state]) for_moves(automaton[level], state, visit);
      }
    };
    Numbers& set = nogood[level] = all_below(sizes[level]);
    for_reached_moves([&](Int number, std::uint32_t next) {
      if (can_accept[level + 1][next] && has(set, number)) toggle(set, number);
    });
    is_reached.assign(can_accept[level + 1].size(), false);
    for_reached_moves([&](Int number, std::uint32_t next) {
      if (has(set, number)) is_reached[next] = true;
    });
  }
}

}  // namespace

Numbers all_below(Int size) {
  Numbers set((size + 63) / 64, ~Bits{0});
  set.back() = below(static_cast<int>((size - 1) % 64 + 1));
  return set;
}

Numbers just(Int number, Int size) {
  Numbers set((size + 63) / 64);
  toggle(set, number);
  return set;
}

std::optional<std::vector<Nogood>> nogoods_of(std::span<const TransitionTable> automaton,
                                              std::span<const Int> sizes, std::size_t most,
                                              Pacer& pacer) {
  PathFinder finder(automaton, sizes, pacer);
  if (!finder.explore(0, 0, most)) return {};
  std::vector<Nogood>& all = finder.found;
  std::size_t moves = 0;
  for (const TransitionTable& table : automaton) moves += table.next.size();
  if (moves > tuning::kMostWidened) return std::move(all);
  for (Nogood& nogood : all) {
    pacer.step(moves + 16 * sizes.size());
    widen(nogood, automaton, sizes);
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return std::move(all);
}

}  // namespace census::detail::components
