#include <census/cli/run.hpp>

#include <census/cli/arguments.hpp>
#include <census/cli/session.hpp>
#include <census/cli/verb.hpp>

#include <csignal>
#include <cstdio>
#include <filesystem>

namespace census {
namespace {

ExitCode fail(ExitCode code, std::string_view message) {
  detail::tell(message);
  return code;
}

ExitCode dispatch(const Registry& families, const std::vector<std::string>& words) {
  const detail::Invocation call = detail::parse_arguments(families, words);
  if (call.help.empty()) return call.verb->run(call);
  detail::Output("", Runtime({.threads = 1})).write(call.help);
  return ExitCode::done;
}

ExitCode run_words(const Registry& families, const std::vector<std::string>& words) {
  try {
    return dispatch(families, words);
  } catch (const detail::ReaderClosed&) {
    return ExitCode::done;
  } catch (const Stopped& stop) {
    return fail(stop.code(), fmt::format("stopped: {}", stop.what()));
  } catch (const Error& error) {
    return fail(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::resources, "out of memory");
  } catch (const std::exception& error) {
    return fail(ExitCode::resources, fmt::format("failed: {}", error.what()));
  }
}

}  // namespace

int run(const Registry& families, int argc, const char* const* argv) {
  // A closed pipe and an oversized file become errors that `write` returns.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (argc > 0) detail::program_name() = std::filesystem::path(argv[0]).filename();
  return static_cast<int>(run_words(families, {argv + std::min(argc, 1), argv + argc}));
}

}  // namespace census
