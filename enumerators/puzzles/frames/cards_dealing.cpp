#include <enumerators/puzzles/frames/cards_dealing.hpp>

#include <enumerators/puzzles/frames/cards_methods.hpp>
#include <enumerators/puzzles/frames/cards_values.hpp>

#include <set>

namespace census::detail {

Stock::Stock(const Params& params) : border(params), wanted_sum_(params.optional_number("sum")) {
  const CardValues values(params);
  least_ = values.rising[0];
  for (const int card : values.rising) lowest_.push_back(lowest_.back() + card - least_);
}

std::vector<int> Stock::sums() const {
  if (wanted_sum_) return {*wanted_sum_};
  std::array<std::set<int>, 5> totals;  // Of all the cards, and so many of them again.
  totals[0] = {lowest_.back() + least_ * border.cells()};
  for (int card = 0; card < border.cells(); ++card) {
    for (int corners = 4; corners > 0; --corners) {
      for (const int total : totals[corners - 1]) totals[corners].insert(total + value(card));
    }
  }
  std::vector<int> quarters;
  for (const int total : totals[4]) {
    if (total % 4 == 0) quarters.push_back(total / 4);
  }
  return quarters;
}

Stock::Lack Stock::empty_frame(int sum) const {
  Lack lack{.corners = 4};
  for (int i = 0; i < 4; ++i) {
    lack.cells[i] = border.inside(i) + 2;
    lack.totals[i] = sum - least_ * lack.cells[i];
  }
  return lack;
}

namespace {

/// Adds up `count(stock, sums)`. Frames of different sums merge, unless they are to be told apart.
Answer add_up(const Job& job, auto&& count) {
  const Stock stock(job.params);
  std::map<int, std::vector<int>> runs;
  for (const int sum : stock.sums()) runs[job.by.empty() ? 0 : sum].push_back(sum);
  Totals counts(job);
  for (const auto& [sum, sums] : runs) counts.add(count(stock, sums), sum);
  return counts.answer();
}

Integer count_frames(const Stock& stock, const std::vector<int>& sums, const Runtime& runtime) {
  Integer frames = stock.border.side_orders() * with_dealing(stock, sums, [&](const auto& dealing) {
                     return count_dealt(dealing, runtime);
                   });
  // Each frame came once for every order of each value's cards.
  for (int card = 1, copies = 1; card < stock.border.cells(); ++card) {
    copies = stock.weight(card) == stock.weight(card - 1) ? copies + 1 : 1;
    frames /= copies;
  }
  return frames;
}

/// Burnside's lemma, on frames whose sides are sorted.
Integer count_up_to_side_order(const Stock& stock, const std::vector<int>& sums,
                               const Runtime& runtime) {
  const std::vector<Border::Motion> motions = stock.border.motions();
  Integer fixed;
  for (const Border::Motion& motion : motions)
    fixed += deal_fixed(stock, sums, motion, /*sorted=*/true, runtime);
  return fixed / motions.size();
}

Answer count(const Job& job, const Runtime& runtime) {
  return add_up(job, [&](const Stock& stock, const std::vector<int>& sums) {
    return (job.filters_classes() ? count_up_to_side_order : count_frames)(stock, sums, runtime);
  });
}

Answer count_fixed(const Job& job, std::size_t motion, const Runtime& runtime) {
  return add_up(job, [&](const Stock& stock, const std::vector<int>& sums) {
    return deal_fixed(stock, sums, stock.border.motions()[motion], /*sorted=*/false, runtime);
  });
}

std::string obstacle(const Job& job) {
  if (job.digest) return message("give a <<digest>>");
  const bool draws_unequal_classes = job.goal == Question::Goal::sample && job.group &&
                                     job.group->normalise && !job.group->class_size;
  return draws_unequal_classes ? "draw classes up to side-order when values repeat" : "";
}

}  // namespace

/// It claims `visits` so as to be asked for classes that the engine cannot get from plain counts.
Method cards_by_dealing() {
  return {.name = "dealing",
          .evaluate = count,
          .sample = sample_by_dealing,
          .visits = true,
          .count_fixed = count_fixed,
          .obstacle = obstacle};
}

}  // namespace census::detail
