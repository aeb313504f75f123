// The record's answer is the list of counts. Until it has one, the layers are in a file beside it.

#include <census/strips/dense_sweep.hpp>

#include <filesystem>

namespace census::detail {

bool beats_transfer_matrix(const DenseSize& dense, std::uint64_t size, std::uint64_t last,
                           std::uint64_t modulus, const Runtime& runtime) {
  constexpr double kTimePerNumberedState = 1500;  // In nanoseconds.
  constexpr double kTimePerPlannedSize = 3e6;
  constexpr double kBytesPerNumberedState = 100;
  const double states = dense.states / static_cast<double>(size);
  const double growth = static_cast<double>(last) / static_cast<double>(size);
  const double time = dense.nanoseconds(modulus) * growth * (modulus != 0 ? 1 : growth) +
                      kTimePerPlannedSize * static_cast<double>(last);
  return time < kTimePerNumberedState * states ||
         kBytesPerNumberedState * states > static_cast<double>(runtime.memory());
}

std::vector<Integer> sweep_dense(const DenseProblem& problem, std::uint64_t modulus,
                                 const SavedSweep::Place& place, const Runtime& runtime) {
  const std::string mark = digest_text(mix(problem.layout().encoding) ^ modulus);
  std::optional<Saving> saving = place ? place("the dense sweep " + mark) : std::nullopt;
  if (saving) saving->snapshot.file = fmt::format("{}-{}-sweep", saving->checkpoint_path, mark);
  std::vector<Integer> counts;
  if (saving && !saving->snapshot.record.answer.empty()) {
    const Value saved = decode(saving->snapshot.record.answer);
    for (Items items(saved); !items.empty();) counts.push_back(items.integer());
  } else {
    Seat seat;
    seat.saving = saving;
    if (saving) {
      seat.saving.value().store = [&own = *saving](const Snapshot& latest, bool at_once) {
        own.store(own.snapshot = latest, at_once);
      };
    }
    counts = count_goals(problem, modulus, runtime, std::move(seat));
    for (Integer& count : counts) count = modulus != 0 ? count % modulus : count;
    if (!saving) return counts;
    saving->snapshot.record.answer = encode(Value::List(counts.begin(), counts.end()));
    saving->store(saving->snapshot, true);
  }
  std::error_code ignored;
  for (const char* ending : {"", ".partial"})
    std::filesystem::remove(saving->snapshot.file + ending, ignored);
  return counts;
}

}  // namespace census::detail
