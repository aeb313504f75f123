#include <census/problem/listing.hpp>
