#include <census/runtime/context.hpp>
