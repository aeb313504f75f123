#include <census/runtime/runtime.hpp>

#include <census/base/error.hpp>
#include <census/runtime/critical_path.hpp>
#include <census/runtime/thread_pool.hpp>
#include <census/text/parse.hpp>

#include <oneapi/tbb/parallel_for.h>

#include <deque>
#include <mutex>

namespace census {
namespace {

thread_local int loop_depth = 0;

struct WithinLoop {
  WithinLoop() { ++loop_depth; }
  WithinLoop(const WithinLoop&) = delete;
  WithinLoop& operator=(const WithinLoop&) = delete;
  ~WithinLoop() { --loop_depth; }
};

}  // namespace

int detail::parallel_loop_depth() { return loop_depth; }

struct Runtime::Shared {
  explicit Shared(const Resources& resources)
      : simd(std::min(resources.simd, detail::widest_simd())),
        memory(resources.memory ? *resources.memory : detail::granted_memory() / 5 * 4),
        cancellation(
            resources.cancellation.value_or(CancellationToken()).child(resources.time_limit)),
        on_progress(resources.on_progress) {}

  Simd simd;
  std::uint64_t memory;
  CancellationToken cancellation;
  std::function<void(const Progress&)> on_progress;
  Clock::time_point start = Clock::now();
  std::mutex reusing;
  std::deque<std::pair<std::string, std::shared_ptr<const void>>> reusable;  // Oldest first.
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
std::uint64_t Runtime::memory() const { return shared_->memory; }
Seconds Runtime::elapsed() const { return Clock::now() - shared_->start; }

const CancellationToken& Runtime::cancellation() const { return shared_->cancellation; }
void Runtime::request_stop() const noexcept { cancellation().cancel(); }
void Runtime::clear_stop() const noexcept { cancellation().reset(); }
bool Runtime::stop_requested() const { return cancellation().is_cancelled(); }
std::string Runtime::stop_reason() const { return cancellation().reason(); }
void Runtime::check() const { cancellation().check(); }

void Runtime::spend(double work) const {
  const auto& budget = context_->budget;
  if (!budget) return;
  if (work > static_cast<double>(budget->load()) ||
      (*budget -= static_cast<std::int64_t>(work)) < 0)
    throw detail::OverBudget();
}

void Runtime::require_memory(double bytes, std::string_view purpose) const {
  if (bytes <= static_cast<double>(memory())) return;
  throw ResourceError("{} needs {}{}, and the memory limit is {} (--memory)", purpose,
                      bytes > 0x1p60 ? "over " : "",
                      detail::size_text(static_cast<std::uint64_t>(std::min(bytes, 0x1p60))),
                      detail::size_text(memory()));
}

bool Runtime::reports_progress() const { return shared_->on_progress && !context_->is_quiet; }

void Runtime::report(const Progress& progress) const {
  if (reports_progress()) shared_->on_progress(progress);
}

void Runtime::parallel_for(std::uint64_t count,
                           const std::function<void(std::uint64_t)>& body) const {
  detail::ParallelSteps steps(*this);
  const auto run = [&](const tbb::blocked_range<std::uint64_t>& range) {
    const WithinLoop marker;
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

std::shared_ptr<const void> Runtime::reuse_erased(
    const std::string& key,
    const std::function<std::shared_ptr<const void>(const Runtime&)>& make) const {
  constexpr std::size_t kMostKept = 16;
  std::unique_lock lock(shared_->reusing);
  for (const auto& [name, value] : shared_->reusable) {
    if (name == key) return value;
  }
  // Two rows may both make it, which is better than a thread of the pool waiting for a lock.
  lock.unlock();
  detail::Context unbudgeted = *context_;
  unbudgeted.budget = nullptr;
  std::shared_ptr<const void> made = make(detail::with_context(*this, std::move(unbudgeted)));
  lock.lock();
  if (shared_->reusable.size() == kMostKept) shared_->reusable.pop_front();
  shared_->reusable.emplace_back(key, made);
  return made;
}

void Runtime::execute(const std::function<void()>& work) const { context_->pool->execute(work); }

}  // namespace census
