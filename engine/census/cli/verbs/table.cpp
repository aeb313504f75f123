#include <census/tables/output_position.hpp>
#include <census/cli/verb.hpp>
#include <census/text/parse.hpp>
#include <census/base/version.hpp>
#include <census/tables/coverage.hpp>
#include <census/tables/table_format.hpp>

namespace census::detail {
namespace {

std::optional<Integer> row_offset(const Invocation& call, TableFormat format, const Grid& grid) {
  if (format != TableFormat::bfile) {
    if (call.has("offset")) throw UsageError("--offset numbers the rows of --format bfile only");
    return {};
  }
  if (call.has("digest")) throw UsageError("a b-file has no room for --digest");
  if (call.has("offset")) return parse_integer(call.text("offset"), "--offset");
  if (grid.axes.size() == 1 && grid.axes[0].range({}).stride == 1 && !call.has("by")) return {};
  throw UsageError(
      "a b-file with a stride, two indices or --by needs --offset, the number of its first row");
}

/// What a b-file says of itself: the command, less whatever cannot change the values.
std::vector<std::string> provenance(const Invocation& call, const Job& job) {
  std::string command = fmt::format("{} table {}", program_name(), job.family->name);
  for (const Setting& setting : call.settings) {
    const std::string value = (setting.is_index ? setting.name + '=' : "") + setting.value.text();
    const bool is_plain = value.find_first_of(" !\"#$&()*;<>?[\\]`|") == std::string::npos;
    command += fmt::format(fmt::runtime(is_plain ? " --{}={}" : " --{}='{}'"),
                           setting.is_index ? "for" : setting.name, value);
  }
  for (const char* option : {"of", "by", "up-to", "offset"}) {
    if (call.has(option)) command += fmt::format(" --{}={}", option, call.text(option));
  }
  return {fmt::format("{} ({}): {}", job.family->name, job.quantity, job.family->summary),
          fmt::format("Computed by census {}: {} --method={} --format=bfile", version(), command,
                      job.method->name)};
}

class Table final : public RowSink {
 public:
  Table(const Invocation& call, Session& session)
      : session_(session),
        runtime_(session.runtime()),
        grid_(checked_grid(call, runtime_)),
        confirms_(call.has("confirm")),
        request_(request_of(call)),
        first_job_(*call.family, grid_.params(first_indices()), request_.question),
        format_(
            static_cast<TableFormat>(call.format({"text", "bfile", "csv", "jsonl", "markdown"}))),
        writer_(format_, index_names(), first_job_, row_offset(call, format_, grid_)),
        header_(writer_.header(provenance(call, first_job_))),
        identity_(provenance(call, first_job_).back() + std::to_string(static_cast<int>(format_))),
        coverage_(grid_, request_.question) {
    // Rows that were written without a check must not pass for checked ones.
    if (confirms_)
      identity_ += fmt::format(" {} {}", request_.choice.effort, join(request_.choice.methods));
    for (const std::string& index : unbraced_indices(*call.family, call.settings))
      tell(fmt::format("warning: in a text option, only {{{0}}} stands for the index {0}", index));
    warn_of(*first_job_.family, first_job_.params);
    if (call.has("effort") && !confirms_) throw UsageError("--effort goes with --confirm");
    if (first_job_.digest && !first_job_.by.empty()) {
      throw UsageError("a table has room for --digest or --by, not both");
    }
  }

  void run() {
    const std::uint64_t saved_rows = sweeps() ? kRowsLookedUp : TableRun::kAllRows;
    const Jobs jobs = [&](const auto& visit) { for_jobs(saved_rows, visit); };
    session_.open_checkpoint(jobs);
    if (session_.shard().is_shard()) return session_.run_shard(jobs);
    const Checkpoint* checkpoint = session_.runner().checkpoint;
    request_.choice.saves_answers =
        checkpoint != nullptr && !checkpoint->holds(OutputPosition::name_for(first_job_));
    if (sweeps()) bookmark_.emplace(session_, first_job_, identity_);
    session_.write([&](Output& output) { write(output); },
                   bookmark_ ? bookmark_->mark() : Output::Mark());
    if (!confirms_) return;
    if (const std::uint64_t earlier = written_.rows - coverage_.rows(); earlier > 0)
      tell(fmt::format("an earlier run checked the first {} rows; what follows is about the rest",
                       earlier));
    if (coverage_.rows() == 0) return;
    if (coverage_.independent() < 2) tell("warning: some rows had no second, independent method");
    tell(fmt::format("independent methods at every row: {}; ran: {}", coverage_.independent(),
                     coverage_.text()));
  }

