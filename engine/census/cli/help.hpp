#pragma once

#include <census/cli/verb.hpp>

namespace census::detail {

std::string general_help(const Registry& families);
/// With the options of `family`, if that is not null.
std::string verb_help(const Verb& verb, const Registry& families, const Family* family);
struct HelpEntry {
  std::string term;
  std::string meaning;
};

/// A family's options, verbs, methods and quantities.
std::vector<HelpEntry> family_entries(const Family& family);
std::string family_help(const Family& family);

}  // namespace census::detail
