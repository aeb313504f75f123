#include <census/base/random.hpp>
