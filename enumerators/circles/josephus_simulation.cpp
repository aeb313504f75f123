#include <census/enumerators/circles/josephus.hpp>

#include <census/core/error.hpp>
#include <census/enumerators/circles/ring.hpp>
#include <census/scan/scan.hpp>

namespace census::detail {
namespace {

constexpr std::int64_t kLinesPerBlock = 8192;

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
  runtime.require_memory(288.0 * job.params.number("keep"), "keeping the survivors");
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
