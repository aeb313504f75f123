#include <census/enumerators/circles/josephus.hpp>

#include <census/core/error.hpp>
#include <census/enumerators/circles/ring.hpp>
#include <census/scan/scan.hpp>

#include <cmath>

namespace census::detail {
namespace {

constexpr std::int64_t kLinesPerBlock = 8192;

/// The position of the one who leaves in the given turn, from 1. Let the count go on past n, so
/// that each who is passed over gets the next new number: the leaver holds `turn * step`, and each
/// round of the loop finds the number that he held one lap before.
template <class Int>
Int leaver(const Circle<Int>& circle, const Int& turn, Pacer& pacer) {
  Int number = turn * circle.step;
  while (number > circle.n) {
    pacer.step(circle.weight());
    number -= circle.n;
    number += (number - 1) / (circle.step - 1);
  }
  return number - 1;
}

template <class Int>
void count_laps_back(const Circle<Int>& circle, const Runtime& runtime, Listing& listing) {
  using Place = std::conditional_t<std::is_same_v<Int, Integer>, Integer, std::uint64_t>;
  const Int last = circle.narrow(std::min<Integer>(circle.n, listing.limit()));
  const auto per_block = static_cast<std::int64_t>(kLinesPerBlock / circle.weight() + 1);
  Int done = 0;
  const auto next = [&]() -> Block {
    if (done == last) return {};
    const Int first = done + 1;
    done = std::min<Int>(last, done + per_block);
    return [&, first, end = done](Text& text) {
      Pacer pacer(runtime);
      std::vector<Place> places;
      places.reserve(per_block);
      for (Int turn = first; turn <= end; ++turn) {
        places.push_back(circle.place(leaver(circle, turn, pacer), circle.n));
      }
      listing.encode_each(places, text);
    };
  };
  scan_in_order(runtime, next, [&](const Text& text) { return listing.write(text); });
}

Ring make_ring(const Params& params, const Runtime& runtime) {
  if (params.integer("n") > Ring::kMostPeople) {
    throw UsageError("--method simulation takes --n up to {}", Ring::kMostPeople);
  }
  runtime.require_memory(Ring::bytes_for(params.number("n")), "the circle");
  runtime.charge(8.0 * params.number("n"));
  return {params.number("n"), params.integer("step")};
}

Answer simulate_survivors(const Job& job, const Runtime& runtime) {
  Ring ring = make_ring(job.params, runtime);
  const Circle<std::int64_t> circle(job.params);
  std::vector<std::uint64_t> positions;
  for (std::int64_t left = circle.n - circle.keep; left > 0; left -= kLinesPerBlock) {
    runtime.check();
    positions.resize(std::min(left, kLinesPerBlock));
    ring.remove(positions);
  }
  positions.resize(circle.keep);
  ring.remove(positions);
  std::vector<Integer> kept;
  kept.reserve(positions.size());
  for (const std::int64_t position : positions) kept.emplace_back(circle.place(position, circle.n));
  return survivors_answer(job.params, kept.back(), kept);
}

}  // namespace

void simulate_leavers(const Params& params, const Runtime& runtime, Listing& listing) {
  if (params.has("place")) throw UsageError("--place needs --method recurrence");
  Ring ring = make_ring(params, runtime);
  const Circle<std::int64_t> circle(params);
  std::uint64_t left = std::min<std::uint64_t>(circle.n, listing.limit());
  const auto next = [&]() -> Block {
    if (left == 0) return {};
    std::vector<std::uint64_t> places(std::min<std::uint64_t>(left, kLinesPerBlock));
    left -= places.size();
    ring.remove(places);
    for (std::uint64_t& place : places)
      place = circle.place(static_cast<std::int64_t>(place), circle.n);
    return
        [&listing, places = std::move(places)](Text& text) { listing.encode_each(places, text); };
  };
  scan_in_order(runtime, next, [&](const Text& text) { return listing.write(text); });
}

void list_leavers(const Params& params, const Runtime& runtime, Listing& listing) {
  constexpr int kLapsPerRemoval = 10;  // Measured: what one removal from the ring costs.
  constexpr int kPeoplePerLap = 100;   // And how many it sets up in the time of one lap.
  const Integer& n = params.integer("n");
  const Integer& step = params.integer("step");
  const Integer lines = std::min<Integer>(n, listing.limit());
  const bool laps_are_quicker =
      step * lines * lines / n <= kLapsPerRemoval * lines + n / kPeoplePerLap;
  if (!laps_are_quicker && n <= Ring::kMostPeople &&
      Ring::bytes_for(n.get_d()) < static_cast<double>(runtime.memory())) {
    return simulate_leavers(params, runtime, listing);
  }
  with_circle(params, n * step,
              [&](const auto& circle) { count_laps_back(circle, runtime, listing); });
}

Method josephus_simulation() {
  const auto list = [](const Job& job, const Runtime& runtime, Listing& listing) {
    simulate_leavers(job.params, runtime, listing);
  };
  const auto evaluate_quantity = [list](const Job& job, const Runtime& runtime) -> Answer {
    if (job.quantity != "order") return simulate_survivors(job, runtime);
    return {{{"order", collect(runtime, [&](Listing& listing) { list(job, runtime, listing); })}}};
  };
  return {.name = "simulation",
          .quantities = {"survivor", "survivors", "order"},
          .evaluate = evaluate_quantity,
          .solve = simulate_survivors,
          .list = list};
}

}  // namespace census::detail
