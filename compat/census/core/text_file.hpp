#include <census/text/text_file.hpp>
