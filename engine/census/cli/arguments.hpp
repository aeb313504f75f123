#pragma once

#include <census/cli/invocation.hpp>

namespace census::detail {

/// Sorts the words after the program's name. Throws UsageError.
Invocation parse_arguments(const Registry& families, const std::vector<std::string>& words);

}  // namespace census::detail
