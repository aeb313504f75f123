#include <enumerators/solvers/model/components/search.hpp>

#include <census/layers/layer_file.hpp>
#include <census/text/words.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>

#include <cmath>

namespace census::detail::components {
namespace {

Value identity_of(const Layout& layout) { return Value::List{"components", layout.fingerprint}; }

}  // namespace

double work_for(double cost) {
  return tuning::kWorkPerVisit * std::exp2(std::min(tuning::kPowerOfBag * cost, 200.0));
}

Search::Search(const Outline& outline, const Runtime& runtime)
    : runtime_(runtime),
      encoding_(std::make_unique<Encoding>(outline, false, runtime)),
      memory_(runtime, "the search of components"),
      tree_(tree_of(encoding_->formula)) {
  // Chains add variables, and at best reach the width of the outline.
  if (outline.has_long_constraints && outline.cost + 1 < tree_.cost &&
      outline.cost < tuning::kWideBag) {
    auto chained = std::make_unique<Encoding>(outline, true, runtime);
    EliminationTree other = tree_of(chained->formula);
    if (other.cost < tree_.cost) {
      encoding_ = std::move(chained);
      tree_ = std::move(other);
    }
  }
  const double bytes_of_thread =
      encoding_->grading.bits() + 500 * static_cast<double>(tree_.order.size());
  // On a budget, the work must depend on the job alone.
  counters_.resize(static_cast<unsigned>(
      std::clamp<double>(static_cast<double>(runtime.memory()) / 4 / (bytes_of_thread + 1), 1,
                         runtime.budget() ? 1 : std::min(runtime.threads(), usable_cores()))));
  memory_.grow(static_cast<double>(counters_.size()) * bytes_of_thread);
  start();
}

EliminationTree Search::tree_of(const Formula& formula) const {
  double pairs = 0;
  for (const Clause& clause : formula.clauses) pairs += std::pow(clause.size(), 2);
  runtime_.require_memory(16 * std::min(pairs, std::pow(formula.variables.size(), 2)),
                          "the tree decomposition");
  return {formula.neighbours(runtime_), formula.vertices(), runtime_};
}

void Search::start() {
  counters_[0] = nullptr;
  cache_.reset();
  cost_ = tree_.cost;
  const Layout& layout = layout_.emplace(encoding_->formula, tree_, runtime_);
  // A vector that grows is held twice for a moment, and the process needs some memory of its own.
  counters_[0] = std::make_unique<Counter>(
      layout,
      cache_.emplace(0.6 * static_cast<double>(runtime_.memory()), counters_.size(), runtime_), 0);
}

bool Search::attempt(double work) {
  Counter& first = *counters_[0];
  while (finished_ == nullptr && first.work() < work) {
    if (first.advance(runtime_)) finished_ = &first;
  }
  return finished_ != nullptr;
}

// The two get about equal work in turn, since neither's gain can be foretold.
void Search::tune_tree() {
  const Formula& formula = encoding_->formula;
  double work = tuning::kFirstRound;
  while (!attempt(work) && cost_ <= tuning::kHopelessTree &&
         work <= std::clamp(tuning::kTreeShare * expected_work(), tuning::kLongRound,
                            tuning::kLongestRound)) {
    // A second thread goes on with the search, in case the tree stays.
    runtime_.parallel_for(std::min(counters_.size(), 2UL), [&](std::uint64_t task) {
      if (task == 1) attempt(work * tuning::kGrowthOfRounds / 2);
      if (task == 0)
        tree_.improve(formula.neighbours(runtime_), formula.vertices(), work, runtime_);
    });
    if (finished_ == nullptr && tree_.cost < cost_ - tuning::kWorthRestarting) start();
    work *= tuning::kGrowthOfRounds;
  }
}

bool Search::advance(Clock::time_point until) {
  if (attempt(tuning::kWorthThreads)) return true;
  cache_.value().is_shared = counters_.size() > 1;
  runtime_.parallel_for(counters_.size(), [&, has_failed = std::make_shared<std::atomic<bool>>()](
                                              std::uint64_t thread) {
    std::unique_ptr<Counter>& counter = counters_[thread];
    try {
      if (!counter)
        counter = std::make_unique<Counter>(layout_.value(), cache_.value(), mix(thread));
      do {
        if (counter->advance(runtime_)) finished_ = counter.get();
      } while (finished_ == nullptr && !*has_failed && Clock::now() < until);
    } catch (...) {
      *has_failed = true;
      throw;
    }
  });
  return finished_ != nullptr;
}

double Search::expected_work() const {
  const Counter& first = *counters_[0];
  const double share = first.share_done();
  return std::max(
      std::min(work_for(cost_), tuning::kCaution * first.work() / std::max(share, 1e-30)),
      2 * first.work());
}

std::optional<Progress> Search::progress() {
  for (const std::unique_ptr<Counter>& counter : counters_) {
    if (counter) share_ = std::max(share_, counter->share_done());
  }
  return Progress{share_, fmt::format("{:.3g}% of the branches", 100 * share_)};
}

void Search::restore(const Snapshot& snapshot) {
  const std::string& path = snapshot.file;
  if (LayerFileReader::format_of(path) == 0) return;
  LayerFileReader file(path);
  if (file.header().job != snapshot.record.name)
    refuse_foreign_file(path, "another job, " + printable(file.header().job));
  if (file.header().identity != identity_of(layout_.value())) {
    return runtime_.tell(fmt::format(
        "the counts in {} are of the components of another formula, so this search starts again",
        path));
  }
  for (std::string piece; !(piece = file.next_parcel()).empty(); runtime_.check())
    cache_.value().load(piece);
  has_file_ = true;
}

bool Search::snapshot(Snapshot& into) {
  if (finished_ != nullptr || counters_[0]->work() < tuning::kWorthThreads) return has_file_;
  LayerFileWriter file(
      into.file, {into.record.name, identity_of(layout_.value()), 0, 0, progress().value().text,
                  Value(), "components", LayerFileHeader::Layout{}});
  cache_.value().save(tuning::kSavedBytes, [&](std::string_view piece) { file.add(piece); });
  file.commit();
  return has_file_ = true;
}

void Search::sample(Sampling& sampling) {
  Counter& counter = *finished_.load();
  const VertexOrder& sources = layout_.value().sources;
  for (std::uint64_t drawn = 0; drawn < sampling.samples && !counter.count().is_zero(); ++drawn) {
    std::vector<int> values(encoding_->formula.variables.size());
    const std::vector<int> chosen = counter.draw(sampling.random, runtime_);
    for (std::size_t var = 0; var < chosen.size(); ++var) values[sources[var]] = chosen[var];
    sampling.receive(encoding_->solution(std::move(values)));
  }
}

}  // namespace census::detail::components
