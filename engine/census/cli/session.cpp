#include <census/cli/session.hpp>

#include <census/cli/overwrites.hpp>
#include <census/io/json.hpp>
#include <census/text/parse.hpp>

namespace census::detail {
namespace {

ProgressDisplay::Mode progress_mode(const Invocation& call) {
  if (!call.has("progress")) return ProgressDisplay::Mode::automatic;
  return static_cast<ProgressDisplay::Mode>(
      parse_choice(call.text("progress"), "--progress", {"auto", "always", "never"}));
}

}  // namespace

std::string shard_text(Shard shard) {
  return fmt::format("{} is finished; {} merge on the checkpoints of all shards gives the result\n",
                     shard.text(), program_name());
}

Session::Session(const Invocation& call)
    : call_(call),
      display_(progress_mode(call)),
      run_(call.run_options()),
      watchdog_(run_.resources.memory.value_or(0)) {
  protect_named_files(call);
  // The output shares the time limit, since it may have to wait for its reader.
  cancellation_ = signals_.token().child(std::exchange(run_.resources.time_limit, std::nullopt));
  run_.resources.cancellation = cancellation_;
  run_.resources.on_progress = [this](const Progress& progress) { display_.show(progress); };
  run_.resources.on_input = [this](const std::string& path) { protect(call_, path); };
  run_.resources.on_message = [this](const std::string& message) {
    display_.erase();
    tell(message);
  };
  run_.on_start = [this] { output(); };
}

api::Request Session::request() const { return call_.request(run_); }

Output& Session::output() {
  display_.erase();
  if (!output_) output_.emplace(call_.text("output"), cancellation_);
  return *output_;
}

void Session::write(const std::function<void()>& produce) {
  try {
    produce();
  } catch (...) {
    if (output_) output_->give_up();
    throw;
  }
  output().commit();
}

void Session::write(std::string_view text) {
  write([&] { output().write(text); });
}

void Session::report_shard() {
  Json json = Json::object();
  json.set("format", kJsonFormat)
      .set("complete", false)
      .set("shard", run_.shard.index)
      .set("shards", run_.shard.of);
  write(call_.has("json") ? json.line() : shard_text(run_.shard));
}

}  // namespace census::detail
