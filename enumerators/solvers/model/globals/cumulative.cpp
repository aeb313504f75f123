#include <enumerators/solvers/model/globals/global.hpp>

#include <enumerators/solvers/model/dp/automaton.hpp>
#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {
namespace {

/// At no time do the tasks that are running demand more than the capacity. None of the durations
/// and demands is negative.
class Cumulative final : public Global {
 public:
  [[nodiscard]] bool holds(const Constraint&, std::span<const Int> values) const override {
    const std::size_t tasks = values.size() / 3;
    for (const Int time : values.first(tasks)) {
      Wide demand = 0;
      for (std::size_t i = 0; i < tasks; ++i)
        demand +=
            values[i] <= time && time < values[i] + values[tasks + i] ? values[2 * tasks + i] : 0;
      if (demand > values.back()) return false;
    }
    return true;
  }

  /// Timetabling: a task must keep clear of where the others are sure to leave it no room.
  bool propagate(const Constraint& cumulative, Store& store) const override {
    const std::vector<Var>& vars = cumulative.vars;
    const std::size_t tasks = vars.size() / 3;
    thread_local std::pair<std::vector<Level>, std::vector<Task>> kept;  // For their memory.
    auto& [profile, all] = kept;
    profile.clear();
    all.clear();
    for (std::size_t i = 0; i < tasks; ++i) {
      const Task& task = all.emplace_back(store, vars, i);
      if (task.sure_from >= task.sure_to) continue;
      profile.push_back({task.sure_from, task.demand});
      profile.push_back({task.sure_to, -task.demand});
    }
    std::ranges::sort(profile);
    Int height = 0;
    Int peak = 0;
    for (Level& level : profile) {
      peak = std::max(peak, level.height = height += level.height);
      if (peak > store.most(vars.back())) return false;
    }
    if (!store.restrict(vars.back(), peak, kLargest)) return false;
    const Int capacity = store.most(vars.back());
    for (std::size_t i = 0; i < tasks; ++i) {
      if (store.is_fixed(vars[i])) continue;
      const Task& task = all[i];
      for (std::size_t k = 0; k + 1 < profile.size() && task.duration > 0; ++k) {
        const auto [from, taken] = profile[k];
        const Int to = profile[k + 1].time;
        const bool is_own = task.sure_from <= from && to <= task.sure_to;
        if (from < to && !is_own && taken + task.demand > capacity &&
            !store.remove_between(vars[i], from - task.duration + 1, to - 1))
          return false;
      }
    }
    return true;
  }

  /// A sum for each time merges best. If those are many, the demand is greatest at some start.
  void decompose(const Constraint& cumulative, Network& network) const override {
    constexpr Wide kMostTimes = 5000;
    const std::vector<Var>& vars = cumulative.vars;
    const std::size_t tasks = vars.size() / 3;
    std::vector<Var> times(vars.begin(), vars.begin() + static_cast<Int>(tasks));
    std::vector<Bounds> runs;
    for (const Var start : times)
      std::ranges::copy(network.domains[start].runs(), std::back_inserter(runs));
    if (const Domain all = Domain::union_of(std::move(runs)); all.size() <= kMostTimes) {
      times.clear();
      for (const Int time : all.values()) times.push_back(network.add_constant(time));
    }
    if (times.size() * tasks > 200'000)
      throw TooLargeToMerge("a cumulative constraint is too large");
    for (const Var time : times) {
      Constraint load{Kind::linear, {vars.back()}, {-1}, {-kInfinity, 0}};
      for (std::size_t i = 0; i < tasks; ++i) {
        const Bounds start = network.domains[vars[i]].bounds();
        const Bounds when = network.domains[time].bounds();
        if (when.most < start.least ||
            when.least >= start.most + network.domains[vars[tasks + i]].most())
          continue;
        const Var has_begun = network.add_indicator({1, -1}, {time, vars[i]}, {0, kInfinity});
        const Var goes_on =
            network.add_indicator({1, 1, -1}, {vars[i], vars[tasks + i], time}, {1, kInfinity});
        const Var runs_then = network.add_indicator({1, 1}, {has_begun, goes_on}, {2, 2});
        const Var demand = vars[2 * tasks + i];
        const bool is_known = network.is_fixed(demand);
        load.numbers.push_back(is_known ? network.domains[demand].least() : 1);
        load.vars.push_back(is_known ? runs_then
                                     : network.add_function(Kind::times, runs_then, demand));
      }
      network.constraints.push_back(std::move(load));
    }
  }

 private:
  struct Level {
    Int time;
    Int height;  // At first by how much it changes then.
    auto operator<=>(const Level&) const = default;
  };
  /// The least that a task can take, and when it is sure to be running.
  struct Task {
    Task(const Store& store, const std::vector<Var>& vars, std::size_t i)
        : duration(store.least(vars[vars.size() / 3 + i])),
          demand(store.least(vars[vars.size() / 3 * 2 + i])),
          sure_from(store.most(vars[i])),
          sure_to(store.least(vars[i]) + duration) {}

    Int duration;
    Int demand;
    Int sure_from;
    Int sure_to;
  };
};

}  // namespace

const Global& cumulative_rules() {
  static const Cumulative kRules;
  return kRules;
}

}  // namespace census::detail::csp
