// What makes this fast: for one difference, the first two pips are chosen independently. The chains
// of a box are then a product of two lists, which is counted at once and digested by vectors.

#include <census/search/search.hpp>
#include <enumerators/puzzles/dominoes/progression_box.hpp>

namespace census::detail {
namespace {

class Boxes {
 public:
  using State = ProgressionBox;

  explicit Boxes(const Job& job)
      : rules_(job.params), splits_by_difference_(job.digest || !job.by.empty()) {}

  [[nodiscard]] State root() const { return box_of_all(rules_); }
  [[nodiscard]] static bool solved(const State& box) {
    return box[kRise].size() == 1 && box[0].size() == 1 && box[1].size() == 1;
  }
  [[nodiscard]] std::int64_t statistic(const State& box) const {
    return rules_.difference(box[kRise].first);
  }

  void children(const State& box, auto&& visit) const {
    if (solved(box) || box[kRise].size() == 0) return;
    const int axis = axis_to_split(box);
    // A product is halved, to stay as large and as square as it can.
    const int parts = splits_by_difference_ && axis != kRise ? 2 : kFanout;
    const std::int64_t width = (box[axis].size() + parts - 1) / parts;
    State part = box;
    for (std::int64_t first = box[axis].first; first <= box[axis].last; first += width) {
      part[axis] = {first, std::min(first + width - 1, box[axis].last)};
      visit(shrunk(rules_, part));
    }
  }

  void solution(const State& box, SearchPath, Solution& out) const {
    out.resize(rules_.length + 1);
    for (int place = 0; place <= rules_.length; ++place)
      out[place] = pair_at(place, box[place % 2].first, box[kRise].first);
  }

  [[nodiscard]] static bool children_form_run(const State& box) {
    return box[0].size() == 1 && box[1].size() == 1 && !solved(box) && box[kRise].size() <= kFanout;
  }

  /// The size of the product is piecewise quadratic in the rise, so each piece is summed by
  /// Newton's forward differences. Going down from the greatest rise, none of them is negative.
  [[nodiscard]] std::optional<Count> count_below(const State& box) const {
    if (splits_by_difference_ && box[kRise].size() > 1) return {};
    Count total;
    for (std::int64_t top = box[kRise].last; top >= box[kRise].first;) {
      const std::int64_t terms = top - bottom_of_piece(box, top) + 1;
      const auto size = [&](int lower) { return product_size(box, top - lower); };
      total += Count(terms) * size(0);
      if (terms > 1) total += Count::choose(terms, 2) * (size(1) - size(0));
      if (terms > 2) total += Count::choose(terms, 3) * (size(2) - 2 * size(1) + size(0));
      top -= terms;
    }
    return total;
  }

  [[nodiscard]] bool mixable(const State& box) const {
    return box[kRise].size() == 1 && (box[0].size() + box[1].size()) * rules_.length <= kMostKeys;
  }

  void mix_below(const State& box, SearchPath, DigestAccumulator& accumulator) const {
    const std::span<std::uint64_t> room = DigestAccumulator::scratch(box[0].size() + box[1].size());
    std::fill(room.begin(), room.end(), 0);
    const std::array sums{room.first(box[0].size()), room.last(box[1].size())};
    for (int place = 0; place <= rules_.length; ++place) {
      std::int64_t start = box[place % 2].first;
      for (std::uint64_t& sum : sums[place % 2])
        sum += key(pair_at(place, start++, box[kRise].first));
    }
    std::array<DigestAccumulator::Keys, 2> lists{sums[0], sums[1]};
    accumulator.product(0, lists);
  }

 private:
  static constexpr int kFanout = 32;
  static constexpr std::int64_t kMostKeys = 1 << 25;  // Bounds the time of one step.

  /// A list is in lexicographic order: by the first pip, the second, and then the rise.
  [[nodiscard]] int axis_to_split(const State& box) const {
    if (!splits_by_difference_) return box[0].size() > 1 ? 0 : box[1].size() > 1 ? 1 : kRise;
    return box[kRise].size() > 1 ? kRise : box[1].size() > box[0].size() ? 1 : 0;
  }

  [[nodiscard]] Pair pair_at(int place, std::int64_t start, std::int64_t rise) const {
    return {place, rules_.pips(start + place / 2 * rise)};
  }

  [[nodiscard]] std::int64_t product_size(State box, std::int64_t rise) const {
    box[kRise] = {rise, rise};
    box = shrunk(rules_, box);
    return box[0].size() * box[1].size();
  }

  /// A piece ends where a smaller rise no longer widens one of the two ranges of pips.
  [[nodiscard]] std::int64_t bottom_of_piece(const State& box, std::int64_t top) const {
    std::int64_t bottom = box[kRise].first;
    for (const int parity : {0, 1}) {
      const std::int64_t rises = rises_of(rules_, parity);
      const std::int64_t room = rules_.max - box[parity].last;
      if (rises * top > room) bottom = std::max(bottom, room / rises + 1);
    }
    return bottom;
  }

  ProgressionRules rules_;
  bool splits_by_difference_;
};

}  // namespace

Method progression_search() {
  return search_over<Boxes>([](const Job& job, const Runtime& runtime) {
    require_room_for_parts(job, runtime);
    return tree_of(make_problem<Boxes>(job, runtime), job, runtime);
  });
}

}  // namespace census::detail
