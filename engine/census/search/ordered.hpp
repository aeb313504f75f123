#pragma once

#include <census/problem/listing.hpp>
#include <census/search/tree.hpp>

namespace census::detail {

/// Lists a tree's solutions in depth-first order, on all threads and in bounded memory.
/// `slice_nodes` caps each walk, to force splits where the clock would not.
void list_in_order(const Tree& tree, const Runtime& runtime, Listing& listing,
                   std::uint64_t slice_nodes = Slice().nodes);

}  // namespace census::detail
