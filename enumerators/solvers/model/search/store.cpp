#include <enumerators/solvers/model/search/store.hpp>

namespace census::detail::csp {
namespace {

// What the word of a wide variable holds.
constexpr Bits kWideFixed = 1;
constexpr Bits kWideOpen = 3;

}  // namespace

Layout::Layout(const Network& network) : root(network.variables()) {
  variables.reserve(network.variables());
  for (Var var = 0; var < network.variables(); ++var) {
    const Domain& domain = network.domains[var];
    CENSUS_ASSERT(!domain.empty() && domain.bounds().reach() <= kLargest);
    Variable& made = variables.emplace_back(Variable{domain.least()});
    const Int span = domain.most() - domain.least() + 1;
    std::vector<Bits> bits(span <= tuning::kWidestBitSet ? (span + 63) / 64 : 0);
    for (std::size_t i = 0; i < bits.size(); ++i) {
      const Wide first = made.base + 64 * static_cast<Int>(i);
      for (const Bounds& run : domain.runs())
        bits[i] |=
            bits_between(static_cast<Int>(run.least - first), static_cast<Int>(run.most - first));
    }
    if (span <= 64) {
      root[var] = bits[0];
      most_changes += domain.size();
      continue;
    }
    root[var] = kWideOpen;
    made.bounds =
        add_words({{static_cast<Bits>(domain.least()), static_cast<Bits>(domain.most())}});
    if (!bits.empty()) {
      made.bits = add_words(bits);
    } else if (domain.has_holes()) {
      made.holes = &domain;
    }
  }
}

std::uint32_t Layout::add_words(std::span<const Bits> first_values) {
  root.insert(root.end(), first_values.begin(), first_values.end());
  return root.size() - first_values.size();
}

Store::Store(const Layout& layout, const Runtime& runtime)
    : variables_(layout.variables.data()),
      most_changes_(layout.most_changes),
      memory_(
          runtime, "a thread's search of the model",
          static_cast<double>(sizeof(Bits) * layout.root.size() + sizeof(Change) * most_changes_)),
      words_(layout.root),
      fixed_(2 * layout.variables.size() + 1) {
  grow();
  for (Var var = 0; var < layout.variables.size(); ++var) {
    if (is_fixed(var)) *fixed_top_++ = var;
  }
}

void Store::grow() {
  const std::size_t more = std::max<std::size_t>(saved_.size(), 64);
  if ((most_changes_ + saved_.size() + more) >> 32 != 0)
    throw ResourceError("the search of this model needs a trail of more than 2^32 changes");
  memory_.grow(static_cast<double>(more * (sizeof(Saved) + sizeof(Change))));
  saved_.resize(saved_.size() + more);
  saved_top_ = saved_.data() + saved_.size() - more;
  auto larger = std::make_unique_for_overwrite<Change[]>(most_changes_ + saved_.size());
  head_ = larger.get() + (head_ - changes_.get());
  top_ = std::copy(changes_.get(), top_, larger.get());
  changes_ = std::move(larger);
}

Int Store::next_from(Var var, Int value) const {
  const auto& [first, bounds, bits, holes] = variables_[var];
  if (bits == 0)
    return holes != nullptr ? static_cast<Int>(holes->within({value, kInfinity}).least) : value;
  for (auto bit = static_cast<Bits>(value - first);; bit = (bit | 63) + 1) {
    if (const Bits rest = words_[bits + bit / 64] >> bit % 64; rest != 0)
      return first + static_cast<Int>(bit) + least_of(rest);
  }
}

Int Store::previous_from(Var var, Int value) const {
  const auto& [first, bounds, bits, holes] = variables_[var];
  if (bits == 0)
    return holes != nullptr ? static_cast<Int>(holes->within({-kInfinity, value}).most) : value;
  for (auto bit = static_cast<Bits>(value - first);; bit = (bit & ~Bits{63}) - 1) {
    if (const Bits rest = words_[bits + bit / 64] << (63 - bit % 64); rest != 0)
      return first + static_cast<Int>(bit) - (63 - greatest_of(rest));
  }
}

std::uint64_t Store::wide_size(Var var) const {
  const auto& [first, bounds, bits, holes] = variables_[var];
  const Int from = least(var) - first;
  const Int to = most(var) - first;
  if (holes != nullptr) {
    Domain left = *holes;
    left.restrict(Bounds{least(var), most(var)});
    return left.size();
  }
  if (bits == 0) return to - from + 1;
  std::uint64_t count = 0;
  for (Int i = from / 64; i <= to / 64; ++i)
    count += size_of(words_[bits + i] & bits_between(from - 64 * i, to - 64 * i));
  return count;
}

Bits Store::wide_window(Var var, Int first) const {
  const Int offset = first - base(var);
  if (variables_[var].bits != 0 && offset >= 0 && offset % 64 == 0 && first <= most(var))
    return words_[variables_[var].bits + offset / 64] &
           bits_between(least(var) - first, most(var) - first);
  Bits found = 0;
  for (const int bit : members(bits_between(least(var) - first, most(var) - first)))
    found |= next_from(var, first + bit) == first + bit ? only(bit) : 0;
  return found;
}

bool Store::restrict_wide(Var var, Int from, Int to) {
  from = std::max(from, least(var));
  to = std::min(to, most(var));
  if (from > to) return false;
  from = next_from(var, from);
  if (from > to) return false;
  if (from < to) to = previous_from(var, to);
  if (from != least(var)) set_word(variables_[var].bounds, from);
  if (to != most(var)) set_word(variables_[var].bounds + 1, to);
  words_[var] = from == to ? kWideFixed : kWideOpen;
  *top_++ = {kWideOpen, words_[var], var};
  if (from == to) *fixed_top_++ = var;
  return true;
}

bool Store::remove_wide(Var var, Int value) {
  if (value == least(var)) return restrict_wide(var, value + 1, most(var));
  if (value == most(var)) return restrict_wide(var, least(var), value - 1);
  if (!has_bits(var) || !contains(var, value)) return true;
  const auto bit = static_cast<std::uint32_t>(value - base(var));
  const std::uint32_t place = variables_[var].bits + bit / 64;
  set_word(place, words_[place] ^ only(static_cast<int>(bit % 64)));
  *top_++ = {kWideOpen, kWideOpen, var};
  return true;
}

}  // namespace census::detail::csp
