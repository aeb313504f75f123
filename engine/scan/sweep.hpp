#pragma once

#include <census/core/family.hpp>

namespace census::detail {

/// Writes one row for each of `indices`, with the values that `cursor` gives.
void write_sweep(const Sweep::Cursor& cursor, Progression indices, const RowStyle& style,
                 const Runtime& runtime, const std::function<void(const Text&)>& write);

}  // namespace census::detail
