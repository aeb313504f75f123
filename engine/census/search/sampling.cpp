#include <census/search/sampling.hpp>

#include <census/base/error.hpp>
#include <census/problem/planning.hpp>
#include <census/runtime/context.hpp>
#include <census/search/estimate.hpp>
#include <census/search/search.hpp>

namespace census::detail {
namespace {

// In nodes' worth of work. A sample costs a few counts, so on one core these are about a tenth
// of a second, a minute, and several hours. Nothing here depends on the clock, so that a seed
// repeats its draws.
constexpr double kShortSearch = 3e6;
constexpr double kLongSearch = 3e9;
constexpr double kHopelessSearch = 1e12;

/// Each class has one least member, so keeping only those makes all classes equally likely.
void draw_classes_by_rejection(const Job& job, const Runtime& runtime, Sampling& sampling) {
  constexpr std::uint64_t kMostPerRound = 1 << 30;
  std::uint64_t left = sampling.samples;
  bool has_solutions = false;
  Sampling round{sampling.random, 0, [&](const Solution& solution) {
                   runtime.check();
                   has_solutions = true;
                   if (left == 0 || job.group->least(solution) != solution) return;
                   --left;
                   sampling.receive(solution);
                 }};
  do {
    // A few spare draws save most second rounds, each of which counts the solutions again.
    round.samples = (std::min(left, kMostPerRound) + 2) * job.group->motions.size();
    job.method->sample(job, runtime, round);
  } while (left > 0 && has_solutions);
}

/// Those that are no search. One whose time only a trial can tell, and that no memory limits as it
/// does layers, might run for ever. So it is taken only if `auto` would count with it.
std::vector<const Method*> samplers_for(const Job& job, const Runtime& runtime) {
  std::vector<const Method*> methods;
  for (const Method& method : job.family->methods) {
    if (method.is<TreeMethod>() || !can_answer(method, job)) continue;
    if (!method.plans_by_sample || method.is<LayeredMethod>()) {
      methods.push_back(&method);
    } else if (planned(Job(*job.family, job.params), runtime).method == &method) {
      methods.insert(methods.begin(), &method);
    }
  }
  return methods;
}

/// Whether a method that is no search drew the samples. Each gets the same random numbers, and
/// may do `most_work` before its first draw.
bool draw_without_search(const Job& job, const Runtime& unlimited, const Sampling& sampling,
                         std::uint64_t most_work = ~std::uint64_t{0}) {
  for (const Method* method : samplers_for(job, unlimited)) {
    const std::optional<Job> other = job.by_method(*method);
    if (!other) continue;
    const Runtime runtime = unlimited.with_budget(most_work);
    bool has_drawn = false;
    Sampling attempt{sampling.random, sampling.samples, [&](const Solution& solution) {
                       has_drawn = true;
                       lift_budget(runtime);
                       sampling.receive(solution);
                     }};
    try {
      draw_samples(*other, runtime, attempt);
      return true;
    } catch (const OverBudget&) {
    } catch (const OutOfReach&) {
      if (has_drawn) throw;
    } catch (const ResourceError&) {
      if (has_drawn) throw;
    }
  }
  return false;
}

}  // namespace

void draw_samples(const Job& job, const Runtime& runtime, Sampling& sampling) {
  if (!job.group || job.filters_classes()) return job.method->sample(job, runtime, sampling);
  if (!job.group->class_size) return draw_classes_by_rejection(job, runtime, sampling);
  // Where classes are of one size, a method may draw any member.
  Sampling members{sampling.random, sampling.samples,
                   [&](const Solution& member) { sampling.receive(job.group->least(member)); }};
  job.method->sample(job, runtime, members);
}

void draw_samples_by_any_method(const Job& job, const Runtime& runtime, Sampling& sampling) {
  if (job.method->is<LayeredMethod>()) {
    const Method& first = *samplers_for(job, runtime).at(0);
    return draw_samples(first.is<DirectMethod>() && first.plan ? job.by_method(first).value() : job,
                        runtime, sampling);
  }
  double work = 0;
  try {
    if (job.method->is<TreeMethod>()) work = rough_work(*own_tree(job, runtime), runtime);
  } catch (const OutOfReach&) {
    if (draw_without_search(job, runtime, sampling)) return;
    throw;
  }
  if (work > kLongSearch && draw_without_search(job, runtime, sampling)) return;
  if (work > kShortSearch && work <= kLongSearch &&
      draw_without_search(job, runtime, sampling, static_cast<std::uint64_t>(work)))
    return;
  if (work > kHopelessSearch) {
    throw ResourceError(
        "drawing a sample is hopeless here: the search must first count the solutions, which takes "
        "about {:.0e} steps, and no other method of {} can draw them. Choose smaller parameters, "
        "or give <<method {}>> to run the search all the same",
        work, job.family->name, job.method->name);
  }
  draw_samples(job, runtime, sampling);
}

}  // namespace census::detail
