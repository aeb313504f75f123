#pragma once

#include <enumerators/solvers/cover/instance.hpp>

namespace census::detail {

/// The order in which `dp` settles the primary items. It tries several heuristics for a narrow
/// frontier and keeps the best, or the file's own order if that is nearly as good. The choice
/// depends on the instance alone.
std::vector<std::uint32_t> narrow_order(const CoverInstance& instance, const Runtime& runtime);

}  // namespace census::detail
