#pragma once

#include <census/cli/invocation.hpp>
#include <census/core/error.hpp>
#include <census/io/output.hpp>

namespace census::detail {

std::string& program_name();
/// A line on standard error.
void tell(std::string_view message);

/// The runtime of one command, which SIGINT, SIGTERM and SIGUSR1 ask to stop.
class Session {
 public:
  explicit Session(const Invocation& call);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] const Runtime& runtime() const { return runtime_; }

  /// Opens the output and lets `produce` write it. A file is committed only if `produce` returns;
  /// after a stop, the partial file is left and named.
  void write(const std::function<void(Output&)>& produce) const;

 private:
  Runtime runtime_;
  std::string path_;
};

}  // namespace census::detail
