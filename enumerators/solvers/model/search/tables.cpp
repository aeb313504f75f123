#include <enumerators/solvers/model/search/tables.hpp>

namespace census::detail::csp {

bool TinyTable::fits(std::span<const Var> scope, const Layout& layout) {
  std::size_t bits = 0;
  for (const Var var : scope) bits += greatest_of(layout.root[var]) + 1;
  return bits <= tuning::kMostTinyBits && layout.are_narrow(scope);
}

TinyTable::TinyTable(std::span<const Var> scope, std::span<const Int> tuples, const Layout& layout,
                     Shared& shared, Reservation& memory)
    : size_(scope.size()) {
  CENSUS_ASSERT(size_ <= vars_.size());
  int bits = 0;
  for (std::size_t i = 0; i < size_; ++i) {
    vars_[i] = scope[i];
    shifts_[i] = std::exchange(bits, bits + greatest_of(layout.root[scope[i]]) + 1);
  }
  Answers rows(tuples.size() / size_);
  for (std::size_t i = 0; i < tuples.size(); ++i)
    rows[i / size_] |=
        1 << (shifts_[i % size_] + tuples[i] - layout.variables[vars_[i % size_]].base);
  Answers& answers = shared[{bits, rows}];
  if (answers.empty()) {
    // Each answer is the union of the rows that lie within its bits.
    memory.grow(256 + (2 << bits));
    answers.resize(only(bits));
    for (const std::uint16_t row : rows) answers[row] = row;
    for (int bit = 0; bit < bits; ++bit) {
      for (Bits set = 0; set < answers.size(); ++set) answers[set] |= answers[set & ~only(bit)];
    }
  }
  answers_ = answers.data();
}

bool TinyTable::propagate(Store& store) const {
  Bits present = 0;
  for (std::size_t i = 0; i < size_; ++i) present |= store.word(vars_[i]) << shifts_[i];
  const Bits answer = answers_[present];
  if (answer == present) return true;
  std::array<Store::Filter, tuning::kMostTinyBits / 2> filters;
  for (std::size_t i = 0; i < size_; ++i) filters[i] = {answer >> shifts_[i], vars_[i]};
  return store.keep_all({filters.data(), size_});
}

TernaryTable::TernaryTable(std::span<const Var> scope, std::span<const Int> tuples,
                           const Layout& layout)
    : vars_{scope[0], scope[1], scope[2]},
      stride_(greatest_of(layout.root[scope[1]]) + 1),
      supports_((greatest_of(layout.root[scope[0]]) + 1) * stride_) {
  for (std::size_t row = 0; row < tuples.size(); row += 3) {
    const auto bit = [&](int i) {
      return static_cast<int>(tuples[row + i] - layout.variables[scope[i]].base);
    };
    supports_[bit(0) * stride_ + bit(1)] |= only(bit(2));
  }
}

bool TernaryTable::propagate(Store& store) const {
  const Bits ys = store.word(vars_[1]);
  const Bits zs = store.word(vars_[2]);
  std::array<Bits, 3> kept{};
  for (const int x : members(store.word(vars_[0]))) {
    const Bits* row = &supports_[x * stride_];
    Bits with_x = 0;
    for (const int y : members(ys)) {
      const Bits with_both = row[y] & zs;
      kept[1] |= Bits{with_both != 0} << y;
      with_x |= with_both;
    }
    kept[0] |= Bits{with_x != 0} << x;
    kept[2] |= with_x;
  }
  return store.keep_all({{{kept[0], vars_[0]}, {kept[1], vars_[1]}, {kept[2], vars_[2]}}});
}

CompactTable::CompactTable(std::span<const Var> scope, std::span<const Int> tuples,
                           const Network& network, Layout& layout, Reservation& memory)
    : words_(tuples.size() / scope.size() / 64 + 1) {
  const std::size_t rows = tuples.size() / scope.size();
  std::vector<Bits> live(words_, ~Bits{0});
  live.back() = below(static_cast<int>(rows % 64));
  live_ = layout.add_words(live);
  seen_ = layout.add_words(std::vector<Bits>(scope.size()));
  for (std::size_t i = 0; i < scope.size(); ++i) {
    Column& column = columns_.emplace_back(Column{scope[i]});
    const Domain& domain = network.domains[column.var];
    const bool is_narrow = layout.is_narrow(column.var);
    const std::size_t values = is_narrow ? domain.most() - domain.least() + 1 : domain.size();
    memory.grow(static_cast<double>(sizeof(Bits) * (words_ + 1)) * static_cast<double>(values));
    if (!is_narrow) column.values = domain.values();
    column.supports.resize(values * words_);
    for (std::size_t row = 0; row < rows; ++row) {
      const std::size_t value = index_of(column, domain.least(), tuples[row * scope.size() + i]);
      column.supports[value * words_ + row / 64] |= only(static_cast<int>(row % 64));
    }
  }
}

std::size_t CompactTable::index_of(const Column& column, Int base, Int value) {
  return column.values.empty()
             ? value - base
             : std::ranges::lower_bound(column.values, value) - column.values.begin();
}

bool CompactTable::propagate(Store& store, std::vector<Bits>& scratch) const {
  // Only the words that are not zero are worked on.
  if (scratch.size() < 2 * words_) scratch.resize(2 * words_);
  Bits* const places = scratch.data();
  Bits* const masks = places + words_;
  std::size_t size = 0;
  for (std::size_t i = 0; i < words_; ++i) {
    places[size] = i;
    size += store.word(live_ + i) != 0 ? 1 : 0;
  }
  const auto supports_of = [&](const Column& column, Int value) {
    return &column.supports[index_of(column, store.base(column.var), value) * words_];
  };

  for (std::uint32_t c = 0; c < columns_.size(); ++c) {
    const Column& column = columns_[c];
    if (store.is_narrow(column.var)) {
      if (store.word(seen_ + c) == store.word(column.var)) continue;
      store.set_word(seen_ + c, store.word(column.var));
    }
    std::fill_n(masks, size, 0);
    store.all_values(column.var, [&](Int value) {
      const Bits* supports = supports_of(column, value);
      for (std::size_t i = 0; i < size; ++i) masks[i] |= supports[places[i]];
      return true;
    });
    std::size_t left = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const Bits old = store.word(live_ + places[i]);
      if ((old & masks[i]) != old) store.set_word(live_ + places[i], old & masks[i]);
      if ((old & masks[i]) != 0) places[left++] = places[i];
    }
    size = left;
  }
  return size > 0 && std::ranges::all_of(columns_, [&](const Column& column) {
           return store.is_fixed(column.var) || store.all_values(column.var, [&](Int value) {
             const Bits* supports = supports_of(column, value);
             const auto is_shared = [&](Bits place) {
               return (supports[place] & store.word(live_ + place)) != 0;
             };
             return std::any_of(places, places + size, is_shared) ||
                    store.remove(column.var, value);
           });
         });
}

}  // namespace census::detail::csp
