#include <census/problem/family.hpp>
