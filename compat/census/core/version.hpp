#include <census/base/version.hpp>
