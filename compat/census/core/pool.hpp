#include <census/runtime/thread_pool.hpp>
