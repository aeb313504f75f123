#include <census/enumerators/circles/josephus.hpp>

#include <census/core/error.hpp>

#include <set>

namespace census::detail {
namespace {

void advance(Integer& d, const Integer& step, const Integer& passed) {
  d *= step;
  mpz_cdiv_q(d.get_mpz_t(), d.get_mpz_t(), passed.get_mpz_t());
}

/// Let the count run on without starting again, so that a person who is passed gets a new number.
/// Whoever leaves `before` turns from the end does so on a known number, and each of their earlier
/// numbers follows from the next. `d` is how far that number is below step * n + 1.
Integer leaver(const Circle<Integer>& circle, int before, Pacer& pacer) {
  const Integer passed = circle.step - 1;
  const Integer bound = passed * circle.n;
  if (passed == 0) return circle.place(circle.n - 1 - before, circle.n);
  Integer d = before * circle.step + 1;
  for (const std::uint64_t weight = 4 * circle.weight(); d <= bound; pacer.step(weight))
    advance(d, circle.step, passed);
  return circle.place(circle.step * circle.n - d, circle.n);
}

Answer survivors(const Job& job, const Runtime& runtime) {
  const Circle<Integer> circle(job.params);
  runtime.require_memory(static_cast<double>(circle.keep * (256 + bit_length(circle.n))),
                         "keeping the survivors");
  Pacer pacer(runtime);
  std::vector<Integer> kept(circle.keep);
  for (int before = 0; before < circle.keep; ++before) kept[before] = leaver(circle, before, pacer);
  return survivors_answer(job.params, kept[0], kept);
}

/// Sizes among which are all at which `place` leaves `before` turns from the end. The values of `d`
/// do not depend on the size, and each fits at most one.
void add_candidates(const Circle<Integer>& circle, const Integer& place, int before,
                    std::set<Integer>& sizes, Pacer& pacer) {
  const Integer passed = circle.step - 1;
  const Integer position = (place - 1 - circle.start) * (circle.backwards ? -1 : 1);
  for (Integer d = before * circle.step + 1; d <= circle.step * circle.n;
       advance(d, circle.step, passed)) {
    pacer.step(64 * circle.weight());
    const Integer& divisor = position < 0 ? passed : circle.step;
    if ((position + d) % divisor == 0) sizes.insert((position + d) / divisor);
  }
}

/// Tait's question.
Answer sizes(const Job& job, const Runtime& runtime) {
  if (!job.params.has("place")) throw UsageError("--of sizes and --place go together");
  const Integer& place = job.params.integer("place");
  Circle<Integer> circle(job.params);
  if (circle.step == 1) throw UsageError("--method formula gives sizes for a step of 2 or more");
  const Integer least = std::max<Integer>({place, circle.start + 1, circle.keep});
  Pacer pacer(runtime);
  std::set<Integer> found;
  for (int before = 0; before < circle.keep; ++before) {
    std::set<Integer> candidates;
    circle.n = job.params.integer("n");
    add_candidates(circle, place, before, candidates, pacer);
    for (const Integer& size : candidates) {
      circle.n = size;
      if (least <= size && size <= job.params.integer("n") &&
          leaver(circle, before, pacer) == place)
        found.insert(size);
    }
    runtime.require_memory(400.0 * static_cast<double>(found.size()), "holding the sizes");
  }
  return {{{"sizes", Value::List(found.begin(), found.end())}}};
}

}  // namespace

Method josephus_formula() {
  return {.name = "formula",
          .quantities = {"survivor", "survivors", "sizes"},
          .evaluate =
              [](const Job& job, const Runtime& runtime) {
                return (job.quantity == "sizes" ? sizes : survivors)(job, runtime);
              },
          .solve = survivors};
}

}  // namespace census::detail
