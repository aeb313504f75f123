#pragma once

#include <census/claims/verify.hpp>

namespace census::detail {

/// The lines of a readable table. `id_width` is that of the longest id.
std::string heading_text(std::size_t id_width);
std::string finding_text(const Finding& finding, std::size_t id_width);
/// `12 claims: 11 confirmed, 1 erratum`.
std::string summary_text(const std::vector<Finding>& findings);

/// The counterexample or the reason, and what was left unchecked.
std::vector<std::string> remarks(const Finding& finding);
/// The methods and where they ran, and the solutions that were checked.
std::string evidence_text(const Finding& finding);

std::string report_json(const std::vector<Finding>& findings);
std::string report_html(const std::vector<Finding>& findings);

}  // namespace census::detail
