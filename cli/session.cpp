#include <census/cli/session.hpp>

#include <census/core/parse.hpp>
#include <census/io/json.hpp>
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

Share share_of(const Invocation& call) {
  for (const char* option : {"shard", "checkpoint-every"}) {
    if (call.has(option) && !call.has("checkpoint"))
      throw UsageError("--{} needs --checkpoint", option);
  }
  if (!call.has("shard")) return {};
  const std::vector<std::string_view> parts = split(call.options.at("shard"), '/');
  if (parts.size() != 2)
    throw UsageError("--shard must be I/N, such as 0/8, not {}", quote(call.text("shard")));
  const Integer of = parse_integer(parts[1], "N in --shard I/N", 1, Share::kMostShards);
  const Integer index = parse_integer(parts[0], "I in --shard I/N", 0, of - 1);
  return {static_cast<std::uint32_t>(index.get_ui()), static_cast<std::uint32_t>(of.get_ui())};
}

std::string checkpoint_path(const Invocation& call, Share share) {
  constexpr std::string_view kSlot = "{shard}";
  std::string path = call.text("checkpoint");
  for (std::size_t at = 0; (at = path.find(kSlot)) != std::string::npos;) {
    if (!share.is_shard()) throw UsageError("{} in --checkpoint needs --shard", kSlot);
    path.replace(at, kSlot.size(), std::to_string(share.index));
  }
  return path;
}

/// A result must not replace a file that the command also reads or keeps.
void refuse_to_overwrite(const Invocation& call, Share share) {
  std::vector<std::string> kept = call.paths;
  kept.insert(kept.end(), {checkpoint_path(call, share), call.text("bfile"), call.text("into"),
                           call.text("suite"), call.text("compare")});
  for (const Setting& setting : call.settings) {
    const auto names_file = [&](const Parameter& parameter) {
      return parameter.name == setting.name && parameter.kind == Parameter::Kind::file;
    };
    if (call.family != nullptr &&
        std::any_of(call.family->parameters.begin(), call.family->parameters.end(), names_file))
      kept.push_back(setting.value.text());
  }
  const auto resolved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  for (const char* option : {"output", "report"}) {
    for (const std::string& path : kept) {
      if (!call.has(option) || path.empty() || path == "-" ||
          resolved(path) != resolved(call.text(option)))
        continue;
      throw UsageError("--{} would overwrite {}, which this command needs", option, path);
    }
    if (!call.text(option).starts_with("/dev/")) kept.push_back(call.text(option));
  }
}

}  // namespace

std::string& program_name() {
  static std::string name = "census";
  return name;
}

void tell(std::string_view message) {
  std::fputs(fmt::format("{}: {}\n", program_name(), message).c_str(), stderr);
}

std::string shard_text(Share share) {
  return fmt::format("{} is finished; {} merge on the checkpoints of all shards gives the result\n",
                     share.text(), program_name());
}

Session::Session(const Invocation& call)
    : call_(call),
      display_(progress_mode(call)),
      runtime_(resources_of(call, display_)),
      share_(share_of(call)),
      runner_{.crew = call.crew} {
  refuse_to_overwrite(call, share_);
  if (call.has("checkpoint-every"))
    runner_.save_every = parse_duration(call.text("checkpoint-every"), "--checkpoint-every");
  runner_.hint = [this](const std::string& hint) {
    display_.erase();
    tell(hint);
  };
  running = &runtime_;
  for (const int signal : {SIGINT, SIGTERM, SIGUSR1}) std::signal(signal, on_signal);
}

Session::~Session() { running = nullptr; }

void Session::open_checkpoint(const Jobs& jobs) {
  if (!call_.has("checkpoint")) return;
  bool searches = !share_.is_shard();
  jobs([&](const Job& job) { return !(searches |= bool(job.method->tree)); });
  if (!searches) throw UsageError("--shard needs a tree search, such as --method search");
  checkpoint_ = std::make_unique<Checkpoint>(checkpoint_path(call_, share_), share_);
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
        .set("shard", share_.index)
        .set("shards", share_.of);
    output.write(call_.has("json") ? json.line() : shard_text(share_));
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
