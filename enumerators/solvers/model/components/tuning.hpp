#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// The constants that trade one cost of the method `components` against another. None changes a
// count. Work is in nodes' worth. If a change gives a job another formula or another tree, its
// saved cache is of no more use.
namespace census::detail::components::tuning {

// The encoding and the elimination.

/// A variable, or the state of a constraint, may have so many values: two digits of 64.
inline constexpr std::int64_t kMostValues = 4096;
/// A longer constraint always becomes a chain of states.
inline constexpr std::size_t kLongestWhole = 8;
inline constexpr std::size_t kLongestWholeClause = 100;
/// Each pair of its variables has a clause for each value.
inline constexpr std::size_t kLongestAllDifferent = 64;
/// Of one constraint. More would take seconds and gigabytes.
inline constexpr double kMostTuples = 1 << 22;
inline constexpr double kMostAutomatonWork = 1e8;
/// A nogood is widened only within an automaton of so few transitions.
inline constexpr std::size_t kMostWidened = 400;
/// A sum with so many terms and states would join all its variables, so it grades the count.
inline constexpr std::size_t kGradedTerms = 24;
inline constexpr double kGradedStates = 8;
/// Of all the parts of a graded count together.
inline constexpr double kMostGradedBits = 0x1p33;
/// These keep the elimination linear: the pairs of a variable's clauses, the length of a resolvent,
/// the steps to show that a variable is defined, and the clauses that one may subsume.
inline constexpr std::size_t kMostResolutions = 400;
inline constexpr std::size_t kLongestResolvent = 8;
inline constexpr int kMostDefinitionSteps = 200;
inline constexpr std::size_t kMostSubsumed = 200;

// The tree.

/// It is improved in rounds of growing work. One beyond a long round must be at most this share of
/// the search.
inline constexpr double kFirstRound = 1e6;
inline constexpr double kGrowthOfRounds = 3;
inline constexpr double kLongRound = 1e7;
inline constexpr double kLongestRound = 3e8;
inline constexpr double kTreeShare = 1e-3;
/// In bits of a tree's cost: the gain for which the search starts again, and the cost at which it
/// hardly goes by the tree.
inline constexpr double kWorthRestarting = 0.5;
inline constexpr double kHopelessTree = 45;
/// Propagation and the cache leave about this power of the bags' values to be visited.
inline constexpr double kPowerOfBag = 0.95;
inline constexpr double kWorkPerVisit = 40;

// The search.

/// Following the clauses takes ten times as long as following the tree, so it is kept for the
/// subtrees that have a bag of more bits.
inline constexpr double kWideBag = 30;
/// The score of a variable there has these for its clauses, by how many of their literals are open.
inline constexpr std::array<float, 6> kWeightOfClause{0, 0, 1, 0x1p-2, 0x1p-4, 0x1p-6};
inline constexpr float kWeightOfBalance = 8;
inline constexpr double kWeightOfDepth = 10;
/// A component with fewer variables is refuted sooner by its own search.
inline constexpr std::size_t kWorthOracle = 100;
/// Below this rate a subtree's counts are not cached, unless they take this much of a residue's
/// work.
inline constexpr float kLeastHitRate = 0.15;
inline constexpr std::uint64_t kAlwaysCached = 1 << 17;
/// A shorter search gets neither threads nor a file.
inline constexpr double kWorthThreads = 2e5;
/// They are written in a fraction of a second.
inline constexpr double kSavedBytes = 128 << 20;

// The choice of a method.

/// The work of a glance, beside so much for each byte of the network, and its limit.
inline constexpr double kGlance = 3e5;
inline constexpr double kGlancePerByte = 5;
inline constexpr double kLongestGlance = 2e7;
inline constexpr double kMostWorkToSolve = 3e8;
/// The first branches are often the easy ones.
inline constexpr double kCaution = 8;
/// A plan takes at most this share of the rival's time.
inline constexpr double kShareOfRival = 1.0 / 32;
/// Of encoding a network.
inline constexpr double kWorkPerByte = 5;
/// An optimum is not tried for if its estimate is so many times the work that is allowed.
inline constexpr double kMostErrorForOptimum = 1000;

}  // namespace census::detail::components::tuning
