#include <census/search/walk_budget.hpp>
