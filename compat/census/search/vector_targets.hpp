#include <census/platform/vector_targets.hpp>
