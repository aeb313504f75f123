#include <census/cli/bookmark.hpp>
#include <census/cli/verb.hpp>
#include <census/core/parse.hpp>
#include <census/core/version.hpp>
#include <census/io/json.hpp>
#include <census/io/table_format.hpp>
#include <census/scan/rows.hpp>
#include <census/scan/sweep.hpp>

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

class Table {
 public:
  Table(const Invocation& call, Session& session)
      : session_(session),
        runtime_(session.runtime()),
        grid_(checked_grid(call, runtime_)),
        panel_(call.has("confirm") ? std::optional(call.panel()) : std::nullopt),
        question_(first_question(call)),
        first_job_(*call.family, first_params(), question_),
        format_(
            static_cast<TableFormat>(call.format({"text", "bfile", "csv", "jsonl", "markdown"}))),
        writer_(format_, index_names(), first_job_, row_offset(call, format_, grid_)),
        header_(writer_.header(provenance(call, first_job_))),
        identity_(provenance(call, first_job_).back() + std::to_string(static_cast<int>(format_))) {
    if (panel_)
      panel_->evaluate = [&session](const Job& job, const Runtime&) { return session.run(job); };
    for (const std::string& index : unbraced_indices(*call.family, call.settings))
      tell(fmt::format("warning: in a text option, only {{{0}}} stands for the index {0}", index));
    warn_of(*first_job_.family, first_job_.params);
    if (call.has("effort") && !panel_) throw UsageError("--effort goes with --confirm");
    if (question_.digest && !question_.by.empty()) {
      throw UsageError("a table has room for --digest or --by, not both");
    }
  }

  void run() {
    const Jobs jobs = [this](const auto& visit) { for_jobs(visit); };
    session_.open_checkpoint(jobs);
    if (session_.share().is_shard()) return session_.run_shard(jobs);
    if (sweeps()) bookmark_.emplace(session_, first_job_, identity_);
    session_.write([&](Output& output) { write(output); },
                   bookmark_ ? bookmark_->mark() : Output::Mark());
    if (!panel_) return;
    if (coverage_.independent() < 2) tell("warning: some rows had no second, independent method");
    tell(fmt::format("independent methods at every row: {}; ran: {}", coverage_.independent(),
                     coverage_.text()));
  }

 private:
  void for_jobs(const std::function<bool(const Job&)>& visit) const {
    for (GridCursor cursor(grid_.axes, runtime_); cursor.advance();) {
      const Params params = grid_.params(cursor.indices());
      for (const Job& job :
           unbudgeted_jobs(*grid_.family, params, question_, panel_.value_or(Panel()).methods)) {
        if (!visit(job) || sweeps()) return;
      }
    }
  }

