// Ball, chapter 1: the least step that removes one group of a given circle before the other.

#include <enumerators/puzzles/circles/halves.hpp>

#include <census/base/error.hpp>

#include <numeric>

namespace census::detail {
namespace {

/// Steps that differ by a multiple of every size of the circle remove the same people.
Answer least_step(const Job& job, const Runtime& runtime) {
  const std::string& row = job.params.text("row");
  const int people = static_cast<int>(row.size());
  Bits leavers = 0;
  for (int place = 0; place < people; ++place)
    leavers |= Bits{row[place] == (job.params.flag("others") ? 'B' : 'A')} << place;
  std::uint64_t period = 1;
  for (int gone = 0; gone < size_of(leavers); ++gone) period = std::lcm(period, people - gone);
  for (std::uint64_t step = 1; step <= period; ++step) {
    runtime.charge(people * people);
    for (int from = 0; from < people; ++from) {
      if (first_to_leave(people, size_of(leavers), step, from) == leavers)
        return {{{"from", from + 1}, {"step", step}}};
    }
  }
  return {{{"from", {}}, {"step", {}}}};
}

void check_row(Params& params, const Record&) {
  const std::string& row = params.text("row");
  if (row.empty() || row.size() > 40 || row.find_first_not_of("AB") != std::string::npos)
    throw UsageError("<<row>> must be 1 to 40 letters, each A or B");
}

}  // namespace

Family ball_five_and_five() {
  return {
      .name = "ball-five-and-five",
      .summary = "the least step, from any place, that removes the As of a circle first",
      .parameters = {Parameter::text("row", "ABABBABABA", "the circle"),
                     Parameter::flag("others", "remove the Bs")},
      .resolve = check_row,
      .methods = {{.name = "simulation", .quantities = {"step", "from"}, .evaluate = least_step}},
      .help = {.one_off = true},
  };
}

}  // namespace census::detail
