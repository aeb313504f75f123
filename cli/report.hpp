#pragma once

#include <census/cli/session.hpp>

namespace census::detail {

/// Writes the answer that `compute` gives: as JSON if asked, or else as `to_text` renders it.
/// A stopped run shows its subtotal in JSON alone, and never under a quantity's name.
void report(const Invocation& call, const Session& session, const Job& job,
            const std::function<Answer()>& compute,
            const std::function<std::string(const Answer&)>& to_text);

/// The job's quantity, the digest if there is one, and then a line for each `--by` key.
std::string quantity_text(const Job& job, const Answer& answer);

}  // namespace census::detail
