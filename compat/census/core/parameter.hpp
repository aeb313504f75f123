#include <census/problem/parameter.hpp>
