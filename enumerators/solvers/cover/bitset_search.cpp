// What makes this fast: taking an option is one AND of the live options with those that it allows,
// and nothing is ever undone. A plain count leaves most nodes to BatchSearch.

#include <enumerators/solvers/cover/instance.hpp>

#include <census/search/search.hpp>
#include <enumerators/solvers/common/bits.hpp>
#include <enumerators/solvers/cover/batched_tree.hpp>

namespace census::detail {
namespace {

/// Two words in one vector register.
using Lanes = Bits __attribute__((vector_size(16)));

template <int Vectors>
struct BitSet {
  static constexpr int kSize = 128 * Vectors;

  [[nodiscard]] Bits word(int i) const { return vectors[i / 2][i % 2]; }
  void add(std::uint32_t member) { vectors[member / 128][member / 64 % 2] |= only(member % 64); }

  /// Its first `used` vectors less those of `other`. The rest are left unset, and must not be read.
  [[nodiscard]] BitSet less(const BitSet& other, int used = Vectors) const {
    BitSet rest;
    for (int i = 0; i < used; ++i) rest.vectors[i] = vectors[i] & ~other.vectors[i];
    return rest;
  }

  /// The least member, or -1.
  [[nodiscard]] int least() const {
    for (int i = 0; i < 2 * Vectors; ++i) {
      if (word(i) != 0) return 64 * i + least_of(word(i));
    }
    return -1;
  }

  /// The members in its first `used` vectors, rising.
  void for_each(auto&& visit, int used = Vectors) const {
    for (int i = 0; i < 2 * used; ++i) {
      for (const int bit : members(word(i))) visit(64 * i + bit);
    }
  }

  Lanes vectors[Vectors];
};

template <int OptionVectors, int ItemVectors>
class BitsetCover {
 public:
  using Options = BitSet<OptionVectors>;
  using Items = BitSet<ItemVectors>;

  struct State {
    Options live;
    Items open;  // The primary items not yet taken.
  };

  static bool fits(const CoverInstance& instance) {
    return instance.options() <= Options::kSize && instance.primaries <= Items::kSize;
  }

  explicit BitsetCover(const CoverInstance& instance)
      : used_((instance.options() + 127) / 128),
        options_of_(instance.primaries),
        items_of_(instance.options()),
        clashes_(instance.options()) {
    std::vector<std::vector<std::pair<std::uint32_t, CoverInstance::Entry>>> uses(
        instance.items.size());
    for (std::uint32_t option = 0; option < instance.options(); ++option) {
      if (instance.is_ignored(option)) continue;
      root_.live.add(option);
      for (const CoverInstance::Entry& entry : instance.option(option)) {
        for (const auto& [other, its] : uses[entry.item]) {
          if (entry.agrees_with(its)) continue;
          clashes_[option].add(other);
          clashes_[other].add(option);
        }
        uses[entry.item].emplace_back(option, entry);
        if (entry.item >= instance.primaries) continue;
        options_of_[entry.item].add(option);
        items_of_[option].add(entry.item);
      }
      clashes_[option].add(option);
    }
    for (std::uint32_t item = 0; item < instance.primaries; ++item) root_.open.add(item);
  }

  [[nodiscard]] State root() const { return root_; }
  [[nodiscard]] bool solved(const State& s) const { return s.open.least() < 0; }

  void children(const State& s, auto&& visit) const {
    const int item = kIsSmall ? scarcest_by_items(s) : scarcest_by_options(s);
    if (item < 0) return;
    for (int i = 0; i < 2 * used(); ++i) {
      for (const int bit : members(s.live.word(i) & options_of_[item].word(i))) {
        const int option = 64 * i + bit;
        visit(State{s.live.less(clashes_[option], used()), s.open.less(items_of_[option])},
              Pair{option + 1, 0});
      }
    }
  }

  /// Sets `rest` to what is left at a node.
  void describe(const State& s, Subproblem& rest) const {
    rest.start(kIsSmall ? Subproblem::Choice::stops_at_one : Subproblem::Choice::least);
    s.open.for_each([&](int item) { rest.add_item(item); });
    s.live.for_each([&](int option) { rest.add_option(option); }, used());
    rest.finish();
  }

 private:
  static constexpr bool kIsSmall = OptionVectors <= 2;

  [[nodiscard]] int used() const { return kIsSmall ? OptionVectors : used_; }

  /// The open item with the fewest live options, or the first with only one; -1 at a dead end.
  [[nodiscard]] int scarcest_by_items(const State& s) const {
    int best = std::numeric_limits<int>::max();  // The options, and then the item.
    for (int i = 0; i < 2 * ItemVectors; ++i) {
      for (const int bit : members(s.open.word(i))) {
        const int item = 64 * i + bit;
        int options = 0;
        for (int w = 0; w < 2 * used(); ++w)
          options += size_of(s.live.word(w) & options_of_[item].word(w));
        if (options <= 1) return options == 0 ? -1 : item;
        best = std::min(best, options * Items::kSize + item);
      }
    }
    return best == std::numeric_limits<int>::max() ? -1 : best % Items::kSize;
  }

  /// The same where few of many options live: all items are counted at once, as far as four.
  [[nodiscard]] int scarcest_by_options(const State& s) const {
    std::array<Items, 4> more_than{};
    for (int i = 0; i < 2 * used(); ++i) {
      for (const int bit : members(s.live.word(i))) {
        for (int v = 0; v < ItemVectors; ++v) {
          const Lanes items = items_of_[64 * i + bit].vectors[v];
          for (int k = 3; k > 0; --k)
            more_than[k].vectors[v] |= more_than[k - 1].vectors[v] & items;
          more_than[0].vectors[v] |= items;
        }
      }
    }
    for (int k = 0; k < 4; ++k) {
      if (const int item = s.open.less(more_than[k]).least(); item >= 0) return k == 0 ? -1 : item;
    }
    return scarcest_by_items(s);
  }

  int used_;
  State root_{};
  std::vector<Options> options_of_;
  std::vector<Items> items_of_;
  std::vector<Options> clashes_;
};

template <class Search, class... Larger>
std::unique_ptr<Tree> smallest_tree(const CoverInstance& instance, const Job& job,
                                    const Runtime& runtime) {
  if constexpr (sizeof...(Larger) > 0) {
    if (!Search::fits(instance)) return smallest_tree<Larger...>(instance, job, runtime);
  }
  return batched_tree(Search(instance), instance, job, runtime);
}

using LargestCover = BitsetCover<32, 2>;

}  // namespace

bool suits_bitsets(const CoverInstance& instance) {
  const auto is_plain = [](const CoverInstance::Item& item) {
    return item.least == 1 && item.most == 1;
  };
  return instance.entries.size() <= cover_tuning::kMostBitsetEntries &&
         LargestCover::fits(instance) && std::ranges::all_of(instance.items, is_plain);
}

std::unique_ptr<Tree> bitset_tree(const CoverInstance& instance, const Job& job,
                                  const Runtime& runtime) {
  CENSUS_ASSERT(suits_bitsets(instance));
  return smallest_tree<BitsetCover<1, 1>, BitsetCover<2, 1>, BitsetCover<32, 1>, LargestCover>(
      instance, job, runtime);
}

}  // namespace census::detail
