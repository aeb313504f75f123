#pragma once

#include <census/cli/invocation.hpp>
#include <census/cli/messages.hpp>
#include <census/io/json.hpp>

namespace census::detail {

/// Calls `use(path)` for each path of the command. A bad file is reported, also in `files`, and the
/// others are still used. It returns the status of the last that was bad, and throws if all were.
ExitCode for_each_file(const Invocation& call, Json& files, const auto& use) {
  ExitCode code = ExitCode::done;
  std::size_t failures = 0;
  for (const std::string& path : call.paths) {
    try {
      use(path);
    } catch (const Error& error) {
      if (error.code() == ExitCode::stopped || ++failures == call.paths.size()) throw;
      tell(error.what());
      files.push(Json::object().set("path", path).set("error", error.what()));
      code = error.code();
    }
  }
  return code;
}

}  // namespace census::detail
