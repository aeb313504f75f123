#include <census/platform/machine.hpp>
