#include <census/layers/dense/dense.hpp>

#include <census/layers/dense/residues.hpp>
#include <census/layers/layer_file.hpp>
#include <census/platform/hardware.hpp>
#include <census/platform/huge_pages.hpp>
#include <census/runtime/context.hpp>

#include <limits>
#include <numeric>

namespace census::detail {
namespace {

/// Rank r of R takes the passes r, r + R and so on, so no count ever leaves its rank. Only the
/// leader's present pass is saved, with the results of all that are finished.
class DenseExecution final : public Execution {
 public:
  DenseExecution(const DenseProblem& problem, Word modulus, const Runtime& runtime, Seat seat)
      : problem_(problem),
        layout_(problem.layout()),
        modulus_(modulus),
        runtime_(runtime),
        seat_(std::move(seat)),
        memory_(runtime, "the dense layer, which cannot spill to disk,",
                sizeof(Word) * static_cast<double>(layout_.words)),
        residues_(layout_, modulus),
        counts_(with_room_for(layout_.words)) {}

  std::vector<Integer> run() {
    if (seat_.team) follow();
    drive(*this, runtime_, {.saving = seat_.saving ? &*seat_.saving : nullptr});
    return residues_.counts();
  }

  void restore(const Snapshot& snapshot) override {
    path_ = snapshot.file;
    if (LayerFileReader::format_of(path_) == 0) return;
    LayerFileReader file(path_);
    const LayerFileHeader& header = file.header();
    seat_.require_own(header);
    if (header.identity != identity()) return seat_.tell_of_fresh_start(runtime_);
    has_file_ = true;
    Items position(header.position);
    residues_.add(position.list());
    if (position.empty()) return;
    start_pass(position.word());
    stage_ = position.word();
    sum_ = position.word();
    for (Items found = position.list(); !found.empty();) found_.emplace_back(found.word());
    for (std::size_t at = 0; at < layer().size(); at += kWordsOfPiece) {
      runtime_.check();
      const std::string piece = file.next_parcel();
      if (piece.size() != piece_at(at).size_bytes()) refuse_layer_file(path_);
      std::memcpy(&layer()[at], piece.data(), piece.size());
    }
  }

  bool advance(Clock::time_point until) override {
    constexpr auto kShortRound = std::chrono::milliseconds(100);
    if (seat_.communicator && !seat_.team) seat_.recruit(identity(), runtime_);
    while (!residues_.is_complete()) {
      const Clock::time_point start = Clock::now();
      if (seat_.team) seat_.team->broadcast(Value::List{stages_per_round_, residues_.known()});
      do_round(stages_per_round_);
      if (seat_.team && Clock::now() < start + kShortRound)
        stages_per_round_ = std::min(2 * stages_per_round_, layout_.stages());
      if (Clock::now() >= until || runtime_.stop_requested()) break;
    }
    return residues_.is_complete();
  }

  bool snapshot(Snapshot& into) override {
    if (!has_changed_ || !is_sound_) return has_file_;
    Value::List position{Value(residues_.known())};
    if (pass_) {
      // A damaged layer must not replace the last good file.
      require_sum(std::accumulate(layer().begin(), layer().end(), Word{0}));
      position.insert(position.end(), {*pass_, stage_, sum_, Value(found_)});
    }
    std::uint64_t states = 0;  // Of this pass.
    for (std::uint64_t stage = 0; pass_ && stage < stage_; ++stage)
      states += problem_.layer(stage, counts_).size();
    LayerFileWriter file(path_, {into.record.name, identity(), stage_, states, whereabouts(),
                                 position, seat_.part(), LayerFileHeader::Layout{}});
    for (std::size_t at = 0; pass_ && at < layer().size(); at += kWordsOfPiece)
      file.add({reinterpret_cast<const char*>(&layer()[at]), piece_at(at).size_bytes()});
    file.commit();
    has_changed_ = false;
    return has_file_ = true;
  }

  std::optional<Progress> progress() override { return Progress{.text = whereabouts()}; }

 private:
  static constexpr std::size_t kWordsOfPiece = Parcel::kUsualBytes / sizeof(Word);

  [[nodiscard]] Value identity() const {
    return Value::List{kDenseForm, layout_.words, layout_.stages(), layout_.encoding, modulus_};
  }
  [[nodiscard]] std::string whereabouts() const {
    return fmt::format("layer {} of {}, with {} of at most {} passes done", stage_,
                       layout_.stages(), residues_.passes_done(), residues_.passes());
  }
  std::span<Word> layer() { return problem_.layer(stage_, counts_); }
  std::span<Word> piece_at(std::size_t at) {
    return layer().subspan(at, std::min(kWordsOfPiece, layer().size() - at));
  }
  /// Half a stage could not be saved, so one is stopped only if nothing would be.
  [[nodiscard]] Runtime workers() const {
    return seat_.saving || seat_.team ? without_stop(runtime_) : runtime_;
  }

  void require_sum(Word found) {
    if (found == sum_) return;
    is_sound_ = false;
    refuse_damaged_layer(fmt::format("layer {}", stage_), host_name());
  }

