#pragma once

#include <enumerators/solvers/model/search/store.hpp>

#include <map>

// Propagators that know a constraint only by its tuples. Each leaves only the supported values.
namespace census::detail::csp {

/// For a few variables whose domains have few bits together: the whole answer is looked up.
class TinyTable {
 public:
  /// For each setting of the bits, those that stay. Equal constraints share one.
  using Answers = std::vector<std::uint16_t>;
  using Shared = std::map<std::pair<int, Answers>, Answers>;

  static bool fits(std::span<const Var> scope, const Layout& layout);
  TinyTable(std::span<const Var> scope, std::span<const Int> tuples, const Layout& layout,
            Shared& shared, Reservation& memory);

  bool propagate(Store& store) const;

 private:
  std::size_t size_;
  std::array<Var, tuning::kMostTinyBits / 2> vars_{};
  std::array<std::uint8_t, tuning::kMostTinyBits / 2> shifts_{};
  const std::uint16_t* answers_;
};

/// For three narrow variables: the values of the third that go with each pair of the first two.
class TernaryTable {
 public:
  TernaryTable(std::span<const Var> scope, std::span<const Int> tuples, const Layout& layout);

  bool propagate(Store& store) const;

  [[nodiscard]] std::size_t bytes() const { return sizeof(Bits) * supports_.size(); }

 private:
  std::array<Var, 3> vars_;
  std::size_t stride_;
  std::vector<Bits> supports_;
};

/// The compact table of Demeulenaere and others (2016): a bit set of the tuples still possible.
class CompactTable {
 public:
  CompactTable(std::span<const Var> scope, std::span<const Int> tuples, const Network& network,
               Layout& layout, Reservation& memory);

  /// `scratch` is the calling thread's own.
  bool propagate(Store& store, std::vector<Bits>& scratch) const;

  [[nodiscard]] std::size_t words() const { return words_; }

 private:
  struct Column {
    Var var;
    std::vector<Int> values;     // Of a wide variable. A narrow one is indexed by its bits.
    std::vector<Bits> supports;  // For each value, the tuples that have it.
  };

  [[nodiscard]] static std::size_t index_of(const Column& column, Int base, Int value);

  std::size_t words_;
  std::uint32_t live_;  // Where the possible tuples lie in the store.
  std::uint32_t seen_;  // And each narrow domain, as it was when they were last brought up to date.
  std::vector<Column> columns_;
};

}  // namespace census::detail::csp
