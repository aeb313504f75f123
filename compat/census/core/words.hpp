#include <census/text/words.hpp>
