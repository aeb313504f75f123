#pragma once

#include <string>
#include <string_view>

namespace census::detail {

std::string& program_name();
/// Writes a line on standard error, after the program's name.
void tell(std::string_view message);

}  // namespace census::detail
