#include <census/runtime/runtime.hpp>

#include <census/base/error.hpp>
#include <census/runtime/task_graph.hpp>
#include <census/runtime/thread_pool.hpp>
#include <census/text/parse.hpp>

#include <oneapi/tbb/parallel_for.h>

#include <cmath>
#include <mutex>
#include <set>

namespace census {
namespace {

/// Keeps a count of the loops that are running, if there is one.
class RunningLoop {
 public:
  explicit RunningLoop(std::atomic<int>* loops) : loops_(loops) {
    if (loops_ != nullptr) ++*loops_;
  }
  RunningLoop(const RunningLoop&) = delete;
  RunningLoop& operator=(const RunningLoop&) = delete;
  ~RunningLoop() {
    if (loops_ != nullptr) --*loops_;
  }

 private:
  std::atomic<int>* loops_;
};

}  // namespace

struct Runtime::Shared {
  explicit Shared(const Resources& resources)
      : simd(detail::widest_simd(resources.simd)),
        memory(resources.memory ? *resources.memory : detail::default_memory()),
        cancellation(
            resources.cancellation.value_or(CancellationToken()).child(resources.time_limit)),
        on_progress(resources.on_progress),
        on_message(resources.on_message),
        on_input(resources.on_input),
        scratch(resources.scratch) {}

  [[nodiscard]] std::string limit_text(std::uint64_t in_use) const {
    const bool is_worth_saying = in_use > memory / 100;
    return message(
        "the memory limit is {} (<<memory>>){}", detail::size_text(memory),
        is_worth_saying ? fmt::format(", of which {} is in use", detail::size_text(in_use)) : "");
  }

  [[noreturn]] void refuse(std::string_view purpose, double bytes, std::uint64_t in_use) const {
    throw detail::OutOfMemory(
        "{} needs {}{}, and {}", purpose, bytes > 0x1p60 ? "over " : "",
        detail::size_text(static_cast<std::uint64_t>(std::min(bytes, 0x1p60))), limit_text(in_use));
  }

