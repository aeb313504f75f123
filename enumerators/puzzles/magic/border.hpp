#pragma once

#include <census/problem/method.hpp>

namespace census::detail {

/// Counts the magic borders as the constant term of a generating function.
Method borders_by_roots_of_unity();

}  // namespace census::detail
