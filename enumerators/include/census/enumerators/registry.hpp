#pragma once

#include <census/problem/family.hpp>

namespace census {

const Registry& built_in_families();

}  // namespace census
