#include <census/base/version.hpp>

namespace census {

std::string_view version() { return CENSUS_VERSION; }

}  // namespace census
