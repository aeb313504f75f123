#include <census/jobs/mpi/mpi_cluster.hpp>

#include <census/base/error.hpp>
#include <census/io/stream_hash.hpp>
#include <census/jobs/job_codec.hpp>
#include <census/jobs/mpi/layer_follower.hpp>
#include <census/jobs/mpi/mpi_communicator.hpp>
#include <census/platform/hardware.hpp>
#include <census/search/decisions.hpp>
#include <census/search/search.hpp>
#include <census/search/span_codec.hpp>

#include <fcntl.h>
#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <deque>
#include <future>
#include <thread>

namespace census::detail {
namespace {

constexpr auto kLongSlice = std::chrono::milliseconds(250);
constexpr auto kShortSlice =
    std::chrono::milliseconds(10);                     // While there is too little to go round.
constexpr auto kNap = std::chrono::microseconds(300);  // MPI's own waits would spin on a core.

constexpr const char* kShareLayers = "layers";

void send(int rank, const Value& message) {
  const std::string text = encode(message);
  MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, rank, 0, MPI_COMM_WORLD);
}

std::optional<std::pair<int, Value>> try_receive() {
  int arrived = 0;
  MPI_Status status;
  // A probe may only set a message moving, and the next one find it.
  for (int i = 0; i < 2 && arrived == 0; ++i)
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
  if (arrived == 0) return {};
  int size = 0;
  MPI_Get_count(&status, MPI_CHAR, &size);
  std::string text(size, '\0');
  MPI_Recv(text.data(), size, MPI_CHAR, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return std::pair{status.MPI_SOURCE, decode(text)};
}

std::pair<int, Value> receive() {
  while (true) {
    if (std::optional<std::pair<int, Value>> message = try_receive()) return std::move(*message);
    std::this_thread::sleep_for(kNap);
  }
}

[[noreturn]] void abort_all(ExitCode code, const std::string& message) {
  std::fputs(fmt::format("{}: {}\n", program_invocation_short_name, message).c_str(), stderr);
  MPI_Abort(MPI_COMM_WORLD, static_cast<int>(code));
  std::_Exit(static_cast<int>(code));
}

std::string hash_of_program() {
  StreamHash hash;
  if (const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC); file >= 0) {
    hash.add_file(file, ~std::uint64_t{0}, CancellationToken());
    close(file);
  }
  return digest_text(hash.value());
}

/// The ranks of one machine compare the processors that they may run on.
Sharing sharing_within(MPI_Comm machine) {
  int ranks = 1;
  MPI_Comm_size(machine, &ranks);
  std::vector<cpu_set_t> masks(ranks);
  cpu_set_t mine{};
  sched_getaffinity(0, sizeof mine, &mine);
  MPI_Allgather(&mine, sizeof mine, MPI_BYTE, masks.data(), sizeof mine, MPI_BYTE, machine);
  unsigned on_same_cores = 0;
  for (cpu_set_t& mask : masks) {
    CPU_AND(&mask, &mask, &mine);
    on_same_cores += CPU_COUNT(&mask) > 0 ? 1 : 0;
  }
  return {static_cast<unsigned>(ranks), std::max(on_same_cores, 1U)};
}

Value tasks_value(const std::vector<Task>& tasks) {
  Value::List units;
  std::vector<Span> spans;
  for (const Task& task : tasks) {
    units.emplace_back(task.unit);
    spans.push_back(task.span);
  }
  return Value::List{units, spans_value(spans)};
}

std::vector<Task> tasks_from(Items items, const Tree& tree) {
  Items units = items.list();
  std::vector<Task> tasks;
  for (Span& span : spans_from(items.value(), tree))
    tasks.push_back({static_cast<std::uint32_t>(units.word()), std::move(span)});
  return tasks;
}

/// What another rank needs, beside the job, to make the same tree.
Value tree_value(const Job& job, const Tree& tree) {
  Value::List items{tree_version_of(job)};
  if (makes_decisions(tree)) {
    for (const std::int64_t variable : decider_of(tree).assumable()) items.emplace_back(variable);
  }
  return items;
}

std::shared_ptr<const Tree> tree_from(Items items, const Job& asked, const Runtime& runtime) {
  const Job job = at_tree_version(asked, items.word());
  std::vector<std::int64_t> assumable;
  while (!items.empty()) assumable.push_back(items.integer().get_si());
  const std::shared_ptr<const Tree> tree = own_tree(job, runtime);
  return assumable.empty() ? tree : decider_of(*tree).able_to_assume(assumable);
}

}  // namespace

