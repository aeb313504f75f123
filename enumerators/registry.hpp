#pragma once

#include <census/core/family.hpp>

namespace census {

const Registry& built_in_families();

}  // namespace census
