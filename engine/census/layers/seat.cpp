#include <census/layers/seat.hpp>

#include <census/text/words.hpp>

namespace census::detail {

Seat::Seat(const Runtime& runtime, const char* suffix, Uses uses) {
  JobScope* const scope = runtime.scope();
  if (scope == nullptr) return;
  if (uses == Uses::checkpoint_and_ranks) communicator = scope->next_communicator(runtime);
  if (communicator && communicator->rank() != 0) {
    team = std::make_unique<Team>(*communicator);
    leaders_identity = team->broadcast();
  } else {
    saving = scope->next_part(suffix, runtime);
  }
}

std::optional<std::string> Seat::form() const {
  if (team) return Items(leaders_identity).text();
  const int format = saving ? LayerFileReader::format_of(saving->snapshot.file) : 0;
  if (!saving || format == 0) return {};
  if (format == 1) return "dp";
  return Items(LayerFileReader(saving->snapshot.file).header().identity).text();
}

std::string Seat::part() const {
  return saving ? saving->snapshot.file.substr(saving->checkpoint_path.size()) : "";
}

void Seat::require_own(const LayerFileHeader& header) const {
  const Snapshot& own = saving.value().snapshot;
  if (header.job != own.record.name)
    refuse_foreign_file(own.file, "another job, " + printable(header.job));
  if (header.part.value_or(part()) != part())
    refuse_foreign_file(own.file, "another search of this job");
}

void Seat::tell_of_fresh_start(const Runtime& runtime) const {
  runtime.tell(fmt::format(
      "the layers in {} were made by a program with other states, so this search starts again",
      saving.value().snapshot.file));
}

void Seat::recruit(const Value& identity, const Runtime& runtime) {
  if (!communicator->summon()) return communicator.reset();
  try {
    team = std::make_unique<Team>(*communicator);
    team->broadcast(identity);
    const Value::List all = team->gather(identity);
    if (std::count(all.begin(), all.end(), all[0]) != std::ssize(all))
      throw ResourceError("its states mean other things on other ranks");
  } catch (const Error& error) {
    if (error.code() == ExitCode::disagreement) throw;
    team.reset();
    communicator.reset();
    runtime.tell(fmt::format("this search runs on rank 0 alone; {}", error.what()));
  }
}

void Seat::follow(const Value& identity, const std::function<void()>& prepare,
                  const std::function<void(Items)>& obey) const {
  try {
    team->gather(identity);
    prepare();
    while (true) {
      const Value order = team->broadcast();
      obey(Items(order));
    }
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    team->resign(error != nullptr ? error->code() : ExitCode::resources, failure.what());
    throw Team::Dismissed();
  }
}

}  // namespace census::detail
