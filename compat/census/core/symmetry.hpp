#include <census/problem/symmetry.hpp>
