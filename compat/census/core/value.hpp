#include <census/base/value.hpp>
