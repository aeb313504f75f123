// A search runs in rounds. Between two, no thread is walking, so the subtotals and the open spans
// are the whole truth, and that is what is saved.

#include <census/jobs/runner.hpp>

#include <census/runtime/context.hpp>
#include <census/base/error.hpp>
#include <census/text/parse.hpp>
#include <census/base/version.hpp>
#include <census/jobs/codec.hpp>
#include <census/search/estimate.hpp>
#include <census/search/units.hpp>

#include <ctime>
#include <filesystem>

namespace census::detail {
namespace {

constexpr Seconds kLongestRound{1};
constexpr std::uint32_t kUnitsForProgress = 4096;

/// Adds a run's time to a record's.
class Stopwatch {
 public:
  void add_to(JobRecord& record) {
    const Stopwatch then = std::exchange(*this, {});
    record.seconds += Seconds(start_ - then.start_).count();
    record.cpu_seconds += static_cast<double>(cpu_start_ - then.cpu_start_) / CLOCKS_PER_SEC;
  }

 private:
  Clock::time_point start_ = Clock::now();
  std::clock_t cpu_start_ = std::clock();
};

std::uint64_t fingerprint(const std::vector<Task>& tasks) {
  std::uint64_t hash = 0;
  for (const Task& task : tasks) {
    const Node* parent = task.span.parent.get();
    for (const std::uint64_t word : {std::uint64_t{task.unit}, task.span.from, task.span.to,
                                     parent != nullptr ? parent->number : 0}) {
      hash = mix(hash ^ word);
    }
  }
  return hash;
}

class Search {
 public:
  Search(const Runner& runner, const Job& job, const Runtime& runtime, JobRecord record)
      : runner_(runner),
        job_(job),
        runtime_(runtime),
        tree_(job.method->tree(job, runtime)),
        record_(std::move(record)),
        shard_(runner.checkpoint != nullptr ? runner.checkpoint->shard() : Shard()) {}

  Answer run() {
    // A plain run starts as one unit, so that a short one pays nothing for planning.
    open_ = {Task()};
    if (runner_.checkpoint != nullptr) resume();
    Clock::time_point due = after(runner_.save_every);
    while (!open_.empty()) {
      // Threads that share a core are slow to disband and gather again.
      walk(std::min(due, after(kLongestRound *
                               std::clamp(runtime_.threads() / usable_cores() / 8, 1U, 10U))));
      if (open_.empty()) break;
      if (runtime_.stop_requested()) stop();
      forecast();
      if (Clock::now() < due) continue;
      save(true);
      due = after(runner_.save_every);
    }
    record_.work_left = 0;
    save(false);
    record_.units[0].tally += before_units_;
    return answer_of(record_, job_, shard_, runtime_);
  }

 private:
  static Clock::time_point after(Seconds time) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::min(time, Seconds(1e9)));
  }

  [[nodiscard]] bool is_started(const Task& task) const {
    return task.unit < started_.size() && started_[task.unit];
  }

  void resume() {
    const bool is_new = record_.cut.units == 0;
    if (is_new) record_.cut = {tree_version_of(job_), units_for(*tree_, runtime_)};
    std::vector<Task> planned = is_new ? plan_units(*tree_, {Span()}, record_.cut.wanted, runtime_)
                                       : tasks_of(record_.cut, *tree_, runtime_);
    record_.cut.units = planned.back().unit + 1;
    record_.cut.fingerprint = fingerprint(planned);
    std::erase_if(planned, [&](const Task& task) {
      return !shard_.takes(task.unit) || record_.units.contains(task.unit);
    });
    open_ = std::move(planned);
    for (const auto& [number, unit] : record_.units) {
      if (unit.frontier.empty()) continue;
      for (Span& span : spans_from(decode(unit.frontier), *tree_))
        open_.push_back({number, std::move(span)});
    }
    if (!is_new) return;
    runner_.checkpoint->put(record_, {});
    runner_.checkpoint->flush_soon();
  }

