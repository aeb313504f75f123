#include <enumerators/puzzles/circles/josephus.hpp>

#include <enumerators/puzzles/circles/track.hpp>

#include <queue>

namespace census::detail {
namespace {

Integer largest_of(const Params& params) {
  return std::max({params.integer("n"), params.integer("step"),
                   params.has("place") ? params.integer("place") : Integer(0)});
}

template <class Int>
Integer follow(Track<Int> track, const Int& n, const Runtime& runtime) {
  Pacer pacer(runtime);
  track.grow_to(n, pacer);
  return track.place();
}

/// Round the circle from place 1: so many stay, so many leave, so many stay, and so on.
Value runs_of_places(const std::vector<Integer>& survivors, const Integer& n) {
  std::vector<Integer> lengths{0};
  Integer last = 0;
  for (const Integer& survivor : survivors) {
    const Integer gap = survivor - std::exchange(last, survivor) - 1;
    if (gap > 0) lengths.insert(lengths.end(), {gap, 0});
    ++lengths.back();
  }
  if (last < n) lengths.emplace_back(n - last);
  return Value::List(lengths.begin(), lengths.end());
}

Answer recur_places(const Job& job, const Runtime& runtime) {
  require_fitting_options(job);
  return with_circle(job.params, largest_of(job.params), [&](const auto& circle) -> Answer {
    const Integer last = follow(Track(circle), circle.n, runtime);
    if (circle.turn > 0) return {{{"leaver", last}}};
    require_room_for(circle.keep, job.params, runtime);
    std::vector<Integer> kept(circle.keep, last);
    runtime.parallel_for(circle.keep > 1 ? circle.keep : 0, [&](int position) {
      kept[position] = follow(Track(circle).restarted(circle.keep, position), circle.n, runtime);
    });
    std::sort(kept.begin(), kept.end());
    if (job.quantity == "runs") return {{{"runs", runs_of_places(kept, circle.n)}}};
    return {{{"survivor", last}, {"survivors", Value::List(kept.begin(), kept.end())}}};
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

/// Tait's question: the sizes at which a place is among the survivors, while `receive` wants more.
void for_sizes(const Params& params, const Runtime& runtime,
               const std::function<bool(const Integer&)>& receive) {
  with_circle(params, largest_of(params), [&]<class Int>(const Circle<Int>& circle) {
    runtime.require_memory(
        static_cast<double>(circle.keep * (512 + bit_length(largest_of(params)))),
        "following the survivors");
    const Int place = circle.narrow(params.integer("place"));
    using Visit = std::pair<Int, int>;  // A size, and the track that is at the place then.
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> visits;
    std::vector<Track<Int>> tracks;
    Pacer pacer(runtime);
    const auto look_ahead = [&](int track, const Int& from) {
      if (auto size = next_visit(tracks[track], from, circle.n, place, pacer))
        visits.emplace(*size, track);
    };
    for (int position = 0; position < circle.keep; ++position) {
      tracks.push_back(Track(circle).restarted(circle.keep, position));
      look_ahead(position, std::max<Int>({place, circle.from, circle.keep}));
    }
    while (!visits.empty() && receive(visits.top().first)) {
      const Visit visit = visits.top();
      visits.pop();
      look_ahead(visit.second, visit.first + 1);
    }
  });
}

void list(const Job& job, const Runtime& runtime, Listing& listing) {
  require_fitting_options(job);
  if (!job.params.has("place")) return list_leavers(job.params, runtime, listing);
  for_sizes(job.params, runtime, [&](const Integer& size) {
    Text text;
    listing.encode_each(std::array{size}, text);
    return listing.write(text);
  });
}

Answer evaluate_quantity(const Job& job, const Runtime& runtime) {
  if (job.quantity != "sizes") return recur_places(job, runtime);
  require_fitting_options(job);
  Value::List sizes;
  for_sizes(job.params, runtime, [&](const Integer& size) {
    sizes.emplace_back(size);
    require_room_for(static_cast<double>(sizes.size()), job.params, runtime);
    return true;
  });
  return {{{"sizes", sizes}}};
}

}  // namespace

// Its list may be the simulation's, so it offers no `order` that would pass for a second opinion.
Method josephus_recurrence() {
  return {.name = "recurrence",
          .quantities = {"survivor", "survivors", "sizes", "runs", "leaver"},
          .evaluate = evaluate_quantity,
          .solve = recur_places,
          .list = list,
          .plan_rows = plan_rows_by_recurrence};
}

}  // namespace census::detail
