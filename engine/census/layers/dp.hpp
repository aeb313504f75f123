#pragma once

#include <census/base/error.hpp>
#include <census/problem/family.hpp>
#include <census/problem/problem.hpp>
#include <census/layers/dp_sample.hpp>

// Counting by layers: the nodes at one depth that have equal states are merged.
namespace census {

/// `visit(child, Ways{k})` stands for k moves that all lead to that child. Only layers take it.
struct Ways {
  std::uint64_t count;
};

namespace detail {

/// Goes from the root's layer to an empty one, and returns how many states there were.
std::uint64_t run_layers(std::span<const Word> root, const Layer::Expander& expand,
                         const Runtime& runtime);

template <class State>
struct WriteChild {
  void operator()(const State& child, Ways ways) const {
    if (ways.count > 0) writer.add(pack(child), count, ways.count);
  }
  void operator()(const State& child, Pair = {}) const { writer.add(pack(child), count); }
  void operator()(const State& child, std::int64_t) const { writer.add(pack(child), count); }

  Layer::Writer& writer;
  Limbs count;
};

}  // namespace detail

/// Calls `receive(state, solutions)`, on one thread at a time, for each state that is solved or is
/// counted in bulk; a state found at several depths comes once for each. Returns the states seen.
template <class P>
std::uint64_t for_merged_solutions(const P& problem, const Runtime& runtime, auto&& receive) {
  using State = detail::StateOf<P>;
  static_assert(detail::Hashable<State>,
                "to be merged, a state must be a plain struct of integers with no padding");
  std::mutex receiving;
  const auto expand = [&](const detail::Partition& partition, detail::Layer::Writer& writer) {
    std::vector<std::pair<State, Count>> ends;
    Pacer pacer(runtime);
    const auto hand_over = [&] {
      const std::lock_guard lock(receiving);
      for (const auto& [state, solutions] : ends) receive(state, solutions);
      ends.clear();
    };
    partition.for_each([&](const detail::Word* words, detail::Limbs count) {
      const auto state = detail::unpack<State>(words);
      if (ends.size() == 1024) hand_over();
      if constexpr (detail::WorksInBulk<P>) pacer.step(problem.bulk_work(state));
      if constexpr (detail::CountsInBulk<P>) {
        if (const std::optional<Count> below = problem.count_below(state)) {
          ends.emplace_back(state, *below * detail::count_of(count));
          return;
        }
      }
      if (problem.solved(state)) ends.emplace_back(state, detail::count_of(count));
      detail::WriteChild<State> visit{writer, count};
      problem.children(state, visit);
    });
    hand_over();
  };
  return detail::run_layers(detail::pack(problem.root()), expand, runtime);
}

/// The count of a problem's solutions, split by its statistic if the job asks.
template <class P>
Answer count_by_layers(const P& problem, const Job& job, const Runtime& runtime) {
  if (!job.by.empty() && !detail::HasStatistic<P>)
    throw UsageError("this dp has no statistic for --by");
  Totals counts(job);
  const std::uint64_t states = for_merged_solutions(
      problem, runtime, [&]([[maybe_unused]] const auto& state, const Count& solutions) {
        if constexpr (detail::HasStatistic<P>) {
          counts.add(solutions.value(), problem.statistic(state));
        } else {
          counts.add(solutions.value());
        }
      });
  Answer answer = counts.answer();
  answer.nodes = states;
  return answer;
}

/// The method `dp` over the problem of `search<P>()`. It checks the engine but not the rules, so
/// the two count as one independent method.
template <class P>
Method dp(const std::string& name = "dp") {
  Method method{.name = name, .derived_from = "search"};
  if constexpr (detail::check_problem<P>()) {
    method.evaluate = [](const Job& job, const Runtime& runtime) {
      return count_by_layers(detail::make_problem<P>(job, runtime), job, runtime);
    };
    method.sample = [](const Job& job, const Runtime& runtime, Sampling& sampling) {
      detail::MemoSampler<P>(detail::make_problem<P>(job, runtime), runtime).run(sampling);
    };
  }
  return method;
}

}  // namespace census