  void start_pass(std::size_t pass) {
    stage_ = 0;
    found_.clear();
    // Clearing gigabytes takes seconds. Within a team only the leader may stop, between rounds.
    const bool is_fresh = counts_.size() < layout_.words;
    while (counts_.size() < layout_.words) {
      if (!seat_.team) runtime_.check();
      counts_.resize(std::min(counts_.size() + kWordsOfPiece, layout_.words));
    }
    if (!is_fresh) {
      workers().parallel_for((layer().size() - 1) / kWordsOfPiece + 1, [&](std::uint64_t number) {
        std::ranges::fill(piece_at(number * kWordsOfPiece), 0);
      });
    }
    pass_ = pass;
    sum_ = counts_[layout_.root] = residues_.one(pass);
  }

  /// Goes on to this rank's next pass if need be. False if it has none.
  bool has_pass() {
    if (pass_ && residues_.is_wanted(*pass_)) return true;
    pass_.reset();
    const std::size_t ranks = seat_.team ? seat_.communicator->ranks() : 1;
    for (std::size_t pass = seat_.team ? seat_.communicator->rank() : 0;
         pass < residues_.passes() && !pass_; pass += ranks) {
      if (residues_.is_wanted(pass)) start_pass(pass);
    }
    return pass_.has_value();
  }

  void do_stage(std::size_t pass) {
    constexpr double kNanosecondsPerNode = 10;
    runtime_.spend(problem_.size().pass_nanoseconds / kNanosecondsPerNode /
                   static_cast<double>(layout_.stages()));
    const Arithmetic arithmetic = residues_.arithmetic(pass);
    has_changed_ = true;
    is_sound_ = false;
    const Runtime runtime = workers();
    const auto [before, after] = in_groups(
        problem_.groups(stage_), runtime,
        [&](std::uint64_t group) { return problem_.advance(stage_, group, arithmetic, counts_); });
    require_sum(before);
    sum_ = after;
    ++stage_;
    while (found_.size() < layout_.goals.size() && layout_.goals[found_.size()].stages == stage_)
      found_.emplace_back(problem_.read(found_.size(), arithmetic, counts_, runtime));
    is_sound_ = true;
    if (stage_ < layout_.stages()) return;
    const Value result = Value::List{pass, Value(found_)};
    residues_.add(Items(result));
    pass_.reset();
  }

  void do_round(std::uint64_t stages) {
    for (; stages > 0 && has_pass(); --stages) do_stage(pass_.value());
    if (!seat_.team) return;
    for (const Value& known : seat_.team->gather(residues_.known())) residues_.add(Items(known));
    has_changed_ = true;
  }

  [[noreturn]] void follow() {
    seat_.follow(
        identity(), [] {},
        [&](Items order) {
          const std::uint64_t stages = order.word();
          residues_.add(order.list());
          do_round(stages);
        });
  }

  const DenseProblem& problem_;
  DenseProblem::Layout layout_;
  Word modulus_;
  const Runtime& runtime_;
  Seat seat_;
  Reservation memory_;
  Residues residues_;

  std::optional<std::size_t> pass_;
  std::uint64_t stage_ = 0;
  Words counts_;
  Word sum_ = 0;       // Of the counts, as they were written.
  Value::List found_;  // The words of the goals that this pass has reached.

  std::uint64_t stages_per_round_ = 1;
  std::string path_;
  bool has_changed_ = false;
  bool has_file_ = false;
  bool is_sound_ = true;
};

}  // namespace

double DenseSize::nanoseconds(Word modulus) const {
  return pass_nanoseconds * (modulus != 0 ? 1 : 1 + count_bits / 64);
}

DenseProblem::Sums in_groups(std::uint64_t groups, const Runtime& runtime,
                             const std::function<DenseProblem::Sums(std::uint64_t)>& advance) {
  std::atomic<Word> before = 0;
  std::atomic<Word> after = 0;
  runtime.parallel_for(groups, [&](std::uint64_t group) {
    const DenseProblem::Sums sums = advance(group);
    before += sums.before;
    after += sums.after;
  });
  return {before, after};
}

std::vector<Integer> count_goals(const DenseProblem& problem, Word modulus, const Runtime& runtime,
                                 Seat seat) {
  return DenseExecution(problem, modulus, runtime, std::move(seat)).run();
}

Answer count_dense(const DenseProblem& problem, const Job& job, const Runtime& runtime, Seat seat) {
  return {.quantities = {{"count",
                          count_goals(problem, job.working_modulus, runtime, std::move(seat))[0]}},
          .nodes = static_cast<std::uint64_t>(problem.size().states)};
}

Estimate estimate_dense(const DenseSize& size, const Job& job, const Runtime& runtime) {
  constexpr double kUnknown = std::numeric_limits<double>::infinity();
  const auto exactly = [](double value) { return Interval{value, value, value}; };
  const double seconds = size.nanoseconds(job.working_modulus) / 1e9 / runtime.threads();
  return {.nodes = exactly(size.states),
          .count = {0, kUnknown, kUnknown},
          .seconds = {seconds / 4, seconds, seconds * 4},
          .widest_layer = WidestLayer{exactly(size.widest), exactly(size.bytes)}};
}

}  // namespace census::detail
