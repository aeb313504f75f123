#pragma once

#include <cstdint>

// The constants that the exact-cover solver is tuned by. None of them changes a count.
namespace census::detail::cover_tuning {

// Which search runs. This decides the tree, so checkpoints rely on it.

/// For bit sets. Finding the clashes takes time for each two uses of an item.
inline constexpr std::size_t kMostBitsetEntries = 100'000;

// For `auto`, in nanoseconds.

inline constexpr double kTimePerBatchedNode = 12;
inline constexpr double kTimePerPlainNode = 60;
inline constexpr double kTimePerSparseNode = 250;

// Batches, which change only the time.

/// A batch pays for each entry, while the plain search pays for an option of any length alike.
inline constexpr std::size_t kMostMeanEntries = 32;
/// A tree is wanted if it is large enough to keep the batches full, and takes only milliseconds.
inline constexpr std::uint64_t kMostNodesWanted = 1 << 18;
inline constexpr std::uint64_t kMostNodesTimesEntries = 1 << 30;
/// A tree cannot be shared, so many threads want smaller ones.
inline constexpr unsigned kFinestDivision = 32;
/// A tree is given up once it has this many times the nodes wanted, whatever its estimate was.
inline constexpr std::uint64_t kMostOverrun = 4;
/// A smaller tree is counted sooner than it is estimated.
inline constexpr std::uint64_t kNodesBeforeEstimate = 4096;
/// The nodes that the stack has room for. It is not a power of two, so that a node's words fall in
/// different sets of the cache.
inline constexpr std::size_t kStackRoom = (1 << 15) + 72;

// The order and the layers of `dp`. Saved layers rely on these.

/// The states that cost as much as a search for a better order, for each two items of an option.
inline constexpr double kOrderingCostPerPair = 4;
/// With more such pairs, the graph of the items would take too long to make.
inline constexpr double kMostPairs = 2e8;
/// The bits of a frontier that one table of fitting options covers. It then takes 512 bytes.
inline constexpr unsigned kChunkBits = 6;
/// More tables would not stay in the cache, so later steps test their options one by one.
inline constexpr std::size_t kMostTableBytes = 8 << 20;

}  // namespace census::detail::cover_tuning
