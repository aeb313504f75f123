#include <census/jobs/mpi/layer_follower.hpp>

#include <census/jobs/job_codec.hpp>
#include <census/jobs/mpi/mpi_communicator.hpp>
#include <census/jobs/runner.hpp>
#include <census/layers/team.hpp>
#include <census/search/cluster.hpp>

namespace census::detail {
namespace {

class Follower final : public Cluster {
 public:
  Round walk(const Job&, const Tree&, const std::vector<Task>&, const Runtime&, Clock::time_point,
             Hosts&) override {
    throw ResourceError("its method searches a tree first");
  }
  std::unique_ptr<Communicator> communicator(const Job&) override {
    has_joined = true;
    return std::make_unique<MpiCommunicator>();
  }

  bool has_joined = false;
};

}  // namespace

void share_layers(const Value& definition, bool keeps_first_orders, const Registry& families,
                  const Runtime& runtime) {
  Follower follower;
  std::string reason = "its method did not come to the same search";
  try {
    Job job = job_from(definition, families, runtime);
    job.keeps_first_orders = keeps_first_orders;
    Runner{.cluster = &follower}(job, runtime);
  } catch (const Team::Dismissed&) {
  } catch (const std::exception& failure) {
    reason = failure.what();
  }
  if (follower.has_joined) return;
  MpiCommunicator communicator;
  Team(communicator).resign(ExitCode::resources, reason);
}

}  // namespace census::detail
