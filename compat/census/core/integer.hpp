#include <census/base/integer.hpp>
