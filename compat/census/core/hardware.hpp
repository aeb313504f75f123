#include <census/platform/hardware.hpp>
