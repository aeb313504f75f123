#pragma once

#include <census/problem/job.hpp>

namespace census::detail {

/// Everyone must get from the near bank to the far one. Each traveller is a letter, and a group is
/// its letters in the order of `travellers`. A move is written `Aab:far`.
struct River {
  static constexpr int kMostTravellers = 20;
  using Rule = std::function<bool(std::string_view group)>;

  enum class Island {
    none,
    stop,    ///< Every trip starts or ends there.
    pass,    ///< A trip may also go from bank to bank,
    strict,  ///< or may do so only if the boat and the island are safe as one group.
  };

  std::string travellers;
  Rule can_sail;
  /// For the boat, the place left, and the place reached once all have landed.
  Rule is_safe = [](std::string_view) { return true; };
  Island island = Island::none;
  Rule may_land_on_island = [](std::string_view) { return true; };
};

/// Completes a family with the search and the solution checker of a river.
Family river_family(Family family, River (*river)(const Params&));

/// The group in the boat, from a move's code.
std::uint32_t load_of(std::int64_t code);

}  // namespace census::detail
