#include <census/search/idle_workers.hpp>
