#pragma once

#include <census/search/tree.hpp>

namespace census::detail {

/// Spans by child numbers, for the same tree to read. Ancestors are written once, so a deep
/// frontier takes linear room.
Value spans_value(const std::vector<Span>& spans);
std::vector<Span> spans_from(const Value& value, const Tree& tree);

}  // namespace census::detail
