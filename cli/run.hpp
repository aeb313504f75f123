#pragma once

#include <census/core/family.hpp>

namespace census {

/// The whole command line over these families. Returns the exit status.
int run(const Registry& families, int argc, const char* const* argv);

}  // namespace census
