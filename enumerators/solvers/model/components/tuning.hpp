#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

// The constants that trade one cost of the method `components` against another. None changes a
// count. Work is in nodes' worth.
namespace census::detail::components::tuning {

inline double knob(const char* name, double usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::atof(text) : usual;
}

// The encoding and the elimination. If one of these changes, a saved cache starts again.

/// A variable, or the state of a constraint, may have so many values: two digits of 64.
inline constexpr std::int64_t kMostValues = 4096;
/// A longer constraint becomes a chain of states. Both this and a chain from 4 variables are tried.
inline constexpr std::size_t kLongestWhole = 8;
inline constexpr std::size_t kLongestWholeClause = 100;
inline constexpr std::size_t kLongestAllDifferent = 64;
inline constexpr double kMostTuples = 1 << 22;
inline constexpr double kMostAutomatonWork = 1e8;
/// A nogood is widened only within an automaton of so few transitions.
inline constexpr std::size_t kMostWidened = 400;
/// A sum with so many terms and states would join all its variables, so it grades the count.
inline constexpr std::size_t kGradedTerms = 24;
inline constexpr double kGradedStates = 8;
/// Of all the parts of a graded count together.
inline constexpr double kMostGradedBits = 0x1p33;
/// A variable is not eliminated if it has more pairs of clauses, or a longer resolvent.
inline constexpr std::size_t kMostResolutions = 400;
inline const auto kLongestResolvent = static_cast<std::size_t>(knob("LR", 8));
inline constexpr int kMostDefinitionSteps = 200;
/// A clause is tried against so many others for subsumption.
inline constexpr std::size_t kMostSubsumed = 200;

// The search.

/// The tree is improved in rounds of growing work. One beyond a long round must be at most this share
/// of the search.
inline const double kFirstRound = knob("FR", 1e6);
inline constexpr double kGrowthOfRounds = 3;
inline const double kLongRound = knob("LO", 1e7);
inline constexpr double kLongestRound = 3e8;
inline constexpr double kTreeShare = 1e-3;
inline constexpr double kWorthRestarting = 0.5;
/// Propagation and the cache leave about this power of a bag's values to be visited.
inline const double kPowerOfBag = knob("PB", 0.95);
inline constexpr double kWorkPerVisit = 10;
/// Below a bag of more bits, the clauses are followed to find components and to choose variables.
inline const double kWideBag = knob("WB", 30);
inline const double kWeightOfDepth = knob("WD", 0.1);
inline const double kHopelessBag = knob("HB", 45);
inline const float kLeastHitRate = knob("HR", 0.15);
inline constexpr std::uint64_t kAlwaysCached = 1 << 17;
inline const std::size_t kWorthOracle = knob("OR", 100);
inline constexpr double kWorthThreads = 2e5;
inline constexpr double kSavedBytes = 128 << 20;

// The choice of a method.

inline constexpr double kFirstLook = 3e5;
inline const double kFirstLookPerByte = knob("FB", 5);
inline constexpr double kWorkPerByte = 5;
inline constexpr double kMostError = 1000;
inline constexpr double kShareOfRival = 1.0 / 32;
inline constexpr double kMostTrialWork = 3e8;

}  // namespace census::detail::components::tuning
