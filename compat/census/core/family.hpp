#include <census/problem/job.hpp>
