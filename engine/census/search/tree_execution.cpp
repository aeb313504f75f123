// A search advances in rounds. Between two rounds no thread is walking, so the subtotals and the
// open tasks are the whole state of the search, and they are what a snapshot holds.

#include <census/search/tree_execution.hpp>

#include <census/base/error.hpp>
#include <census/base/version.hpp>
#include <census/search/cluster.hpp>
#include <census/search/estimate.hpp>
#include <census/search/span_codec.hpp>
#include <census/search/units.hpp>
#include <census/text/codec.hpp>
#include <census/text/words.hpp>

namespace census::detail {
namespace {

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

class TreeExecution final : public Execution {
 public:
  TreeExecution(std::shared_ptr<const Tree> tree, const Job& job, const Runtime& runtime)
      : job_(job), runtime_(runtime), tree_(std::move(tree)) {}

  bool split(Shard shard) override {
    shard_ = shard;
    return true;
  }

  void distribute(Cluster& cluster) override { cluster_ = &cluster; }

  void restore(const Snapshot& snapshot) override {
    has_units_ = true;
    plan_ = snapshot.record.plan;
    units_ = snapshot.record.units;
    work_left_ = snapshot.record.work_left;
    const bool is_new = plan_.units == 0;
    if (is_new) plan_ = {tree_version_of(job_), units_for(*tree_, runtime_)};
    open_ = is_new ? plan_units(*tree_, {Span()}, plan_.wanted, runtime_)
                   : tasks_of(plan_, *tree_, runtime_);
    plan_.units = open_.back().unit + 1;
    plan_.fingerprint = fingerprint(open_);
    std::erase_if(open_, [&](const Task& task) {
      return !shard_.takes(task.unit) || units_.contains(task.unit);
    });
    for (const auto& [number, unit] : units_) {
      if (unit.frontier.empty()) continue;
      for (Span& span : spans_from(decode(unit.frontier), *tree_))
        open_.push_back({number, std::move(span)});
    }
    sort_tasks();
  }

  bool advance(Clock::time_point until) override {
    if (open_.empty()) return true;
    Cluster this_process;
    Cluster::Hosts hosts;
    const Clock::time_point start = Clock::now();
    Round round = (cluster_ != nullptr ? *cluster_ : this_process)
                      .walk(job_, *tree_, open_, runtime_, until, hosts);
    last_round_ = Clock::now() - start;
    walked_for_ += last_round_;
    for (const auto& [number, tally] : round.tallies) {
      UnitRecord& unit = units_[number];
      unit.tally += tally;
      walked_work_ += static_cast<double>(tally.work);
      walked_nodes_ += static_cast<double>(tally.nodes);
      unsaved_.insert(number);
      for (const std::string_view host : detail::split(unit.hosts, ','))
        hosts[number].emplace(host);
      hosts[number].erase("");
      unit.hosts = join({hosts[number].begin(), hosts[number].end()}, ",");
      unit.version = version();
    }
    open_ = std::move(round.open);
    std::stable_partition(open_.begin(), open_.end(),
                          [&](const Task& task) { return is_started(task); });
    return open_.empty();
  }

  /// The started units are probed for what they have left, and the others are taken to be like
  /// them.
  std::optional<Progress> progress() override {
    if (!has_units_) {
      divide_into_units();
      return {};
    }
    std::vector<Span> started;
    for (const Task& task : open_) {
      if (!is_started(task)) break;
      started.push_back(task.span);
    }
    const double left = work_in(*tree_, started, std::min(last_round_, Seconds(1)) / 400, runtime_);
    double done = 0;
    for (const auto& [number, unit] : units_) done += static_cast<double>(unit.tally.work);
    const auto begun = static_cast<double>(units_.size());
    work_left_ = left + (done + left) / begun * (shard_.among(plan_.units) - begun);
    return progress_of(done + static_cast<double>(before_units_.work), work_left_,
                       walked_work_ / walked_for_.count(), walked_nodes_ / walked_for_.count());
  }

  bool snapshot(Snapshot& into) override {
    std::map<std::uint32_t, std::vector<Span>> frontiers;
    for (const Task& task : open_) {
      if (!is_started(task)) break;
      if (unsaved_.contains(task.unit)) frontiers[task.unit].push_back(task.span);
    }
    for (const std::uint32_t number : unsaved_) {
      UnitRecord& unit = into.record.units[number] = units_[number];
      unit.frontier = frontiers.contains(number) ? encode(spans_value(frontiers[number])) : "";
    }
    into.changed_units.merge(std::exchange(unsaved_, {}));
    into.record.plan = plan_;
    into.record.work_left = open_.empty() ? 0 : work_left_;
    return true;
  }

