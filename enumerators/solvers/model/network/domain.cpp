#include <enumerators/solvers/model/network/domain.hpp>

namespace census::detail::csp {

Domain Domain::union_of(std::vector<Bounds> runs) {
  std::erase_if(runs, [](const Bounds& run) { return run.least > run.most; });
  std::sort(runs.begin(), runs.end(),
            [](const Bounds& a, const Bounds& b) { return a.least < b.least; });
  Domain all;
  for (const Bounds& run : runs) {
    if (all.empty() || run.least > all.runs_.back().most + 1) all.runs_.push_back(run);
    all.runs_.back().most = std::max(all.runs_.back().most, run.most);
  }
  return all;
}

Domain Domain::of(std::span<const Int> values) {
  std::vector<Bounds> runs;
  runs.reserve(values.size());
  for (const Int value : values) runs.push_back({value, value});
  return union_of(std::move(runs));
}

std::uint64_t Domain::size() const {
  constexpr Wide kMost = Wide{1} << 63;
  Wide total = 0;
  for (const Bounds& run : runs_)
    total += is_infinite(run.reach()) ? kMost : std::min(run.most - run.least + 1, kMost);
  return static_cast<std::uint64_t>(std::min(total, kMost));
}

std::vector<Int> Domain::values() const {
  std::vector<Int> all;
  all.reserve(size());
  for (const Bounds& run : runs_) {
    for (Wide value = run.least; value <= run.most; ++value) all.push_back(static_cast<Int>(value));
  }
  return all;
}

Bounds Domain::within(Bounds range) const {
  const Bounds* first = run_from(range.least);
  if (first == nullptr || first->least > range.most) return {1, 0};
  const Bounds* last = run_from(range.most);
  if (last == nullptr || last->least > range.most)
    last = last == nullptr ? &runs_.back() : last - 1;
  return {std::max(first->least, range.least), std::min(last->most, range.most)};
}

bool Domain::restrict(Bounds range) {
  if (empty() || (range.least <= bounds().least && bounds().most <= range.most)) return false;
  for (Bounds& run : runs_)
    run = {std::max(run.least, range.least), std::min(run.most, range.most)};
  std::erase_if(runs_, [](const Bounds& run) { return run.least > run.most; });
  return true;
}

bool Domain::restrict(const Domain& other) {
  if (other.runs_.size() == 1) return restrict(other.runs_[0]);
  std::vector<Bounds> common;
  for (const Bounds& run : runs_) {
    const Bounds* first = other.run_from(run.least);
    if (first == nullptr) break;
    for (const Bounds& theirs : other.runs().subspan(first - other.runs_.data())) {
      if (theirs.least > run.most) break;
      common.push_back({std::max(run.least, theirs.least), std::min(run.most, theirs.most)});
    }
  }
  runs_.swap(common);
  return runs_ != common;
}

Domain Domain::complement() const {
  Domain rest;
  Wide next = -kInfinity;
  for (const Bounds& run : runs_) {
    if (run.least > next) rest.runs_.push_back({next, run.least - 1});
    next = run.most + 1;
  }
  if (next < kInfinity) rest.runs_.push_back({next, kInfinity});
  return rest;
}

void Domain::shift(Wide offset) {
  for (Bounds& run : runs_) {
    for (Wide* end : {&run.least, &run.most}) *end += is_infinite(*end) ? 0 : offset;
  }
}

Domain Domain::divided(Wide factor) const {
  const Wide divisor = magnitude(factor);
  std::vector<Bounds> runs;
  runs.reserve(runs_.size());
  for (const Bounds& given : runs_) {
    const auto [least, most] = factor > 0 ? given : Bounds{-given.most, -given.least};
    runs.push_back({is_infinite(least) ? least : ceil_div(least, divisor),
                    is_infinite(most) ? most : floor_div(most, divisor)});
  }
  return union_of(std::move(runs));
}

}  // namespace census::detail::csp
