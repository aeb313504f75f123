#include <census/enumerators/circles/josephus.hpp>

#include <census/core/error.hpp>
#include <census/enumerators/circles/track.hpp>

#include <queue>

namespace census::detail {
namespace {

Integer largest_of(const Params& params) {
  return std::max({params.integer("n"), params.integer("step"),
                   params.has("place") ? params.integer("place") : Integer(0)});
}

template <class Int>
Integer follow(const Circle<Int>& circle, int size, int position, const Runtime& runtime) {
  Pacer pacer(runtime);
  Track<Int> track(circle, size, position);
  track.grow_to(circle.n, pacer);
  return track.place();
}

Answer survivors(const Job& job, const Runtime& runtime) {
  return with_circle(job.params, largest_of(job.params), [&](const auto& circle) {
    runtime.require_memory(
        static_cast<double>(circle.keep * (256 + bit_length(job.params.integer("n")))),
        "keeping the survivors");
    std::vector<Integer> kept(circle.keep);
    runtime.parallel_for(kept.size(), [&](std::uint64_t position) {
      kept[position] = follow(circle, circle.keep, static_cast<int>(position), runtime);
    });
    return survivors_answer(job.params, circle.keep == 1 ? kept[0] : follow(circle, 1, 0, runtime),
                            kept);
  });
}

/// The first size from `size` up to n at which the track is at `place`.
template <class Int>
std::optional<Int> next_visit(Track<Int>& track, Int size, const Int& n, const Int& place,
                              Pacer& pacer) {
  while (size <= n) {
    track.grow_to(size, pacer);
    const auto [first, rise, length] = track.stretch(1, n - size + 1);
    const Int ahead = rise == 0 ? Int(0) : Int((place - first) / rise);
    if (0 <= ahead && ahead < length && first + ahead * rise == place) return Int(size + ahead);
    size += length;
  }
  return {};
}

/// Tait's question: the sizes at which a place is among the survivors.
template <class Int>
void list_sizes(const Circle<Int>& circle, const Int& place, const Runtime& runtime,
                Listing& listing) {
  using Visit = std::pair<Int, int>;  // A size, and the track that is at the place then.
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> visits;
  std::vector<Track<Int>> tracks;
  Pacer pacer(runtime);
  const auto look_ahead = [&](int track, const Int& from) {
    if (auto size = next_visit(tracks[track], from, circle.n, place, pacer))
      visits.emplace(*size, track);
  };
  for (int position = 0; position < circle.keep; ++position) {
    tracks.emplace_back(circle, circle.keep, position);
    look_ahead(position, std::max<Int>({place, circle.start + 1, circle.keep}));
  }
  for (Text text; !visits.empty(); text.clear()) {
    const Visit visit = visits.top();
    visits.pop();
    listing.encode_each(std::array{Integer(visit.first)}, text);
    if (!listing.write(text)) return;
    look_ahead(visit.second, visit.first + 1);
  }
}

void list(const Job& job, const Runtime& runtime, Listing& listing) {
  if (!job.params.has("place")) return list_leavers(job.params, runtime, listing);
  with_circle(job.params, largest_of(job.params), [&](const auto& circle) {
    runtime.require_memory(
        static_cast<double>(circle.keep * (512 + bit_length(largest_of(job.params)))),
        "following the survivors");
    list_sizes(circle, circle.narrow(job.params.integer("place")), runtime, listing);
  });
}

Answer evaluate_quantity(const Job& job, const Runtime& runtime) {
  if (job.quantity.starts_with("survivor")) return survivors(job, runtime);
  if (!job.params.has("place")) {
    throw UsageError("--of sizes and --place go together");
  }
  return {
      {{job.quantity, collect(runtime, [&](Listing& listing) { list(job, runtime, listing); })}}};
}

Sweep::Cursor sweep(const Params& params, std::uint64_t stride, const Runtime& runtime) {
  if (params.has("place")) throw UsageError("--place goes with list, or with --of sizes");
  const Circle<std::int64_t> circle(params);
  return [track = Track(circle, 1, 0), size = circle.n, pacer = Pacer(runtime),
          gap = static_cast<std::int64_t>(stride)](std::uint64_t wanted) mutable {
    track.grow_to(size, pacer);
    const auto [first, rise, length] = track.stretch(gap, static_cast<std::int64_t>(wanted));
    size += length * gap;
    return Progression{static_cast<std::uint64_t>(first), rise, static_cast<std::uint64_t>(length)};
  };
}

}  // namespace

// Its list may be the simulation's, so it offers no `order` that would pass for a second opinion.
Method josephus_recurrence() {
  return {.name = "recurrence",
          .quantities = {"survivor", "survivors", "sizes"},
          .evaluate = evaluate_quantity,
          .solve = survivors,
          .list = list,
          .sweep = Sweep{"n", "survivor", sweep}};
}

}  // namespace census::detail
