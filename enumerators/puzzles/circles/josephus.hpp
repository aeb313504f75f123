#pragma once

#include <enumerators/puzzles/circles/circle.hpp>

// The three methods share their options and nothing else, so that each checks the others.
namespace census::detail {

/// Each person is followed from the circle in which he leaves up to the circle of n.
Method josephus_recurrence();
bool plan_rows_by_recurrence(const Job& first, const RowRun& run, RowPlan& plan);

/// An iteration of ceilings gives the place of whoever leaves in a given turn.
Method josephus_formula();
bool plan_rows_by_formula(const Job& first, const RowRun& run, RowPlan& plan);
/// The whole order of leaving, by the formula for each turn.
Method josephus_turns();

/// People are removed one by one.
Method josephus_simulation();

/// The order of leaving, by whichever is quicker: the formula or simulation.
void list_leavers(const Params& params, const Runtime& runtime, Listing& listing);
void simulate_leavers(const Params& params, const Runtime& runtime, Listing& listing);

inline constexpr std::int64_t kPlacesPerBlock = 8192;

/// Throws ResourceError unless a value can hold this many places.
void require_room_for(double places, const Params& params, const Runtime& runtime);
/// Throws UsageError for an option that does not go with what the job asks.
void require_fitting_options(const Job& job);

}  // namespace census::detail
