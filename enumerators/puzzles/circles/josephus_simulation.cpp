#include <enumerators/puzzles/circles/josephus.hpp>

#include <census/base/error.hpp>
#include <census/runtime/pipeline.hpp>
#include <enumerators/puzzles/circles/ring.hpp>

namespace census::detail {
namespace {

/// People who wear their places, and leave one by one.
class Simulation {
 public:
  Simulation(const Params& params, double leavers, const Runtime& runtime)
      : ring_(checked_size(params, leavers, runtime), params.integer("step")),
        n_(params.number("n")),
        from_(params.number("from")),
        backwards_(params.flag("backwards")),
        runtime_(runtime) {}

  /// The places of the next to leave.
  std::vector<std::uint64_t> remove(std::uint64_t people) {
    std::vector<std::uint64_t> places(people);
    for (std::span rest(places); !rest.empty(); runtime_.check()) {
      const auto some = rest.first(std::min<std::size_t>(rest.size(), kPlacesPerBlock));
      ring_.remove(some);
      rest = rest.subspan(some.size());
    }
    for (std::uint64_t& place : places) {
      place = from_ + (backwards_ ? n_ - place : place);
      if (place > n_) place -= n_;
    }
    return places;
  }

  void skip(std::uint64_t people) {
    while (people > 0) people -= remove(std::min<std::uint64_t>(people, kPlacesPerBlock)).size();
  }

 private:
  static int checked_size(const Params& params, double leavers, const Runtime& runtime) {
    if (params.integer("n") > Ring::kMostPeople)
      throw OutOfReach("<<method simulation>> takes <<n>> up to {}", Ring::kMostPeople);
    runtime.require_memory(Ring::bytes_for(params.number("n")), "the circle");
    runtime.charge(std::max(8 * leavers, params.number("n") / 64.0));
    return params.number("n");
  }

  Ring ring_;
  std::uint64_t n_;
  std::uint64_t from_;
  bool backwards_;
  const Runtime& runtime_;
};

/// Walks round the circle, past every place.
Value runs_of(const std::vector<std::uint64_t>& kept, std::uint64_t n) {
  std::vector<std::uint64_t> lengths{0};
  auto next = kept.begin();
  for (std::uint64_t place = 1; place <= n; ++place) {
    const bool stays = next != kept.end() && *next == place;
    if (stays != (lengths.size() % 2 == 1)) lengths.push_back(0);
    ++lengths.back();
    next += stays ? 1 : 0;
  }
  return Value::List(lengths.begin(), lengths.end());
}

Answer simulate(const Job& job, const Runtime& runtime) {
  require_fitting_options(job);
  const Params& params = job.params;
  const Integer& turns = params.integer(params.has("turn") ? "turn" : "n");
  Simulation people(params, turns.get_d(), runtime);
  const std::uint64_t last = params.has("turn")        ? 1
                             : job.quantity == "order" ? turns.get_ui()
                                                       : params.number("keep");
  require_room_for(static_cast<double>(last), params, runtime);
  people.skip(turns.get_ui() - last);
  std::vector<std::uint64_t> kept = people.remove(last);
  const std::uint64_t final = kept.back();
  if (params.has("turn")) return {{{"leaver", final}}};
  if (job.quantity == "order") return {{{"order", Value::List(kept.begin(), kept.end())}}};
  std::sort(kept.begin(), kept.end());
  if (job.quantity == "runs") return {{{"runs", runs_of(kept, turns.get_ui())}}};
  return {{{"survivor", final}, {"survivors", Value::List(kept.begin(), kept.end())}}};
}

}  // namespace

void simulate_leavers(const Params& params, const Runtime& runtime, Listing& listing) {
  if (params.has("place")) throw OutOfReach("<<place>> needs <<method recurrence>>");
  Simulation people(params, params.integer("n").get_d(), runtime);
  std::uint64_t left = std::min<std::uint64_t>(params.number("n"), listing.limit());
  const auto next = [&]() -> TextBlock {
    if (left == 0) return {};
    std::vector<std::uint64_t> places =
        people.remove(std::min<std::uint64_t>(left, kPlacesPerBlock));
    left -= places.size();
    return
        [&listing, places = std::move(places)](Text& text) { listing.encode_each(places, text); };
  };
  scan_in_order(runtime, next, [&](const Text& text) { return listing.write(text); });
}

Method josephus_simulation() {
  return {.name = "simulation",
          .quantities = {"survivor", "survivors", "order", "runs", "leaver"},
          .evaluate = simulate,
          .solve = simulate,
          .list =
              [](const Job& job, const Runtime& runtime, Listing& listing) {
                require_fitting_options(job);
                simulate_leavers(job.params, runtime, listing);
              },
          .checks_sample = true};
}

}  // namespace census::detail