  Simd simd;
  std::uint64_t memory;
  std::atomic<std::uint64_t> reserved = 0;  // Never above `memory`.
  CancellationToken cancellation;
  std::function<void(const Progress&)> on_progress;
  std::function<void(const std::string&)> on_message;
  std::function<void(const std::string&)> on_input;
  std::string scratch;
  Clock::time_point start = Clock::now();
  std::mutex telling;
  std::set<std::string> told;
};

Runtime::Runtime(const Resources& resources) : shared_(std::make_shared<Shared>(resources)) {
  const unsigned threads = resources.threads
                               ? *resources.threads
                               : std::min(detail::usable_cores(), Resources::kMostThreads);
  if (threads < 1 || threads > Resources::kMostThreads)
    throw UsageError("threads must be from 1 to {}, not {}", Resources::kMostThreads, threads);
  context_ = std::make_shared<detail::Context>(
      detail::Context{std::make_shared<detail::ThreadPool>(threads, false)});
}

unsigned Runtime::threads() const { return context_->pool->threads(); }
Simd Runtime::simd() const { return shared_->simd; }
std::uint64_t Runtime::memory() const {
  return (shared_->memory - shared_->reserved) / context_->memory_parts;
}
const std::string& Runtime::scratch() const { return shared_->scratch; }
Seconds Runtime::elapsed() const { return Clock::now() - shared_->start; }

const CancellationToken& Runtime::cancellation() const {
  return context_->cancellation ? *context_->cancellation : shared_->cancellation;
}
bool Runtime::stop_requested() const { return cancellation().is_cancelled(); }
std::string Runtime::stop_reason() const { return cancellation().reason(); }
void Runtime::check() const { cancellation().check(); }

std::optional<double> Runtime::budget() const {
  return context_->budget ? std::optional(static_cast<double>(*context_->budget)) : std::nullopt;
}

Runtime Runtime::with_budget(std::optional<std::uint64_t> work) const {
  constexpr std::uint64_t kMostWork = std::uint64_t{1} << 50;
  detail::Context context = *context_;
  context.budget =
      work ? std::make_shared<std::atomic<std::int64_t>>(std::min(*work, kMostWork)) : nullptr;
  return with_context(*this, std::move(context));
}

detail::JobScope* Runtime::scope() const { return context_->scope; }

Runtime Runtime::with_scope(detail::JobScope* scope) const {
  detail::Context context = *context_;
  context.scope = scope;
  context.loops = scope != nullptr ? std::make_shared<std::atomic<int>>(0) : nullptr;
  return with_context(*this, std::move(context));
}

bool Runtime::is_in_loop() const { return context_->loops && *context_->loops > 0; }

void Runtime::spend(double work) const {
  if (context_->meter) *context_->meter += std::floor(work);
  const auto& budget = context_->budget;
  if (!budget) return;
  if (work > static_cast<double>(budget->load()) ||
      (*budget -= static_cast<std::int64_t>(work)) < 0)
    throw detail::OverBudget();
}

void Runtime::require_memory(double bytes, std::string_view purpose) const {
  if (!(bytes <= static_cast<double>(memory()))) shared_->refuse(purpose, bytes, shared_->reserved);
}

std::string Runtime::memory_limit_text() const { return shared_->limit_text(shared_->reserved); }

bool Runtime::tells_user() const { return shared_->on_message != nullptr; }

void Runtime::tell(const std::string& message) const {
  constexpr std::size_t kMostMessages = 100;  // Each row of a table may have its own.
  const std::lock_guard lock(shared_->telling);
  if (!shared_->on_message || shared_->told.size() > kMostMessages ||
      !shared_->told.insert(message).second)
    return;
  shared_->on_message(shared_->told.size() > kMostMessages ? "further warnings are not shown"
                                                           : message);
}

void Runtime::note_input(const std::string& path) const {
  if (shared_->on_input) shared_->on_input(path);
}

bool Runtime::reports_progress() const { return shared_->on_progress && !context_->is_quiet; }

void Runtime::report(const Progress& progress) const {
  if (reports_progress()) shared_->on_progress(progress);
}

void Runtime::parallel_for(std::uint64_t count,
                           const std::function<void(std::uint64_t)>& body) const {
  const RunningLoop loop(context_->loops.get());
  detail::ParallelSteps steps(*this);
  const auto run = [&](const tbb::blocked_range<std::uint64_t>& range) {
    for (std::uint64_t index = range.begin(); index < range.end(); ++index) {
      check();
      steps.branch([&] { body(index); });
    }
  };
  if (count <= 1 || threads() == 1) return run({0, count});
  execute([&] {
    // Isolated, because a loop cancelled from outside would return as if it were complete.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(tbb::blocked_range<std::uint64_t>(0, count), run, context);
  });
}

bool Runtime::keeps_first_orders() const { return context_->keeps_first_orders; }

Runtime Runtime::with_first_orders() const {
  detail::Context context = *context_;
  context.keeps_first_orders = true;
  return with_context(*this, std::move(context));
}

void Runtime::execute(const std::function<void()>& work) const { context_->pool->execute(work); }

Reservation::Reservation(const Runtime& runtime, std::string purpose, double bytes)
    : shared_(runtime.shared_), purpose_(std::move(purpose)) {
  grow(bytes);
}

void Reservation::grow(double bytes) {
  std::uint64_t reserved = shared_->reserved;
  do {
    if (!(bytes <= static_cast<double>(shared_->memory - reserved)))
      shared_->refuse(purpose_, static_cast<double>(bytes_) + bytes,
                      reserved - std::min(reserved, this->bytes()));
  } while (!shared_->reserved.compare_exchange_weak(reserved,
                                                    reserved + static_cast<std::uint64_t>(bytes)));
  bytes_ += static_cast<std::uint64_t>(bytes);
}

void Reservation::shrink(std::uint64_t bytes) {
  bytes_ -= bytes;
  shared_->reserved -= bytes;
}

}  // namespace census
