#include <census/cli/run.hpp>

#include <census/base/error.hpp>
#include <census/cli/arguments.hpp>
#include <census/jobs/mpi/mpi_cluster.hpp>

#include <csignal>
#include <thread>

namespace census {

int run_with_mpi(const Registry& families, int argc, const char* const* argv) {
  detail::MpiCluster cluster;
  // Ranks that are not bound to cores of their own share the machine's.
  const unsigned threads = std::clamp(std::thread::hardware_concurrency() / cluster.neighbours(),
                                      1U, detail::granted_threads());
  if (cluster.leads()) return detail::run(families, argc, argv, &cluster, threads);

  // The leader decides when to stop, saves, and reports any bad usage.
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, SIG_IGN);
  Resources resources;
  try {
    resources = detail::parse_arguments(families, {argv + 1, argv + argc}).resources();
  } catch (const UsageError&) {
  }
  cluster.serve(families,
                Runtime({resources.threads.value_or(threads), resources.simd, resources.memory}));
  return 0;
}

}  // namespace census
