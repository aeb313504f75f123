#include <census/layers/partition.hpp>