/// One round, as the leader sees it. Each task is in the pool or on loan to one rank.
class MpiCluster::WorkAssignment {
 public:
  WorkAssignment(MpiCluster& cluster, const Job& job, const Tree& tree, const Runtime& runtime,
                 Hosts& hosts)
      : cluster_(cluster),
        job_(job),
        tree_value_(tree_value(job, tree)),
        name_(name_of(job) + encode(tree_value_)),
        tree_(tree),
        runtime_(runtime),
        hosts_(hosts),
        batches_(cluster.ranks_, 1) {
    for (int rank = cluster.ranks_; rank-- > 0;) free_.push_back(rank);
  }

  Round run(const std::vector<Task>& tasks, Clock::time_point until) {
    pool_.assign(tasks.begin(), tasks.end());
    do {
      while (!free_.empty() && !pool_.empty() && !failure_ &&
             (round_.tallies.empty() || Clock::now() < until) && !runtime_.stop_requested())
        assign_tasks(until);
    } while (std::ssize(free_) < cluster_.ranks_ && collect());
    // A stop does not wait for the other ranks, since mpirun soon kills a run that it has
    // signalled.
    cluster_.abandoned_ = static_cast<int>(loans_.size());
    for (const auto& [rank, batch] : loans_)
      pool_.insert(pool_.begin(), batch.begin(), batch.end());
    if (failure_) std::rethrow_exception(failure_);
    round_.open.assign(pool_.begin(), pool_.end());
    return std::move(round_);
  }

 private:
  void assign_tasks(Clock::time_point until) {
    const int rank = free_.back();
    free_.pop_back();
    const auto fair = std::max<std::ptrdiff_t>(std::ssize(pool_) / cluster_.ranks_, 1);
    const std::vector<Task> batch(pool_.begin(), pool_.begin() + std::min(fair, batches_[rank]));
    pool_.erase(pool_.begin(), pool_.begin() + std::ssize(batch));
    const Clock::duration slice = std::min<Clock::duration>(
        std::ssize(pool_) < cluster_.ranks_ ? kShortSlice : kLongSlice, until - Clock::now());
    if (rank == 0) {
      own_ = std::async(std::launch::async, [this, batch, slice] {
        return run_round(tree_, batch, runtime_, Clock::now() + slice);
      });
      return;
    }
    loans_[rank] = batch;
    const bool is_known = std::exchange(cluster_.known_jobs_[rank], name_) == name_;
    send(rank, Value::List{is_known ? Value() : job_value(job_), is_known ? Value() : tree_value_,
                           std::max<std::int64_t>(std::chrono::nanoseconds(slice).count(), 0),
                           tasks_value(batch)});
  }

  /// Waits for one rank to finish. It returns false if a stop comes first.
  bool collect() {
    int rank = 0;
    try {
      std::optional<std::pair<int, Value>> reply;
      while (!(reply = try_receive())) {
        if (!own_.valid()) {
          if (runtime_.stop_requested()) return false;
          std::this_thread::sleep_for(kNap);
        } else if (own_.wait_for(kNap) == std::future_status::ready) {
          take_back(0, host_name(), own_.get());
          return true;
        }
      }
      rank = reply->first;
      loans_.erase(rank);
      Items items(reply->second);
      const std::string& host = items.text();
      if (const std::uint64_t code = items.word(); code != 0) {
        throw Error(static_cast<ExitCode>(code),
                    fmt::format("rank {} on {}: {}", rank, host, items.text()));
      }
      Round part{.open = tasks_from(items.list(), tree_)};
      while (!items.empty()) {
        const auto unit = static_cast<std::uint32_t>(items.word());
        part.tallies[unit] = tally_from(items.value());
      }
      take_back(rank, host, part);
    } catch (...) {
      // The other loans are still awaited, so that no reply is left for a later round to take.
      failure_ = std::current_exception();
      free_.push_back(rank);
    }
    return true;
  }

  void take_back(int rank, const std::string& host, const Round& part) {
    for (const auto& [unit, tally] : part.tallies) {
      round_.tallies[unit] += tally;
      hosts_[unit].insert(host);
    }
    pool_.insert(pool_.begin(), part.open.begin(), part.open.end());
    // A batch should just outlast its slice.
    batches_[rank] = part.open.empty() ? std::min<std::ptrdiff_t>(4 * batches_[rank], 1 << 14)
                                       : std::max<std::ptrdiff_t>(batches_[rank] * 3 / 4, 16);
    free_.push_back(rank);
  }

