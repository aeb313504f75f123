#pragma once

#include <census/claims/claim.hpp>
#include <census/claims/confirm.hpp>
#include <census/core/error.hpp>

namespace census::detail {

enum class Verdict { confirmed, erratum, refuted, conflict, incomplete };

std::string name_of(Verdict verdict);

struct Counterexample {
  Record indices;
  Params params;
  Value claimed;
  Value found;
  std::optional<Value> corrected;
  bool is_table = false;  ///< The values are lists of [key, count].
};

struct Finding {
  const Case* subject = nullptr;
  Verdict verdict = Verdict::confirmed;
  Coverage coverage;
  std::optional<Counterexample> counterexample;  ///< The first, if refuted or an erratum.
  std::string reason;                            ///< For a conflict, or if incomplete.
  std::uint64_t solutions_checked = 0;           ///< By the family's plain checker of the rules.
  std::string picture;                           ///< Of one solution, if any was seen.
};

/// The panel's methods give way to the claim's own. Throws only UsageError.
Finding verify(const Case& subject, Panel panel, const Runtime& runtime);

ExitCode exit_code(const std::vector<Finding>& findings);

}  // namespace census::detail
