#pragma once

#include <census/base/cancellation.hpp>

#include <csignal>
#include <map>

namespace census::detail {

/// While it exists, SIGINT, SIGTERM and SIGUSR1 cancel its token. There is one at a time.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  [[nodiscard]] const CancellationToken& token() const { return token_; }

 private:
  CancellationToken token_;
  std::map<int, struct sigaction> old_actions_;
};

}  // namespace census::detail
