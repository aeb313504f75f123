#pragma once

#include <string>
#include <string_view>

namespace census::detail {

/// Text that stays text in an element or a quoted attribute.
std::string escape_html(std::string_view text);

/// A page that needs no other file. `title` is text and `body` is HTML.
std::string html_page(std::string_view title, std::string_view body);

}  // namespace census::detail