  Answer result() override { return answer_of(total(), job_, shard_); }

  [[nodiscard]] std::optional<Integer> subtotal() const override {
    // A subtotal that is still to be divided into classes would mislead.
    if (job_.group && !job_.filters_classes()) return {};
    return total().count.value();
  }

 private:
  [[nodiscard]] bool is_started(const Task& task) const { return units_.contains(task.unit); }

  [[nodiscard]] Tally total() const {
    Tally sum = before_units_;
    for (const auto& [number, unit] : units_) sum += unit.tally;
    return sum;
  }

  /// Started units go first. The rest go in a scrambled order, so that those done are a fair sample
  /// of all.
  void sort_tasks() {
    const auto turn = [&](const Task& task) { return is_started(task) ? 0 : mix(task.unit); };
    std::stable_sort(open_.begin(), open_.end(),
                     [&](const Task& a, const Task& b) { return turn(a) < turn(b); });
  }

  /// A run with no checkpoint starts as one unit, so that a short one pays nothing for planning.
  /// Once it has lasted a round, what is left is divided, so that its progress can be told.
  void divide_into_units() {
    constexpr std::uint32_t kUnitsForProgress = 4096;
    std::vector<Span> frontier;
    frontier.reserve(open_.size());
    for (const Task& task : open_) frontier.push_back(task.span);
    open_ = plan_units(*tree_, frontier, kUnitsForProgress, runtime_);
    before_units_ = total();
    units_.clear();
    plan_.units = open_.back().unit + 1;
    has_units_ = true;
    sort_tasks();
  }

  const Job& job_;
  const Runtime& runtime_;
  std::shared_ptr<const Tree> tree_;
  Shard shard_;
  Cluster* cluster_ = nullptr;

  bool has_units_ = false;
  UnitPlan plan_;
  std::vector<Task> open_{Task()};             // Those of started units come first.
  std::map<std::uint32_t, UnitRecord> units_;  // The started ones.
  std::set<std::uint32_t> unsaved_;
  Tally before_units_;  // What was found before the tree was divided.

  double work_left_ = 0;
  double walked_work_ = 0;  // In this run, as are the next three.
  double walked_nodes_ = 0;
  Seconds walked_for_{0};
  Seconds last_round_{0};
};

}  // namespace

std::unique_ptr<Execution> tree_execution(std::shared_ptr<const Tree> tree, const Job& job,
                                          const Runtime& runtime) {
  return std::make_unique<TreeExecution>(std::move(tree), job, runtime);
}

Answer answer_of(const Tally& total, const Job& job, Shard shard) {
  if (shard.is_shard()) return {.nodes = total.nodes, .partial = total.count.value()};
  if (total.surplus != 0) {
    throw Disagreement(
        "the classes up to {} do not add up to the plain count: the group is not one of the "
        "solutions",
        job.up_to);
  }
  Answer answer{.quantities = {{"count", total.count.value()}}, .nodes = total.nodes};
  if (job.digest) answer.digest = total.digest;
  for (const auto& [statistic, part] : total.by) {
    if (!part.at_most(0)) answer.by[statistic] = part.value();
  }
  return answer;
}

std::vector<Task> tasks_of(const UnitPlan& plan, const Tree& tree, const Runtime& runtime) {
  std::vector<Task> tasks = plan_units(tree, {Span()}, std::max(plan.wanted, 1U), runtime);
  if (fingerprint(tasks) != plan.fingerprint) {
    throw UsageError(
        "the checkpoint was made with a different search tree than this program has, so it cannot "
        "be resumed");
  }
  return tasks;
}

Progress progress_of(double work_done, double work_left, double work_a_second,
                     double nodes_a_second) {
  // What is not finished is never shown as all done.
  const double share = std::min(work_done / (work_done + work_left), 0.999);
  const Seconds left(work_left / work_a_second);
  return {share,
          fmt::format("{:.1f}% done, {:.3g} nodes/s, about {} left", 100 * share, nodes_a_second,
                      duration_text(left)),
          left};
}

}  // namespace census::detail