 private:
  void for_jobs(std::uint64_t rows, const std::function<bool(const Job&)>& visit) const {
    for (GridCursor cursor(grid_.axes, runtime_); rows-- > 0 && cursor.advance();) {
      for (const Job& job : unbudgeted_jobs(*grid_.family, grid_.params(cursor.indices()),
                                            request_.question, request_.choice.methods)) {
        if (!visit(job)) return;
      }
    }
  }

  bool sweeps() { return TableRun(request_, true, *this, runtime_).sweeps(); }

  void write(Output& output) {
    output_ = &output;
    TableRun table(request_, bookmark_ || !request_.choice.saves_answers, *this, runtime_);
    if (output.has_resumed()) {
      written_ = bookmark_->written();
      table.skip(written_.rows);
      writer_.skip(first_indices(), bookmark_->first_answer(), written_.lines);
      header_.clear();
    }
    try {
      table.advance();
      if (bookmark_) bookmark_->finish();
    } catch (const Stopped& stop) {
      if (bookmark_) bookmark_->save(written_, output);
      throw Stopped(fmt::format("{} after {} rows; the table is not complete", stop.what(),
                                written_.lines + output.lines_of_broken_write()));
    }
  }

  static Grid checked_grid(const Invocation& call, const Runtime& runtime) {
    Grid grid = make_grid(*call.family, call.settings, runtime);
    if (grid.axes.empty()) {
      throw UsageError("a table needs an index: a range on an option, such as --{} 3..8, or --for",
                       call.family->parameters.empty() ? "n" : call.family->parameters[0].name);
    }
    grid.validate(runtime);
    return grid;
  }

  [[nodiscard]] TableRequest request_of(const Invocation& call) const {
    TableRequest request{grid_, call.question(), confirms_ ? call.choice() : MethodChoice{.effort = 0}};
    if (!request.choice.methods.empty()) request.question.method = request.choice.methods[0];
    request.choice.evaluate = [this](const Job& job, const Runtime&) {
      return bookmark_ ? evaluate(job, runtime_) : session_.run(job);
    };
    return request;
  }

  [[nodiscard]] Record first_indices() const {
    GridCursor cursor(grid_.axes, runtime_);
    cursor.advance();
    return cursor.indices();
  }

  [[nodiscard]] std::vector<std::string> index_names() const {
    std::vector<std::string> names;
    names.reserve(grid_.axes.size());
    for (const Axis& axis : grid_.axes) names.push_back(axis.name);
    return names;
  }

  [[nodiscard]] Answer compute(const Params& params, std::uint64_t number) const override {
    return confirm(*grid_.family, params, request_.question, number, request_.choice, runtime_);
  }

  void take(std::span<const Row> rows) override {
    Text text;
    for (const Row& row : rows) {
      writer_.append(row.indices, row.answer, text);
      if (confirms_) coverage_.add(row.indices, row.answer.methods);
    }
    if (!rows.empty()) put(text, rows.size());
  }

  Renderer renderer_for(const RowBlock& block) override { return writer_.renderer_for(block); }

  void take(const RowBlock& block, const Text& text) override {
    if (confirms_) coverage_.add(block, block.rows);
    put(text, block.rows);
  }

  void put(const Text& text, std::uint64_t rows) {
    output_->write(std::exchange(header_, ""));
    output_->write(text.view());
    written_ = {written_.rows + rows, written_.lines + text.lines()};
    if (bookmark_) bookmark_->pass(written_, *output_);
  }

  Session& session_;
  const Runtime& runtime_;
  Grid grid_;
  bool confirms_;
  TableRequest request_;
  Job first_job_;
  TableFormat format_;
  TableWriter writer_;
  std::string header_;  // Written with the first row.
  std::string identity_;
  Coverage coverage_;
  std::optional<OutputPosition> bookmark_;  // Set if the table sweeps.
  Output* output_ = nullptr;
  Written written_;
};

ExitCode table(const Invocation& call) {
  Session session(call);
  Table(call, session).run();
  return ExitCode::done;
}

}  // namespace

Verb table_verb() {
  return {.name = "table",
          .summary = "one quantity over ranges such as --n 3..40",
          .options = with_job_options({"of", "for", "by", "up-to", "digest", "format", "offset",
                                       "confirm", "effort", "shard"}),
          .run = table};
}

}  // namespace census::detail
