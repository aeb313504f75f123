#pragma once

#include <census/cli/session.hpp>
#include <census/text/json.hpp>

namespace census::detail {

/// Runs the job and writes its answer: as JSON if asked, or else as `to_text` renders it.
/// A stopped run or a shard shows its subtotal in JSON alone, and never under a quantity's name.
void report(const Invocation& call, Session& session, const Job& job,
            std::string (*to_text)(const Job&, const Answer&));

/// What every JSON result starts with.
Json job_json(const Job& job);
std::string answer_json(const Job& job, const Answer& answer, const Runtime& runtime);

/// The job's quantity, the digest if there is one, and then a line for each `--by` key.
std::string quantity_text(const Job& job, const Answer& answer);

}  // namespace census::detail
