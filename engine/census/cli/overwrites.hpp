#pragma once

#include <census/cli/invocation.hpp>

namespace census::detail {

/// Throws UsageError if `--output` or `--report` would replace this file.
void protect(const Invocation& call, const std::string& path);

/// The same for every file that the command line names, and for those two with each other.
void protect_named_files(const Invocation& call);

}  // namespace census::detail
