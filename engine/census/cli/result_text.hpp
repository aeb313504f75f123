#pragma once

#include <census/api/count.hpp>
#include <census/cli/invocation.hpp>

namespace census::detail {

/// As it is printed without `--json`.
std::string result_text(const api::Result& result);

/// Runs `compute` on the command's request, and writes the result. A stopped run or a shard shows
/// its subtotal in JSON alone.
ExitCode print_result(const Invocation& call,
                      const std::function<api::Result(const api::Request&)>& compute);

/// The job's quantity, the digest if there is one, and then a line for each `--by` key.
std::string quantity_text(const Job& job, const Answer& answer);

}  // namespace census::detail