  MpiCluster& cluster_;
  const Job& job_;
  Value tree_value_;
  std::string name_;  // Of the job and its tree.
  const Tree& tree_;
  const Runtime& runtime_;
  Hosts& hosts_;
  std::deque<Task> pool_;
  std::map<int, std::vector<Task>> loans_;  // To the other ranks.
  std::vector<int> free_;
  std::vector<std::ptrdiff_t> batches_;
  Round round_;
  std::exception_ptr failure_;
  std::future<Round> own_;
};

MpiCluster::MpiCluster() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  if (provided < MPI_THREAD_SERIALIZED) {
    abort_all(ExitCode::resources,
              "this MPI library does not let a program call it from several threads in turn "
              "(MPI_THREAD_SERIALIZED), which census needs");
  }
  require_same_build();
  sharing_ = sharing_within(machine);
  MPI_Comm_free(&machine);
  known_jobs_.resize(ranks_);
}

/// It uses plain messages, so that a rank of any release answers them, if only with an error.
void MpiCluster::require_same_build() const {
  const Value::List greeting{"build", hash_of_program()};
  const auto require = [&](const std::pair<int, Value>& message) {
    if (message.second == Value(greeting)) return;
    abort_all(
        ExitCode::usage,
        fmt::format("ranks {} and {} run different builds of the program, whose counts must not "
                    "be mixed; install the same one on every node",
                    std::min(rank_, message.first), std::max(rank_, message.first)));
  };
  if (!leads()) {
    require(receive());
    return send(0, greeting);
  }
  for (int rank = 1; rank < ranks_; ++rank) send(rank, greeting);
  for (int rank = 1; rank < ranks_; ++rank) require(receive());
}

void MpiCluster::discard_abandoned() {
  for (; abandoned_ > 0; --abandoned_) receive();
}

MpiCluster::~MpiCluster() {
  discard_abandoned();
  for (int rank = 1; leads() && rank < ranks_; ++rank) send(rank, {});
  MPI_Finalize();
}

Round MpiCluster::walk(const Job& job, const Tree& tree, const std::vector<Task>& tasks,
                       const Runtime& runtime, Clock::time_point until, Hosts& hosts) {
  const std::unique_lock lock(leading_, std::try_to_lock);
  if (!lock || ranks_ == 1) return Cluster::walk(job, tree, tasks, runtime, until, hosts);
  discard_abandoned();
  return WorkAssignment(*this, job, tree, runtime, hosts).run(tasks, until);
}

std::unique_ptr<Communicator> MpiCluster::communicator(const Job& job) {
  if (ranks_ == 1) return nullptr;
  return std::make_unique<MpiCommunicator>(
      [this, &job,
       lock = std::make_shared<std::unique_lock<std::mutex>>(leading_, std::defer_lock)] {
        if (!lock->try_lock()) return false;
        discard_abandoned();
        for (int rank = 1; rank < ranks_; ++rank)
          send(rank, Value::List{kShareLayers, job_value(job), job.keeps_first_orders});
        return true;
      });
}

void MpiCluster::serve(const Registry& families, const Runtime& runtime) {
  std::shared_ptr<const Tree> tree;
  while (true) {
    const Value order = receive().second;
    if (order.is_null()) return;
    if (const auto& items = order.as<Value::List>(); items[0] == Value(kShareLayers)) {
      share_layers(items.at(1), items.at(2) == Value(true), families, runtime);
      continue;
    }
    try {
      Items items(order);
      const Value& new_job = items.value();
      const Value& new_tree = items.value();
      if (!new_job.is_null()) {
        tree = nullptr;
        tree = tree_from(Items(new_tree), job_from(new_job, families, runtime), runtime);
      }
      if (!tree) throw ResourceError("it could not make the job's tree");
      const std::chrono::nanoseconds slice(items.word());
      const std::vector<Task> tasks = tasks_from(items.list(), *tree);
      const Round round = run_round(*tree, tasks, runtime, Clock::now() + slice);
      Value::List reply{host_name(), 0, tasks_value(round.open)};
      for (const auto& [unit, tally] : round.tallies)
        reply.insert(reply.end(), {unit, tally_value(tally)});
      send(0, reply);
    } catch (const std::exception& failure) {
      const auto* error = dynamic_cast<const Error*>(&failure);
      send(0, Value::List{host_name(),
                          static_cast<int>(error != nullptr ? error->code() : ExitCode::resources),
                          failure.what()});
    }
  }
}

}  // namespace census::detail
