#include <enumerators/puzzles/circles/josephus.hpp>

#include <census/base/error.hpp>
#include <enumerators/puzzles/circles/ceilings.hpp>

#include <set>

namespace census::detail {
namespace {

/// A run of those who stay or leave ends wherever just one of two neighbours stays.
Value runs_of(const std::vector<Integer>& kept, const Integer& n) {
  std::set<Integer> ends;
  for (const Integer& place : kept) {
    for (const Integer& end : {Integer(place - 1), place}) {
      if (ends.erase(end) == 0) ends.insert(end);
    }
  }
  ends.insert(n);
  // The first run is of those who stay. So 0 is in the set if place 1 stays, and then ends nothing.
  if (ends.erase(0) == 0) ends.insert(0);
  Value::List lengths;
  Integer start = 0;
  for (const Integer& end : ends) lengths.emplace_back(Integer(end - std::exchange(start, end)));
  return lengths;
}

Answer places(const Job& job, const Runtime& runtime) {
  require_fitting_options(job);
  const Params& params = job.params;
  const Integer largest = params.integer("n") * params.integer("step");
  return with_circle(params, largest, [&](const auto& circle) -> Answer {
    Pacer pacer(runtime);
    if (circle.turn > 0) return {{{"leaver", leaver(circle, circle.n - circle.turn, pacer)}}};
    require_room_for(circle.keep, params, runtime);
    std::vector<Integer> kept(circle.keep);
    for (int before = 0; before < circle.keep; ++before)
      kept[before] = leaver(circle, before, pacer);
    if (job.quantity == "runs") return {{{"runs", runs_of(kept, circle.n)}}};
    const Integer last = kept[0];
    std::sort(kept.begin(), kept.end());
    return {{{"survivor", last}, {"survivors", Value::List(kept.begin(), kept.end())}}};
  });
}

/// Sizes among which are all at which `place` leaves `before` turns from the end. The values of d
/// do not depend on the size, and each fits at most one.
void add_candidates(const Circle<Integer>& circle, const Integer& place, int before,
                    std::set<Integer>& sizes, Pacer& pacer) {
  const Integer passed = circle.step - 1;
  const Integer position = (place - circle.from) * (circle.backwards ? -1 : 1);
  for (Integer d = first_d(circle, before); d <= circle.step * circle.n;
       d += (d - 1) / passed + 1) {
    pacer.step(64 * circle.weight());
    const Integer& divisor = position < 0 ? passed : circle.step;
    if ((position + d) % divisor == 0) sizes.insert((position + d) / divisor);
  }
}

/// Tait's question.
Answer sizes(const Job& job, const Runtime& runtime) {
  require_fitting_options(job);
  const Integer& place = job.params.integer("place");
  Circle<Integer> circle(job.params);
  if (circle.step == 1) throw OutOfReach("<<method formula>> gives sizes for a step of 2 or more");
  const Integer least = std::max<Integer>({place, circle.from, circle.keep});
  Pacer pacer(runtime);
  std::set<Integer> found;
  for (int before = 0; before < circle.keep; ++before) {
    std::set<Integer> candidates;
    circle.n = job.params.integer("n");
    add_candidates(circle, place, before, candidates, pacer);
    for (const Integer& size : candidates) {
      circle.n = size;
      if (least <= size && size <= job.params.integer("n") &&
          leaver(circle, before, pacer) == place)
        found.insert(size);
    }
    require_room_for(static_cast<double>(found.size()), job.params, runtime);
  }
  return {{{"sizes", Value::List(found.begin(), found.end())}}};
}

Answer order(const Job& job, const Runtime& runtime) {
  require_fitting_options(job);
  const Integer& n = job.params.integer("n");
  require_room_for(n.get_d(), job.params, runtime);
  Value::List leavers(n.get_ui());
  with_circle(job.params, n * job.params.integer("step"), [&](const auto& circle) {
    Pacer pacer(runtime);
    for (std::size_t before = 0; before < leavers.size(); ++before, pacer.step(8))
      leavers[leavers.size() - 1 - before] = leaver(circle, before, pacer);
  });
  return {{{"order", leavers}}};
}

}  // namespace

Method josephus_formula() {
  return {.name = "formula",
          .quantities = {"survivor", "survivors", "sizes", "runs", "leaver"},
          .evaluate =
              [](const Job& job, const Runtime& runtime) {
                return (job.quantity == "sizes" ? sizes : places)(job, runtime);
              },
          .solve = places,
          .plan_rows = plan_rows_by_formula};
}

Method josephus_turns() {
  return {.name = "turns", .quantities = {"order"}, .evaluate = order, .shares = {"formula"}};
}

}  // namespace census::detail
