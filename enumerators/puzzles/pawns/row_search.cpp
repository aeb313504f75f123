#include <enumerators/puzzles/pawns/row_search.hpp>

namespace census::detail::pawn {

bool RowSearch::suits(const Job& job) {
  constexpr int kMostSquares = 100;
  const Rules rules(job.params);
  if (job.goal != Question::Goal::evaluate || !job.digest || job.group || !rules.pawns ||
      rules.is_variant())
    return false;
  const int pawns = *rules.pawns;
  if (pawns == 0 || pawns % 2 == 1 || pawns > rules.squares() || rules.squares() > kMostSquares)
    return false;
  const int ranks = std::max(rules.rows, rules.cols);
  // With many files the table has room only for short lists, and patterns win sooner.
  const std::uint64_t few_spreads = std::min(rules.rows, rules.cols) <= 8 ? 511 : 127;
  return Count::choose(ranks, std::min(pawns / 2, ranks)).at_most(few_spreads);
}

/// One rest of each shape, with fewer ranks first.
void RowSearch::for_shapes(auto&& visit) const {
  for (int ranks = 0; ranks <= ranks_; ++ranks) {
    for (int pawns = 0; pawns <= pawns_; pawns += 2) {
      for (int odd = 0; odd <= files_; odd += 2) visit(Rest{ranks, pawns, below(odd)});
    }
  }
}

RowSearch::RowSearch(const Rules& rules)
    : ranks_(std::max(rules.rows, rules.cols)),
      files_(std::min(rules.rows, rules.cols)),
      pawns_(rules.pawns.value_or(0)),
      keys_(ranks_ << files_) {
  for (int size = 0; size <= files_; size += 2) {
    for_subsets(below(files_), [&](Bits files) {
      if (size_of(files) == size) even_sets_.push_back(files);
    });
  }
  for (int rank = 0; rank < ranks_; ++rank) {
    for (const Bits files : even_sets_) {
      for (const int file : members(files))
        keys_[rank << files_ | files] +=
            key(rules.cols > rules.rows ? Pair{file, rank} : Pair{rank, file});
    }
  }
  count_ways();
  tabulate(longest_list());
}

void RowSearch::count_ways() {
  ways_.resize(shape({ranks_ + 1}));
  ways_[shape({})] = 1;
  for_shapes([&](const Rest& rest) {
    for_next_ranks(rest,
                   [&](const Rest& next, std::uint64_t) { ways_[shape(rest)] += ways(next); });
  });
}

/// The ranks before must hold the other pawns, and leave the same files odd.
bool RowSearch::is_reached(const Rest& rest) const {
  return ways({ranks_ - rest.ranks, pawns_ - rest.pawns, rest.odd}) > 0;
}

/// The table must stay near the cache, and making it must take a small part of the time.
double RowSearch::longest_list() const {
  constexpr double kMostEndings = 1 << 19;
  const double room = std::min(kMostEndings, ways(root().rest) / 16);
  const auto endings_up_to = [&](double longest) {
    double total = 0;
    for_shapes([&](const Rest& rest) {
      if (ways(rest) <= longest && is_reached(rest))
        total +=
            ways(rest) * static_cast<double>(Count::choose(files_, size_of(rest.odd)).low_word());
    });
    return total;
  };
  double longest = 1;
  while (longest < room && endings_up_to(2 * longest) <= room) longest *= 2;
  return longest;
}

/// The lists are made in the order of their places. Each is made from earlier and shorter ones.
void RowSearch::tabulate(double longest) {
  starts_ = {0};
  for (Rest rest; rest.ranks <= ranks_; ++rest.ranks) {
    for (rest.pawns = 0; rest.pawns <= pawns_; rest.pawns += 2) {
      for (rest.odd = 0; rest.odd <= below(files_); ++rest.odd) {
        if (size_of(rest.odd) % 2 == 1) continue;
        if (0 < ways(rest) && ways(rest) <= longest && is_reached(rest)) add_endings(rest);
        starts_.push_back(endings_.size());
      }
    }
  }
}

void RowSearch::add_endings(const Rest& rest) {
  std::size_t end = endings_.size();
  endings_.resize(end + static_cast<std::size_t>(ways(rest)));  // With no ranks, one sum of 0.
  for_next_ranks(rest, [&](const Rest& next, std::uint64_t keys) {
    for (const std::uint64_t ending : endings(next)) endings_[end++] = keys + ending;
  });
}

}  // namespace census::detail::pawn
