#include <census/cli/session.hpp>

#include <atomic>
#include <csignal>
#include <cstdio>

namespace census::detail {
namespace {

std::atomic<const Runtime*> running = nullptr;

void on_signal(int) {
  if (const Runtime* runtime = running.load()) runtime->request_stop();
}

}  // namespace

std::string& program_name() {
  static std::string name = "census";
  return name;
}

void tell(std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program_name(), message).c_str(), stderr);
}

Session::Session(const Invocation& call) : runtime_(call.resources()), path_(call.text("output")) {
  running = &runtime_;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, on_signal);
}

Session::~Session() { running = nullptr; }

void Session::write(const std::function<void(Output&)>& produce) const {
  Output output(path_, runtime_);
  try {
    produce(output);
  } catch (const Stopped& stop) {
    const std::string partial = output.keep_partial();
    if (partial.empty()) throw;
    throw Stopped(fmt::format("{}; the output so far is in {}", stop.what(), partial));
  }
  output.commit();
}

}  // namespace census::detail