  void walk(Clock::time_point until) {
    // Started units go first. The rest go in a scrambled order, so that those done are a fair
    // sample of all.
    const auto turn = [&](const Task& task) { return is_started(task) ? 0 : mix(task.unit); };
    if (started_.empty()) {
      started_.resize(record_.cut.units);
      for (const auto& [number, unit] : record_.units) started_.at(number) = true;
      std::stable_sort(open_.begin(), open_.end(),
                       [&](const Task& a, const Task& b) { return turn(a) < turn(b); });
    }
    Cluster local;
    Cluster::Hosts hosts;
    const Clock::time_point start = Clock::now();
    Round round = (runner_.cluster != nullptr ? *runner_.cluster : local)
                      .walk(job_, *tree_, open_, runtime_, until, hosts);
    walked_for_ += Clock::now() - start;
    for (const auto& [number, tally] : round.tallies) {
      UnitRecord& unit = record_.units[number];
      unit.tally += tally;
      walked_ += tally;
      unsaved_.insert(number);
      started_[number] = true;
      for (const std::string_view host : split(unit.hosts, ',')) hosts[number].emplace(host);
      hosts[number].erase("");
      unit.hosts = join({hosts[number].begin(), hosts[number].end()}, ",");
      unit.version = version();
    }
    open_ = std::move(round.open);
    std::stable_partition(open_.begin(), open_.end(),
                          [&](const Task& task) { return is_started(task); });
  }

  /// The started units are probed for what they have left, and the others are taken to be like
  /// them.
  void forecast() {
    try {
      if (runner_.checkpoint == nullptr && !std::exchange(is_cut_, true)) return cut_frontier();
      std::vector<Span> started;
      for (const Task& task : open_) {
        if (!is_started(task)) break;
        started.push_back(task.span);
      }
      const double left =
          work_in(*tree_, started, std::min(runner_.save_every, kLongestRound) / 400, runtime_);
      double done = 0;
      for (const auto& [number, unit] : record_.units) done += static_cast<double>(unit.tally.work);
      const auto begun = static_cast<double>(record_.units.size());
      record_.work_left = left + (done + left) / begun * (shard_.among(record_.cut.units) - begun);
      report(done + static_cast<double>(before_units_.work));
    } catch (const Stopped&) {
      stop();
    }
  }

  void cut_frontier() {
    std::vector<Span> frontier;
    frontier.reserve(open_.size());
    for (const Task& task : open_) frontier.push_back(task.span);
    open_ = plan_units(*tree_, frontier, kUnitsForProgress, runtime_);
    before_units_ = record_.total();
    record_.units.clear();
    record_.cut.units = open_.back().unit + 1;
    started_.clear();
  }

  void report(double done) {
    const double rate = static_cast<double>(walked_.work) / walked_for_.count();
    runtime_.report(progress_of(done, record_.work_left, rate,
                                static_cast<double>(walked_.nodes) / walked_for_.count()));
    std::vector<std::string> others;
    for (const Method& method : job_.family->methods) {
      if (!method.tree && contains(method.quantities, "count") && !job_.digest && !job_.sieves())
        others.push_back(method.name);
    }
    const Seconds left(record_.work_left / rate);
    if (!runner_.hint || runner_.checkpoint != nullptr || left < std::chrono::hours(1) ||
        std::exchange(has_hinted_, true))
      return;
    runner_.hint(fmt::format(
        "this search may take {} or more; {}--checkpoint lets it resume", duration_text(left),
        others.empty() ? "" : "--method " + join(others, " or ") + " may be far quicker, and "));
  }

  [[noreturn]] void stop() {
    save(true);
    const std::string saved = runner_.checkpoint != nullptr
                                  ? "; the same command resumes from " + runner_.checkpoint->path()
                                  : "";
    if (job_.group && !job_.sieves()) throw Stopped(runtime_.stop_reason() + saved);
    throw Stopped(runtime_.stop_reason() + saved, (record_.total() += before_units_).count.value());
  }

  void save(bool at_once) {
    if (runner_.checkpoint == nullptr) return;
    std::map<std::uint32_t, std::vector<Span>> frontiers;
    for (const Task& task : open_) {
      if (!is_started(task)) break;
      if (unsaved_.contains(task.unit)) frontiers[task.unit].push_back(task.span);
    }
    for (const std::uint32_t unit : unsaved_) {
      record_.units[unit].frontier =
          frontiers.contains(unit) ? encode(spans_value(frontiers[unit])) : "";
    }
    stopwatch_.add_to(record_);
    runner_.checkpoint->put(record_, std::exchange(unsaved_, {}));
    at_once ? runner_.checkpoint->flush() : runner_.checkpoint->flush_soon();
  }

