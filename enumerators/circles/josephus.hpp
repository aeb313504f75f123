#pragma once

#include <census/enumerators/circles/circle.hpp>

namespace census::detail {

/// Each survivor is followed from the circle of `keep` up to the circle of n.
Method josephus_recurrence();
/// An iteration of ceilings gives the place of each of the last to leave.
Method josephus_formula();
/// People are removed one by one.
Method josephus_simulation();

/// The order of leaving, by whichever is quicker: counting laps back, or simulation.
void list_leavers(const Params& params, const Runtime& runtime, Listing& listing);
void simulate_leavers(const Params& params, const Runtime& runtime, Listing& listing);

/// The quantities `survivor` and `survivors`, from the last of all and the last `keep` in any
/// order.
Answer survivors_answer(const Params& params, const Integer& last, std::vector<Integer> kept);

/// The numbers that `list` writes, as one value.
Value collect(const Runtime& runtime, const std::function<void(Listing&)>& list);

}  // namespace census::detail
