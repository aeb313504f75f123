#include <census/base/count.hpp>
