#include <census/layers/breadth_first.hpp>
