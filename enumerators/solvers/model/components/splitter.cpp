#include <enumerators/solvers/model/components/splitter.hpp>

#include <enumerators/solvers/model/components/tuning.hpp>

#include <cmath>

namespace census::detail::components {
namespace {

constexpr std::uint32_t kNoBit = ~0U;

/// It tells the two literals of a Boolean apart.
int side_of(const Literal& literal) { return static_cast<int>(literal.values & 1); }

Bits from_bit(std::uint32_t bit) { return ~Bits{0} << bit % 64; }
Bits up_to_bit(std::uint32_t bit) { return ~Bits{0} >> (63 - bit % 64); }

/// The greatest bit from `first` to before `end` that is set in `word_at(word)`.
std::uint32_t last_of(const auto& word_at, std::uint32_t first, std::uint32_t end) {
  if (end <= first) return kNoBit;
  std::uint32_t word = (end - 1) / 64;
  Bits bits = word_at(word) & up_to_bit(end - 1);
  while (bits == 0 && word > first / 64) bits = word_at(--word);
  const std::uint32_t bit = bits == 0 ? kNoBit : 64 * word + greatest_of(bits);
  return bit < first ? kNoBit : bit;
}

}  // namespace

Splitter::Splitter(const Layout& layout, Residue& residue)
    : layout_(layout),
      residue_(residue),
      unseen_(layout.root.size()),
      before_(unseen_),
      scores_(layout.variables.size()) {}

void Splitter::split(std::uint32_t first_word, std::uint32_t end_word) {
  const Bits* const open = residue_.open();
  const auto open_at = [&](std::uint32_t word) { return open[word]; };
  const auto counted_at = [&](std::uint32_t word) {
    return open[word] & layout_.counted_bits[word];
  };
  for (std::uint32_t end = 64 * end_word;;) {
    // An open clause lies below its open variables, so this is the root of a subtree.
    const std::uint32_t top = last_of(open_at, 64 * first_word, end);
    if (top == kNoBit) return;
    const Layout::Variable& root = layout_.variables[layout_.owners[top]];
    assert(top >= root.first_bit);
    end = root.subtree_bit;
    std::uint32_t word = std::max(end / 64, first_word);
    Bits bits = open[word] & (word == end / 64 ? from_bit(end) : ~Bits{0});
    while (bits == 0) bits = open[++word];
    Component subtree{64 * word + least_of(bits), top, layout_.owners[top]};
    residue_.work += 4;
    if (root.is_wide && subtree.first_bit < root.first_bit) {
      follow_clauses(subtree);
      continue;
    }
    if (const std::uint32_t counted =
            root.is_counted ? kNoBit : last_of(counted_at, subtree.first_bit, top);
        counted != kNoBit)
      subtree.branch = layout_.owners[counted];
    waiting.push_back(subtree);
  }
}

void Splitter::follow_clauses(Component subtree) {
  const std::uint32_t first = subtree.first_word();
  const std::uint32_t end = subtree.end_word();
  std::copy(residue_.open() + first, residue_.open() + end, &unseen_[first]);
  unseen_[first] &= from_bit(subtree.first_bit);
  unseen_[end - 1] &= up_to_bit(subtree.last_bit);
  const auto unseen_at = [&](std::uint32_t word) { return unseen_[word]; };
  const auto others = std::ssize(waiting);
  for (std::uint32_t top = subtree.last_bit; top != kNoBit;
       top = last_of(unseen_at, subtree.first_bit, top)) {
    const std::uint32_t words = top / 64 + 1 - first;
    std::copy_n(&unseen_[first], words, &before_[first]);
    Component& found = waiting.emplace_back(Component{top, top});
    grow_from(layout_.owners[top], found);
    found.branch = best_reached();
    found.is_large = reached_.size() >= layout_.worth_oracle;
    found.mask = masks_.size();
    for (std::uint32_t word = found.first_word(); word < found.end_word(); ++word)
      masks_.push_back(before_[word] & ~unseen_[word]);
    residue_.work += words / 4;
  }
  // The smallest is on top, since it is the quickest to show that there is no solution.
  if (std::ssize(waiting) > others + 1)
    std::sort(waiting.begin() + others, waiting.end(), [](const Component& a, const Component& b) {
      return a.last_bit - a.first_bit > b.last_bit - b.first_bit;
    });
}

/// Takes a component out of the unseen bits.
void Splitter::grow_from(Var start, Component& component) {
  Bits* const unseen = unseen_.data();
  const Bits* const open = residue_.open();
  std::uint32_t first_bit = component.first_bit;
  const auto reach = [&](Var var) {
    const auto [word, bits] = layout_.variables[var].patch();
    if ((unseen[word] & bits) == 0) return;
    first_bit = std::min(first_bit, 64 * word + least_of(unseen[word] & bits));
    unseen[word] &= ~bits;
    reached_.push_back(var);
    scores_[var] = {};
  };
  const auto is_open = [&](const Literal& literal) {
    return (residue_.domain(literal.var) & literal.values) != 0;
  };
  reached_.clear();
  reach(start);
  std::uint64_t work = 0;
  for (std::size_t next = 0; next < reached_.size(); ++next) {
    const Var var = reached_[next];
    for (const Layout::Test& test : layout_.tests[var]) {
      const int side = side_of({var, test.values});
      for (const auto [word, bits] : layout_.partners[test.number]) {
        scores_[var][side] +=
            tuning::kWeightOfClause[2] / 2 * static_cast<float>(size_of(open[word] & bits));
        while ((unseen[word] & bits) != 0)
          reach(layout_.owners[64 * word + least_of(unseen[word] & bits)]);
        work += 2;
      }
      for (const auto [word, bits] : layout_.occurrences[test.number]) {
        for (const int bit : members(std::exchange(unseen[word], unseen[word] & ~bits) & bits)) {
          const std::span<const Literal> clause = layout_.clauses[64 * word + bit];
          const float weight = tuning::kWeightOfClause[std::min<std::size_t>(
              std::ranges::count_if(clause, is_open), tuning::kWeightOfClause.size() - 1)];
          first_bit = std::min(first_bit, 64 * word + bit);
          for (const Literal& literal : clause) {
            reach(literal.var);
            scores_[literal.var][side_of(literal)] += weight;
          }
          work += 2 * clause.size();
        }
        ++work;
      }
    }
  }
  component.first_bit = first_bit;
  residue_.work += work + 8 * reached_.size();
}

/// The best variable shortens many short clauses, whichever value it takes (Freeman, 1995).
Var Splitter::best_reached() const {
  std::tuple<bool, float, Var> best{false, -std::numeric_limits<float>::infinity(), 0};
  for (const Var var : reached_) {
    const auto [one, other] = scores_[var];
    const Layout::Variable& variable = layout_.variables[var];
    const float score =
        variable.priority + one + other + tuning::kWeightOfBalance * std::sqrt(one * other);
    best = std::max(best, {variable.is_counted, score, var});
  }
  return std::get<Var>(best);
}

void Splitter::isolate(const Component& component) {
  const std::uint32_t first = component.first_word();
  if (component.mask == Component::kNoMask) {
    residue_.keep(first, from_bit(component.first_bit));
    return residue_.keep(component.end_word() - 1, up_to_bit(component.last_bit));
  }
  for (std::uint32_t word = first; word < component.end_word(); ++word)
    residue_.keep(word, masks_[component.mask + word - first]);
}

// A key is a series of runs of words. A run starts with three places: its start, the end of the
// words that are as they were at the root, and its end. The rest of its words follow.
void Splitter::add_key(const Component& component, std::vector<Bits>& keys) const {
  constexpr Bits kShortKey = 24;
  const Bits* const open = residue_.open();
  const Bits* const root = layout_.root.data();
  const Bits end = component.end_word();
  for (Bits word = component.first_word(); word < end;) {
    while (open[word] == 0) ++word;
    const Bits start = word;
    const bool is_short = end - start <= kShortKey;
    while (!is_short && word < end && open[word] == root[word]) ++word;
    const Bits middle = word;
    while (!is_short && word < end && open[word] != 0 && open[word] != root[word]) ++word;
    if (is_short) word = end;
    keys.push_back(start << 42 | middle << 21 | word);
    keys.insert(keys.end(), open + middle, open + word);
  }
  residue_.work += (end - component.first_word()) / 4;
}

}  // namespace census::detail::components
