#pragma once

#include <census/problem/job.hpp>

namespace census::detail {

/// The parameters of a progression. One that falls is one that rises with each number of pips taken
/// from `max`, so the methods work on those that rise.
struct ProgressionRules {
  explicit ProgressionRules(const Params& params)
      : max(params.number("max")),
        length(params.number("length")),
        rise(params.optional_number("difference")),
        falls(params.has("falling") ? params.flag("falling") : rise.value_or(0) < 0) {
    if (rise) rise = std::abs(*rise);
  }

  [[nodiscard]] std::int64_t pips(std::int64_t rising) const {
    return falls ? max - rising : rising;
  }
  [[nodiscard]] std::int64_t difference(std::int64_t rising) const {
    return falls ? -rising : rising;
  }

  int max;
  int length;
  std::optional<int> rise;  ///< The size of the difference, if one is given.
  bool falls;
};

/// Searches ranges of the first two pips and the difference.
Method progression_search();
/// Gives the tiles that open some chain, and those that are in none.
Method progression_tiles();

/// Follow the rules from one tile to the next. The search is the first version of `search`.
Method stepwise_progression_search();
Method stepwise_progression_dp();

/// Refuses a count that is split into more differences than the memory holds.
void require_room_for_parts(const Job& job, const Runtime& runtime);

}  // namespace census::detail
