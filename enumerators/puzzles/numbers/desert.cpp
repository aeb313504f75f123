// Ball, chapter 1: explorers share rations so that one gets as far as he can, and all get home.

#include <census/problem/job.hpp>

#include <algorithm>
#include <map>

namespace census::detail {
namespace {

/// Each day every explorer who is out eats a ration, and marches a unit or waits. Those who are
/// then together share as they like. All march on the first day, and one who gets home stays there.
class Expedition {
 public:
  Expedition(const Params& params, const Runtime& runtime)
      : days_(params.number("days")), has_depots_(params.flag("depots")), runtime_(runtime) {}

  int farthest(int explorers) {
    Camp start{std::vector<Explorer>(explorers, {1, days_ - 1}),
               std::vector<int>(explorers * days_ + 2)};
    return std::max(share(start, 0), 0);
  }

 private:
  static constexpr int kLost = -1;

  using Explorer = std::pair<int, int>;  // His place and his rations.
  struct Camp {
    std::vector<Explorer> out;
    std::vector<int> depots;  // By place.

    bool operator<(const Camp& other) const {
      return std::tie(out, depots) < std::tie(other.out, other.depots);
    }
  };

  /// The farthest place that anyone reaches from this morning on, if all get home.
  int from_morning(const Camp& camp) {
    if (camp.out.empty()) return 0;
    int spare = 0;
    for (const auto& [place, rations] : camp.out) spare += rations - place;
    for (const int rations : camp.depots) spare += rations;
    if (spare < 0) return kLost;
    if (const auto known = best_.find(camp); known != best_.end()) return known->second;
    runtime_.require_memory(static_cast<double>(best_.size() * (256 + 4 * camp.depots.size())),
                            "remembering the states");
    const int later = march(camp, 0);
    return best_[camp] = later == kLost ? kLost : std::max(later, camp.out.back().first);
  }

  /// The explorers from the i-th on have yet to choose.
  int march(Camp camp, std::size_t i) {
    if (i == camp.out.size()) {
      std::erase_if(camp.out, [](const Explorer& explorer) { return explorer.first == 0; });
      std::sort(camp.out.begin(), camp.out.end());
      return share(camp, 0);
    }
    const auto [place, rations] = camp.out[i];
    int best = kLost;
    for (const int step : {-1, 0, 1}) {
      camp.out[i] = {place + step, rations - 1};
      best = std::max(best, march(camp, i + 1));
    }
    return best;
  }

  /// The explorers from the i-th on have yet to load. In a group, the later take no fewer.
  int share(Camp camp, std::size_t i) {
    runtime_.charge(8);
    if (i == camp.out.size()) {
      if (!has_depots_) std::fill(camp.depots.begin(), camp.depots.end(), 0);
      return from_morning(camp);
    }
    const int place = camp.out[i].first;
    for (std::size_t j = i; j < camp.out.size() && camp.out[j].first == place; ++j)
      camp.depots[place] += std::exchange(camp.out[j].second, 0);
    const int pile = camp.depots[place];
    int best = kLost;
    for (int taken = i > 0 && camp.out[i - 1].first == place ? camp.out[i - 1].second : 1;
         taken <= std::min(pile, days_); ++taken) {
      camp.out[i].second = taken;
      camp.depots[place] = pile - taken;
      best = std::max(best, share(camp, i + 1));
    }
    return best;
  }

  int days_;
  bool has_depots_;
  const Runtime& runtime_;
  std::map<Camp, int> best_;
};

Answer in_whole_days(const Job& job, const Runtime& runtime) {
  return {{{"farthest", Expedition(job.params, runtime).farthest(job.params.number("explorers"))}}};
}

/// The book's results, for marches of any length.
Answer in_the_limit(const Job& job, const Runtime&) {
  const int explorers = job.params.number("explorers");
  Fraction per_day = job.params.flag("depots") ? 0 : Fraction(explorers, explorers + 1);
  for (int i = 1; job.params.flag("depots") && i <= explorers; ++i) per_day += Fraction(1, 2 * i);
  return {{{"limit", Fraction(per_day * job.params.number("days"))}}};
}

}  // namespace

Family ball_desert() {
  return {
      .name = "ball-desert",
      .summary = "how far explorers who share their rations can get, and return",
      .parameters = {Parameter::integer("explorers", 3, 1, 8, "who all set out together"),
                     Parameter::integer("days", 4, 1, 30, "the rations that each can carry"),
                     Parameter::flag("depots", "rations may be left on the way")},
      .methods = {{.name = "search", .quantities = {"farthest"}, .evaluate = in_whole_days},
                  {.name = "formula", .quantities = {"limit"}, .evaluate = in_the_limit}},
      .help = {.one_off = true},
  };
}

}  // namespace census::detail
