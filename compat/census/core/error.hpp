#include <census/base/error.hpp>
