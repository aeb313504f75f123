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

ExitCode dispatch(const detail::Invocation& call) {
  if (call.help.empty()) return call.verb->run(call);
  detail::Output("", CancellationToken()).write(call.help);
  return ExitCode::done;
}

ExitCode status_of(const std::function<ExitCode()>& work) {
  try {
    return work();
  } catch (const detail::ReaderClosed&) {
    return ExitCode::done;
  } catch (const Stopped& stop) {
    return fail(stop.code(), fmt::format("stopped: {}", stop.what()));
  } catch (const Error& error) {
    return fail(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return fail(ExitCode::resources, detail::out_of_memory_text());
  } catch (const std::exception& error) {
    return fail(ExitCode::resources, fmt::format("failed: {}", error.what()));
  }
}

}  // namespace

int run(const Registry& families, int argc, const char* const* argv) {
  return detail::run(families, argc, argv, nullptr, {});
}

int detail::run_program(int argc, const char* const* argv, const std::function<ExitCode()>& work) {
  // A closed pipe and an oversized file become errors that `write` returns.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  exit_cleanly_on_exhaustion();
  if (argc > 0) detail::program_name() = std::filesystem::path(argv[0]).filename();
  return static_cast<int>(status_of(work));
}

int detail::run(const Registry& families, int argc, const char* const* argv, Cluster* cluster,
                Sharing sharing) {
  return run_program(argc, argv, [&] {
    Invocation call = parse_arguments(families, {argv + std::min(argc, 1), argv + argc});
    call.cluster = cluster;
    call.sharing = sharing;
    return dispatch(call);
  });
}

}  // namespace census