  void write(Output& output) {
    try {
      if (!bookmark_) return write_rows(grid_, output);
      write_sweeps(output);
      bookmark_->finish();
    } catch (const Stopped& stop) {
      if (bookmark_) bookmark_->save(written_, output);
      throw Stopped(fmt::format("{} after {} rows; the table is not complete", stop.what(),
                                written_ + output.lines_of_broken_write()));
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

  [[nodiscard]] Question first_question(const Invocation& call) const {
    Question question = call.question();
    if (panel_ && !panel_->methods.empty()) question.method = panel_->methods[0];
    return question;
  }

  [[nodiscard]] Params first_params() const {
    GridCursor cursor(grid_.axes, runtime_);
    cursor.advance();
    return grid_.params(cursor.indices());
  }

  [[nodiscard]] std::vector<std::string> index_names() const {
    std::vector<std::string> names;
    names.reserve(grid_.axes.size());
    for (const Axis& axis : grid_.axes) names.push_back(axis.name);
    return names;
  }

  void put(const Text& text, Output& output) {
    output.write(std::exchange(header_, ""));
    output.write(text.view());
    written_ += text.lines();
    if (bookmark_) bookmark_->pass(written_, output);
  }

  [[nodiscard]] Answer compute(const Params& params) const {
    if (panel_) return confirm(*grid_.family, params, question_, *panel_, runtime_);
    const Job job(*grid_.family, params, question_);
    return bookmark_ ? evaluate(job, runtime_) : session_.run(job);
  }

  void write_rows(const Grid& grid, Output& output) {
    evaluate_rows(
        grid, runtime_, [&](const Params& params) { return compute(params); },
        [&](std::span<const Row> rows) {
          Text text;
          for (const Row& row : rows) {
            writer_.append(row.indices, row.answer, text);
            if (panel_) coverage_.add(*grid.family, row.indices, row.answer.methods);
          }
          if (!rows.empty()) put(text, output);
        });
  }

  /// Whether the method can sweep the last axis, with every number in a machine word.
  [[nodiscard]] bool sweeps() const {
    const std::optional<Sweep>& sweep = first_job_.method->sweep;
    return sweep && !panel_ && grid_.last_axis_is_plain &&
           sweep->parameter == grid_.axes.back().name && sweep->quantity == first_job_.quantity;
  }

  void write_sweeps(Output& output) {
    const Axis& inner = grid_.axes.back();
    GridCursor outer(std::span(grid_.axes).first(grid_.axes.size() - 1), runtime_);
    Integer to_skip = output.has_resumed() ? bookmark_->rows() : 0;
    written_ = to_skip.get_ui();
    writer_.take_numbers(to_skip);
    if (output.has_resumed()) header_.clear();
    while (outer.advance()) {
      Range range = inner.range(outer.indices());
      const Integer skipped = std::min(to_skip, range.size());
      to_skip -= skipped;
      range.first += skipped * range.stride;
      if (range.size() == 0 || write_sweep_of(outer.indices(), range, output)) continue;
      write_rows(line_of(outer.indices(), range), output);
    }
  }

  /// The rows of the grid with these outer indices and this inner range.
  [[nodiscard]] Grid line_of(const Record& outer, const Range& inner) const {
    Grid line = grid_;
    line.axes.back().range = [inner](const Record&) { return inner; };
    for (Axis& axis : std::span(line.axes).first(line.axes.size() - 1)) {
      const Integer& index = outer.at(axis.name).as<Integer>();
      axis.range = [index](const Record&) { return Range{index, index}; };
    }
    return line;
  }

  /// False, with nothing written, if a number is too large for a sweep.
  bool write_sweep_of(Record indices, const Range& range, Output& output) {
    const std::string& name = grid_.axes.back().name;
    indices.set(name, range.back());
    const Params last = grid_.params(indices);
    const Integer limit = format_ == TableFormat::jsonl ? kLargestJsonNumber : Sweep::kLimit;
    const auto fits = [&](const Value& value) {
      return !value.is<Integer>() || (value.as<Integer>() >= 0 && value.as<Integer>() < limit);
    };
    if (!std::all_of(last.begin(), last.end(),
                     [&](const auto& field) { return fits(field.second); }) ||
        !fits(range.first) || !fits(range.stride) || !fits(writer_.take_numbers(0).value_or(0))) {
      return false;
    }
    indices.set(name, range.first);
    Progression shown{range.first.get_ui(), range.stride.get_si(), range.size().get_ui()};
    const Sweep::Cursor cursor =
        first_job_.method->sweep->start(grid_.params(indices), shown.rise, runtime_);
    if (const auto number = writer_.take_numbers(range.size()))
      shown = {number->get_ui(), 1, shown.length};
    write_sweep(cursor, shown, writer_.style(indices), runtime_,
                [&](const Text& text) { put(text, output); });
    return true;
  }

  Session& session_;
  const Runtime& runtime_;
  Grid grid_;
  std::optional<Panel> panel_;
  Question question_;
  Job first_job_;
  TableFormat format_;
  TableWriter writer_;
  std::string header_;  // Written with the first row.
  std::string identity_;
  std::optional<Bookmark> bookmark_;  // Set if the table sweeps.
  std::uint64_t written_ = 0;
  Coverage coverage_;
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
