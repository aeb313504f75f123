#include <census/runtime/runtime.hpp>
