#include <census/base/solution.hpp>
