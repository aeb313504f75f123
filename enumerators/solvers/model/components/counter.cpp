#include <enumerators/solvers/model/components/counter.hpp>

#include <census/base/error.hpp>
#include <census/base/solution.hpp>

namespace census::detail::components {
namespace {

constexpr std::uint64_t kSlice = 1 << 15;

/// A deep path would otherwise keep a long number in each of its frames.
void release_if_long(Ways& ways) {
  constexpr std::size_t kLong = 32;
  if (ways.limbs() > kLong) Integer().swap(ways.count);
}

}  // namespace

Counter::Counter(const Layout& layout, Cache& cache, std::uint64_t seed)
    : layout_(layout),
      cache_(cache),
      seed_(seed),
      residue_(layout),
      splitter_(layout, residue_),
      frames_(1),
      yields_(layout.variables.size()) {
  if (layout.is_refuted) return;
  frames_[0].product.set(1, layout.shift);
  splitter_.split(0, layout.root.size());
}

bool Counter::advance(const Runtime& runtime) { return run(0, runtime); }

/// Whether the frame at this depth has the product of its present branch.
bool Counter::run(std::size_t depth, const Runtime& runtime) {
  const std::uint64_t start = residue_.work;
  bool is_done = false;
  while (!is_done && residue_.work - start < kSlice) {
    Frame& frame = frames_[depth_];
    if (frame.awaits_oracle) {
      consult_oracle(frame);
    } else if (splitter_.waiting.size() > frame.parts.components && !frame.product.is_zero()) {
      const Component part = splitter_.waiting.back();
      splitter_.waiting.pop_back();
      enter(part);
    } else if (frame.factor != 1) {
      frame.product.count *= std::exchange(frame.factor, 1);
    } else if (depth_ == depth) {
      is_done = true;
    } else {
      frame.sum.add(frame.product, layout_.keeps_least_term);
      residue_.undo(frame.inside);
      splitter_.undo(frame.parts);
      // Variables that are not counted need only one solution.
      const bool is_enough =
          !frame.sum.is_zero() && !layout_.variables[frame.component.branch].is_counted;
      frame.untried == 0 || is_enough ? leave() : branch(frame);
    }
  }
  runtime.charge(static_cast<double>(residue_.work - start) / 4);
  return is_done;
}

void Counter::enter(Component component) {
  const Layout::Variable& variable = layout_.variables[component.branch];
  const Bits values = residue_.domain(component.branch);
  Ways& product = frames_[depth_].product;
  residue_.work += 8;
  if (component.first_bit >= variable.first_bit &&
      layout_.owners[component.last_bit] == component.branch && variable.shifts == nullptr) {
    Bits& factor = frames_[depth_].factor;
    if (factor >> 57 != 0) {
      product.count *= std::exchange(factor, 1);
      residue_.work += product.limbs() / 2;
    }
    if (variable.is_counted) factor *= size_of(values);
    return;
  }
  const Residue::Mark outside = residue_.mark();
  const std::size_t start = keys_.size();
  splitter_.isolate(component);
  splitter_.add_key(component, keys_);
  const Cache::Key key{std::span(keys_).subspan(start)};
  // Only on a tree does a variable stand for one place in the search.
  Yield& yield = yields_[component.branch];
  const bool is_sampled = key.hash >> 60 == 0;
  const bool is_cached =
      is_sampled || component.mask != Component::kNoMask || yield.is_worth_caching();
  const bool is_known = is_cached && cache_.multiply(product, key);
  if (is_sampled) yield.hit_rate += ((is_known ? 1.0F : 0.0F) - yield.hit_rate) / 32;
  residue_.work += (is_cached ? 48 : 8) + key.words.size();
  if (is_known) {
    residue_.work += product.limbs();
    keys_.resize(start);
    return residue_.undo(outside);
  }
  Frame& frame = push(component, outside, values);
  frame.is_cached = is_cached;
  frame.hash = key.hash;
  frame.key = start;
  branch(frame);
}

Counter::Frame& Counter::push(const Component& component, Residue::Mark outside, Bits values) {
  if (++depth_ == frames_.size()) frames_.emplace_back();
  Frame& frame = frames_[depth_];
  frame.component = component;
  frame.values = frame.untried = values;
  frame.outside = outside;
  frame.inside = residue_.mark();
  frame.parts = splitter_.mark();
  frame.choices = choices_.size();
  frame.work = residue_.work;
  frame.sum.set(0);
  return frame;
}

void Counter::branch(Frame& frame) {
  Bits values = frame.untried;
  const Bits random = seed_ == 0 ? 0 : mix(frame.hash + seed_ + values);
  for (Bits skipped = (random >> 32) * size_of(values) >> 32; skipped > 0; --skipped)
    values &= values - 1;
  frame.untried ^= only(least_of(values));
  residue_.work += 8;
  if (!residue_.assign(frame.component.branch, least_of(values))) {
    frame.product.set(0);
    return;
  }
  frame.product.set(1, residue_.shift());
  if (!frame.component.is_large)
    return splitter_.split(frame.component.first_word(), frame.component.end_word());
  choices_.resize(frame.choices);
  choices_.push_back({frame.component.branch, only(least_of(values))});
  (oracle_ ? *oracle_ : oracle_.emplace(layout_)).ask(choices_);
  frame.awaits_oracle = true;
}

/// The whole formula had a solution before this branch, unless it has none at all. So if it has
/// none now, this component is to blame.
void Counter::consult_oracle(Frame& frame) {
  const Oracle::Verdict verdict = oracle_.value().answer(kSlice, residue_.work);
  frame.awaits_oracle = verdict == Oracle::Verdict::unknown;
  if (verdict == Oracle::Verdict::unsolvable) frame.product.set(0);
  if (verdict == Oracle::Verdict::solvable)
    splitter_.split(frame.component.first_word(), frame.component.end_word());
}

void Counter::leave() {
  Frame& frame = frames_[depth_--];
  const std::uint64_t work = residue_.work - frame.work;
  Yield& yield = yields_[frame.component.branch];
  yield.work = std::max(work, yield.work - yield.work / 16);
  if (frame.is_cached || yield.is_worth_caching())
    cache_.put({std::span(keys_).subspan(frame.key), frame.hash}, frame.sum, work);
  Ways& product = frames_[depth_].product;
  // Long products take a little more than linear time.
  residue_.work += 24 + (product.limbs() + frame.sum.limbs()) *
                            (1 + std::min({product.limbs(), frame.sum.limbs(), 200UL}) / 4);
  product.multiply(frame.sum.count.get_mpz_t(), frame.sum.shift);
  release_if_long(frame.sum);
  release_if_long(frame.product);
  keys_.resize(frame.key);
  choices_.resize(frame.choices);
  residue_.undo(frame.outside);
}

double Counter::share_done() const {
  double done = 0;
  double scale = 1;
  for (std::size_t depth = 1; depth <= depth_; ++depth) {
    const Frame& frame = frames_[depth];
    // The parts that are waiting are taken to be as hard as this one, if they are as long.
    const std::uint32_t length = frame.component.last_bit - frame.component.first_bit;
    for (std::size_t i = frames_[depth - 1].parts.components; i < frame.parts.components; ++i) {
      if (splitter_.waiting[i].last_bit - splitter_.waiting[i].first_bit > length) return done;
    }
    scale /= size_of(frame.values);
    done += scale * (size_of(frame.values ^ frame.untried) - 1);
  }
  return done;
}

/// The component is isolated.
Ways Counter::count_branch(const Component& component, int value, const Runtime& runtime) {
  branch(push(component, residue_.mark(), only(value)));
  while (!run(1, runtime)) continue;
  const Frame& frame = frames_[depth_--];
  residue_.undo(frame.inside);
  splitter_.undo(frame.parts);
  choices_.resize(frame.choices);
  return frame.product;
}

std::vector<int> Counter::draw(Random& random, const Runtime& runtime) {
  CENSUS_ASSERT(depth_ == 0 && !count().is_zero());
  std::vector<int> chosen(layout_.variables.size());
  std::vector<std::pair<Residue::Mark, std::size_t>>
      marks;  // With the choices, for each that waits.
  splitter_.undo({});
  splitter_.split(0, layout_.root.size());
  while (!splitter_.waiting.empty()) {
    marks.resize(splitter_.waiting.size(), {residue_.mark(), choices_.size()});
    const Component part = splitter_.waiting.back();
    residue_.undo(marks.back().first);
    choices_.resize(marks.back().second);
    splitter_.waiting.pop_back();
    marks.pop_back();
    if (!layout_.variables[part.branch].is_counted) continue;
    splitter_.isolate(part);
    Bits values = residue_.domain(part.branch);
    std::vector<Ways> branches;
    Ways all;
    for (const int value : members(values)) {
      Ways copy = branches.emplace_back(count_branch(part, value, runtime));
      all.add(copy, true);
    }
    Integer rank = random.below(all.count);
    for (auto each = branches.begin(); each->shift != all.shift || (rank -= each->count) >= 0;
         ++each)
      values &= values - 1;
    const Residue::Mark before = residue_.mark();
    const bool holds = residue_.assign(part.branch, least_of(values));
    CENSUS_ASSERT(holds);
    choices_.push_back({part.branch, only(least_of(values))});
    residue_.for_narrowed(before, [&](Var var) { chosen[var] = least_of(residue_.domain(var)); });
    splitter_.split(part.first_word(), part.end_word());
  }
  residue_.undo(0);
  choices_.clear();
  return chosen;
}

}  // namespace census::detail::components
