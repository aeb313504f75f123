#include <census/problem/tally.hpp>
