// Ball, chapter 1: people stand in a circle, and every step-th leaves.

#include <enumerators/puzzles/circles/josephus.hpp>

#include <census/base/error.hpp>

namespace census::detail {
namespace {

void resolve(Params& params, const Record&) {
  for (const char* option : {"keep", "from", "turn"}) {
    if (!params.has(option) || params.integer(option) <= params.integer("n")) continue;
    throw UsageError("<<{}>> must be from 1 to <<n>>, which is {}, not {}", option,
                     params.integer("n"), params.integer(option));
  }
}

Parameter turn() {
  Parameter option = Parameter::integer("turn", {}, 1, {}, "ask who is the turn-th to leave");
  option.quantity = "leaver";
  return option;
}

}  // namespace

void require_room_for(double places, const Params& params, const Runtime& runtime) {
  constexpr double kBytesPerPlace = 400;  // As a value, and again on its way out as JSON.
  runtime.require_memory(
      places * (kBytesPerPlace + static_cast<double>(bit_length(params.integer("n")))),
      "holding this list, which the verb list would stream,");
}

void require_fitting_options(const Job& job) {
  const bool lists = job.goal == Question::Goal::list;
  const bool evaluates = job.goal == Question::Goal::evaluate;
  if (job.params.has("turn") != (!lists && job.quantity == "leaver"))
    throw UsageError(
        "<<of leaver>> and <<turn>> must be used together, and only with the verbs solve, table "
        "and verify");
  if (evaluates && job.quantity == "sizes" && !job.params.has("place"))
    throw UsageError("<<of sizes>> and <<place>> must be used together");
  if (job.params.has("place") && !lists && !(evaluates && job.quantity == "sizes"))
    throw UsageError("<<place>> can be used only with the verb list, or with <<of sizes>>");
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
                     Parameter::integer("place", {}, 1, {}, "list the sizes at which it survives"),
                     turn()},
      .resolve = resolve,
      .methods = {josephus_recurrence(), josephus_formula(), josephus_simulation(),
                  josephus_turns()},
      .listed_shape = Shape::set,
      .help = {.examples = {"table josephus --n 1..1e6 --step 3 --output /dev/null",
                            "solve josephus --keep 2", "solve josephus --n 10^100",
                            "solve josephus --n 1e18 --turn 9e17",
                            "list josephus --n 2e6 --place 1"}},
  };
}

}  // namespace census::detail
