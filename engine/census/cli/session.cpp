#include <census/cli/session.hpp>

#include <census/text/parse.hpp>
#include <census/text/json.hpp>
#include <census/jobs/codec.hpp>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>

namespace census::detail {
namespace {

std::atomic<const Runtime*> running = nullptr;

void on_signal(int) {
  if (const Runtime* runtime = running.load()) runtime->request_stop();
}

ProgressDisplay::Mode progress_mode(const Invocation& call) {
  if (!call.has("progress")) return ProgressDisplay::Mode::automatic;
  return static_cast<ProgressDisplay::Mode>(
      parse_choice(call.text("progress"), "--progress", {"auto", "always", "never"}));
}

Resources resources_of(const Invocation& call, ProgressDisplay& display) {
  Resources resources = call.resources();
  resources.on_progress = [&display](const Progress& progress) { display.show(progress); };
  return resources;
}

Shard shard_of(const Invocation& call) {
  for (const char* option : {"shard", "checkpoint-every"}) {
    if (call.has(option) && !call.has("checkpoint"))
      throw UsageError("--{} needs --checkpoint", option);
  }
  if (!call.has("shard")) return {};
  const std::vector<std::string_view> parts = split(call.options.at("shard"), '/');
  if (parts.size() != 2)
    throw UsageError("--shard must be I/N, such as 0/8, not {}", quote(call.text("shard")));
  const Integer of = parse_integer(parts[1], "N in --shard I/N", 1, Shard::kMostShards);
  const Integer index = parse_integer(parts[0], "I in --shard I/N", 0, of - 1);
  return {static_cast<std::uint32_t>(index.get_ui()), static_cast<std::uint32_t>(of.get_ui())};
}

std::string checkpoint_path(const Invocation& call, Shard shard) {
  constexpr std::string_view kSlot = "{shard}";
  if (!shard.is_shard() && call.text("checkpoint").find(kSlot) != std::string::npos)
    throw UsageError("{} in --checkpoint needs --shard", kSlot);
  return replaced(call.text("checkpoint"), kSlot, std::to_string(shard.index));
}

/// Whether writing to `output` would replace `path`.
bool overwrites(const std::string& output, const std::string& path) {
  const auto resolved = [](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored)
        .string();
  };
  if (output.empty() || path.empty() || path == "-" || path == "/dev/null") return false;
  return resolved(path) == resolved(output) || resolved(path) == resolved(output) + ".partial";
}

void refuse_to_overwrite(const Invocation& call, const std::string& option,
                         const std::string& path) {
  if (overwrites(call.text(option), path))
    throw UsageError("--{} would overwrite {}, which this command needs", option, path);
}

}  // namespace

std::string& program_name() {
  static std::string name = "census";
  return name;
}

void tell(std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program_name(), message).c_str(), stderr);
}

void warn_of(const Family& family, const Params& params) {
  if (!family.warnings) return;
  for (const std::string& warning : family.warnings(params)) tell("warning: " + warning);
}

std::string shard_text(Shard shard) {
  return fmt::format("{} is finished; {} merge on the checkpoints of all shards gives the result\n",
                     shard.text(), program_name());
}

Session::Session(const Invocation& call)
    : call_(call),
      display_(progress_mode(call)),
      runtime_(resources_of(call, display_)),
      shard_(shard_of(call)),
      runner_{.cluster = call.cluster} {
  for (const std::string& path : call.paths) protect(path);
  for (const char* option : {"into", "suite", "compare"}) protect(call.text(option));
  protect(checkpoint_path(call, shard_));
  protect_files(call.family, call.settings);
  refuse_to_overwrite(call, "report", call.text("output"));
  refuse_to_overwrite(call, "output", call.text("report"));
  if (call.has("checkpoint-every"))
    runner_.save_every = parse_duration(call.text("checkpoint-every"), "--checkpoint-every");
  runner_.hint = [this](const std::string& hint) {
    display_.erase();
    tell(hint);
  };
  running = &runtime_;
  // Without SA_RESTART, so that a wait for input ends too.
  struct sigaction action {};
  action.sa_handler = on_signal;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1})
    sigaction(signal, &action, &old_actions_[signal]);
}

Session::~Session() {
  for (const auto& [signal, action] : old_actions_) sigaction(signal, &action, nullptr);
  running = nullptr;
}

void Session::protect(const std::string& path) const {
  for (const char* option : {"output", "report"}) refuse_to_overwrite(call_, option, path);
}

void Session::protect_files(const Family* family, const std::vector<Setting>& settings) const {
  if (family == nullptr) return;
  for (const Parameter& parameter : family->parameters) {
    for (const Setting& setting : settings) {
      if (parameter.kind == Parameter::Kind::file && setting.name == parameter.name)
        protect(setting.value.text());
    }
  }
}

void Session::open_checkpoint(const Jobs& jobs) {
  if (!call_.has("checkpoint")) return;
  bool searches = !shard_.is_shard();
  jobs([&](const Job& job) { return !(searches |= bool(job.method->tree)); });
  if (!searches) throw UsageError("--shard needs a tree search, such as --method search");
  checkpoint_ = std::make_unique<Checkpoint>(checkpoint_path(call_, shard_), shard_);
  runner_.checkpoint = checkpoint_.get();
  bool is_ours = checkpoint_->first_job().empty();
  jobs([&](const Job& job) { return !(is_ours |= checkpoint_->holds(name_of(job))); });
  if (!is_ours)
    throw UsageError("{} is a checkpoint of another job: {}", checkpoint_->path(),
                     checkpoint_->first_job());
}

Answer Session::run(const Job& job) const {
  Answer answer = runner_(job, runtime_);
  display_.erase();
  return answer;
}

void Session::run_shard(const Jobs& jobs) const {
  write([&](Output& output) {
    // Every job is noted first, so that a shard that stops between two is not taken for finished.
    for (const bool runs : {false, true}) {
      jobs([&](const Job& job) {
        if (!job.method->tree) return true;
        if (runs) (void)run(job);
        if (!checkpoint_->holds(name_of(job)))
          checkpoint_->put({name_of(job), encode(job_value(job))}, {});
        return true;
      });
      checkpoint_->flush();
    }
    Json json = Json::object();
    json.set("format", kJsonFormat)
        .set("complete", false)
        .set("shard", shard_.index)
        .set("shards", shard_.of);
    output.write(call_.has("json") ? json.line() : shard_text(shard_));
  });
}

void Session::write(const std::function<void(Output&)>& produce,
                    const Output::Mark& resume_at) const {
  Output output(call_.text("output"), runtime_, resume_at);
  try {
    try {
      produce(output);
    } catch (const Error& error) {
      if (checkpoint_ && error.code() != ExitCode::resources) checkpoint_->flush();
      throw;
    }
  } catch (const Stopped& stop) {
    const std::string partial = output.keep_partial();
    if (partial.empty()) throw;
    throw Stopped(fmt::format("{}; the output so far is in {}", stop.what(), partial));
  }
  if (checkpoint_) checkpoint_->flush();
  output.commit();
}

}  // namespace census::detail
