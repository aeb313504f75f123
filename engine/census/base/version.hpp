#pragma once

#include <string_view>

namespace census {

std::string_view version();

}  // namespace census
