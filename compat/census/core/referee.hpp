#include <census/problem/solution_checker.hpp>