  const Runner& runner_;
  const Job& job_;
  const Runtime& runtime_;
  Stopwatch stopwatch_;
  std::shared_ptr<const Tree> tree_;
  JobRecord record_;
  Shard shard_;
  std::vector<Task> open_;
  std::set<std::uint32_t> unsaved_;
  std::vector<bool> started_;  // By unit. Empty until the open tasks are sorted.
  Tally before_units_;         // What a plain run had found when its frontier was cut.
  Tally walked_;               // In this run.
  Seconds walked_for_{0};

  bool is_cut_ = false;
  bool has_hinted_ = false;
};

/// A method that is no tree search is saved when it has finished. Until then it may keep a file of
/// its own.
Answer run_whole(const Runner& runner, const Job& job, const Runtime& runtime, JobRecord record) {
  Checkpoint& checkpoint = *runner.checkpoint;
  if (checkpoint.shard().is_shard())
    throw UsageError("--shard needs a tree search, and {} is none", record.name);
  const std::string stash = fmt::format(
      "{}-{}", checkpoint.path(), digest_text(hash_of(record.name) + job.method->tree_version));
  Stopwatch stopwatch;
  const auto save = [&] {
    stopwatch.add_to(record);
    checkpoint.put(record, {});
    checkpoint.flush_soon();
  };
  save();
  Answer answer;
  try {
    answer = carry_out(job, with_stash(runtime, {stash, runner.save_every}));
  } catch (const Stopped&) {
    save();
    throw;
  }
  record.answer = encode(answer_value(answer));
  save();
  if (std::error_code ignored; std::filesystem::exists(stash, ignored)) {
    checkpoint.flush();
    std::filesystem::remove(stash, ignored);
  }
  return answer;
}

}  // namespace

Answer Runner::operator()(const Job& job, const Runtime& runtime) const {
  const bool searches =
      job.method->tree && job.goal == Question::Goal::evaluate && job.quantity == "count";
  if (checkpoint == nullptr || job.check) {
    return searches ? Search(*this, job, runtime, {.cut = {.units = 1}}).run()
                    : carry_out(job, runtime);
  }
  const std::string name = name_of(job);
  JobRecord record = checkpoint->find(name).value_or(JobRecord{name});
  if (record.job.empty()) record.job = encode(job_value(job));
  const Answer::Spent earlier{record.seconds, record.cpu_seconds};
  Answer answer = record.is_finished(checkpoint->shard())
                      ? answer_of(record, job, checkpoint->shard(), runtime)
                  : searches ? Search(*this, job_of(record, job), runtime, record).run()
                             : run_whole(*this, job, runtime, std::move(record));
  answer.earlier = earlier;
  return answer;
}

Job job_of(const JobRecord& record, const Job& job) {
  return record.cut.wanted == 0 ? job : at_tree_version(job, record.cut.tree_version);
}

std::vector<Task> tasks_of(const UnitPlan& cut, const Tree& tree, const Runtime& runtime) {
  std::vector<Task> tasks = plan_units(tree, {Span()}, std::max(cut.wanted, 1U), runtime);
  if (fingerprint(tasks) != cut.fingerprint)
    throw UsageError("the checkpoint is of another tree than this program's");
  return tasks;
}

Answer answer_of(const JobRecord& record, const Job& job, Shard shard, const Runtime& runtime) {
  if (record.cut.units == 0) return answer_from(decode(record.answer));
  const Tally total = record.total();
  if (shard.is_shard()) return {.nodes = total.nodes, .partial = total.count.value()};
  // A finished total outlives its tree, unless the version decides what it is a total of.
  const Job stored = job.group && job.method->earlier ? job_of(record, job) : job;
  return in_classes(stored, answer_of(total, stored), runtime);
}

Progress progress_of(double work_done, double work_left, double work_a_second,
                     double nodes_a_second) {
  // What is not finished is never shown as all done.
  const double share = std::min(work_done / (work_done + work_left), 0.999);
  return {share, fmt::format("{:.1f}% done, {:.3g} nodes/s, about {} left", 100 * share,
                             nodes_a_second, duration_text(Seconds(work_left / work_a_second)))};
}

}  // namespace census::detail
