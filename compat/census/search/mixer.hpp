#include <census/search/digest_accumulator.hpp>
