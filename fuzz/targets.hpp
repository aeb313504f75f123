#pragma once

#include <string>
#include <vector>

namespace census::fuzz {

/// One for each folder of the corpus.
std::vector<std::string> targets();

/// Hands the text to a parser, and does a little work with what it gives. False if the text is
/// refused as users should see it refused; any other failure is a fault.
bool accepts(const std::string& target, const std::string& text);

}  // namespace census::fuzz
