// Ball, chapter 1: people stand in a circle, and every step-th leaves.

#include <census/enumerators/circles/josephus.hpp>

#include <census/core/error.hpp>
#include <census/core/parse.hpp>

namespace census::detail {
namespace {

void resolve(Params& params, const Record&) {
  for (const char* option : {"keep", "from"}) {
    if (params.integer(option) <= params.integer("n")) continue;
    throw UsageError("--{} must be from 1 to --n, which is {}, not {}", option, params.integer("n"),
                     params.integer(option));
  }
}

/// Round the circle from place 1: so many stay, so many leave, so many stay, and so on.
Value runs(const Job& job, const Ask& ask) {
  const Answer kept = ask({.quantity = "survivors"});
  std::vector<Integer> lengths{0};
  Integer last = 0;
  for (const Value& survivor : kept.quantities.at("survivors").as<Value::List>()) {
    const Integer gap = survivor.as<Integer>() - std::exchange(last, survivor.as<Integer>()) - 1;
    if (gap > 0) lengths.insert(lengths.end(), {gap, 0});
    ++lengths.back();
  }
  if (last < job.params.integer("n")) lengths.emplace_back(job.params.integer("n") - last);
  return Value::List(lengths.begin(), lengths.end());
}

}  // namespace

Answer survivors_answer(const Params& params, const Integer& last, std::vector<Integer> kept) {
  if (params.has("place")) throw UsageError("--place goes with list, or with --of sizes");
  std::sort(kept.begin(), kept.end());
  return {.quantities = {{"survivor", last}, {"survivors", Value::List(kept.begin(), kept.end())}}};
}

Value collect(const Runtime& runtime, const std::function<void(Listing&)>& list) {
  constexpr double kBytesPerNumber = 400;  // As a value, and again on its way out as JSON.
  Value::List numbers;
  Listing listing(ListFormat::text, Shape::sequence, [&](std::string_view lines) {
    for (const std::string_view line : split(trim(lines), '\n')) {
      numbers.emplace_back(Integer(std::string(line)));
    }
    runtime.require_memory(kBytesPerNumber * static_cast<double>(numbers.size()),
                           "holding this list, which the verb list would stream,");
  });
  list(listing);
  return numbers;
}

Family josephus() {
  return {
      .name = "josephus",
      .summary = "every step-th person leaves a circle: who is left? (Ball)",
      .parameters = {Parameter::integer("n", 41, 1, {}, "people in the circle"),
                     Parameter::integer("step", 3, 1, {}, "every step-th leaves"),
                     Parameter::integer("keep", 1, 1, 1'000'000, "how many survive"),
                     Parameter::integer("from", 1, 1, {}, "the place that is counted first"),
                     Parameter::flag("backwards", "count the other way round"),
                     Parameter::integer("place", {}, 1, {}, "list the sizes at which it survives")},
      .resolve = resolve,
      .methods = {with_quantity(josephus_recurrence(), "runs", runs),
                  with_quantity(josephus_formula(), "runs", runs),
                  with_quantity(josephus_simulation(), "runs", runs)},
      .examples = {"table josephus --n 1..1e6 --step 3 --output /dev/null",
                   "solve josephus --keep 2", "solve josephus --n 10^100",
                   "list josephus --n 2e6 --place 1"},
  };
}

}  // namespace census::detail
