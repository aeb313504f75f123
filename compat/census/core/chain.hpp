#include <census/runtime/critical_path.hpp>
