#pragma once

#include <census/problem/job.hpp>

namespace census {

const Registry& built_in_families();

}  // namespace census
