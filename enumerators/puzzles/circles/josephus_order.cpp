#include <enumerators/puzzles/circles/josephus.hpp>

#include <census/runtime/pipeline.hpp>
#include <census/runtime/task_graph.hpp>
#include <enumerators/puzzles/circles/ceilings.hpp>
#include <enumerators/puzzles/circles/ring.hpp>

namespace census::detail {
namespace {

template <class Int>
void list_by_formula(const Circle<Int>& circle, const Runtime& runtime, Listing& listing) {
  using Place = std::conditional_t<std::is_same_v<Int, Integer>, Integer, std::uint64_t>;
  const Int last = circle.narrow(std::min<Integer>(circle.n, listing.limit()));
  const auto per_block = static_cast<std::int64_t>(kPlacesPerBlock / circle.weight() + 1);
  // Blocks are handed out one at a time, so many threads need longer ones, until the end is near.
  constexpr std::int64_t kLastBlocks = 32;
  constexpr std::uint64_t kBytesPerThread = 1 << 20;  // For blocks of the shortest length.
  const std::uint64_t threads = planned_threads(runtime);
  std::int64_t size =
      per_block * static_cast<std::int64_t>(std::bit_floor(std::clamp<std::uint64_t>(
                      std::min(threads / 32, runtime.memory() / threads / kBytesPerThread), 1, 8)));
  Int done = 0;
  const auto next = [&]() -> TextBlock {
    if (done == last) return {};
    const Int first = done + 1;
    while (size > per_block && last - done < kLastBlocks * size) size /= 2;
    done = std::min<Int>(last, done + size);
    return [&, first, size, end = done](Text& text) {
      Pacer pacer(runtime);
      std::vector<Place> places;
      places.reserve(size);
      for (Int turn = first; turn <= end; ++turn) {
        places.push_back(leaver(circle, circle.n - turn, pacer));
      }
      listing.encode_each(places, text);
    };
  };
  scan_in_order(runtime, next, [&](const Text& text) { return listing.write(text); });
}

}  // namespace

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
              [&](const auto& circle) { list_by_formula(circle, runtime, listing); });
}

}  // namespace census::detail
