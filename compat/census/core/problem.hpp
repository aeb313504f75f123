#include <census/problem/problem.hpp>
