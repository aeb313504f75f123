#include <census/text/line_buffer.hpp>
