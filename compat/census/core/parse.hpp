#include <census/text/parse.hpp>
