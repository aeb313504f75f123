#include <enumerators/solvers/linear/model.hpp>

#include <census/search/search.hpp>
#include <census/search/tree_plan.hpp>
#include <enumerators/solvers/linear/polygon.hpp>
#include <enumerators/solvers/linear/tuning.hpp>

namespace census::detail {
namespace {

/// Variables get their values in order, each within what the rows allow if all later ones help.
class Points {
 public:
  struct State {
    std::array<std::int64_t, LinearSystem::kMostVariables> values{};
    std::size_t known = 0;
    std::int64_t low = 0;  // Of the next variable.
    std::int64_t high = -1;
  };

  Points(const BoundedSystem& system, bool counts_pairs)
      : least_(system.least), most_(system.most), counts_pairs_(counts_pairs) {
    for (const LinearSystem::Row& row : system.rows) {
      add_limit(row, 1);
      if (row.is_equation) add_limit(row, -1);
    }
  }

  [[nodiscard]] State root() const { return most_.empty() ? State() : opened({}); }
  [[nodiscard]] bool solved(const State& s) const { return s.known > 0 && s.known == most_.size(); }

  void children(const State& s, auto&& visit) const {
    if (s.high - s.low >= linear_tuning::kWidestRange) {
      const std::int64_t middle = (s.low + s.high) / 2;
      visit(State{s.values, s.known, s.low, middle});
      return visit(State{s.values, s.known, middle + 1, s.high});
    }
    for (std::int64_t value = s.low; value <= s.high; ++value) {
      State child{s.values, s.known + 1};
      child.values[s.known] = value;
      visit(solved(child) ? child : opened(child));
    }
  }

  [[nodiscard]] std::optional<Count> count_below(const State& s) const {
    if (counts_pairs_ && s.known + 2 == most_.size() &&
        s.high - s.low >= linear_tuning::kWorthSumming)
      return count_pairs(s);
    if (s.known + 1 != most_.size()) return {};
    return std::max<std::int64_t>(s.high - s.low + 1, 0);
  }

  void solution(const State& s, SearchPath, Solution& out) const {
    for (std::size_t i = 0; i < s.known; ++i)
      out.push_back({std::ssize(out), s.values[i] + least_[i]});
  }

 private:
  /// `room[i]` is the bound, less the least that the variables after i can add. All are below
  /// 2^110.
  struct Limit {
    std::vector<std::int64_t> factors;
    std::vector<Wide> room;
  };

  void add_limit(const LinearSystem::Row& row, int sign) {
    Limit& limit = limits_.emplace_back(Limit{{}, std::vector<Wide>(most_.size())});
    for (const Integer& factor : row.factors) limit.factors.push_back(sign * factor.get_si());
    Wide room = sign * wide_of(row.bound);
    for (std::size_t i = most_.size(); i-- > 0;) {
      limit.room[i] = room;
      room -= std::min<Wide>(Wide{limit.factors[i]} * most_[i], 0);
    }
  }

  [[nodiscard]] State opened(State s) const {
    assert(s.known < most_.size());
    Wide low = 0;
    Wide high = most_[s.known];
    for (const Limit& limit : limits_) {
      Wide room = limit.room[s.known];
      for (std::size_t i = 0; i < s.known; ++i) room -= Wide{limit.factors[i]} * s.values[i];
      const std::int64_t factor = limit.factors[s.known];
      if (room < 0 && factor >= 0) return {s.values, s.known};
      if (factor > 0) high = std::min(high, room / factor);
      if (room < 0) low = std::max(low, (room + factor + 1) / factor);
    }
    if (low > high) return {s.values, s.known};
    return {s.values, s.known, static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
  }

  /// The last two variables. A limit without the last has done its work in the range of the other.
  [[nodiscard]] Count count_pairs(const State& s) const {
    std::vector<HalfPlane> sides;
    sides.reserve(limits_.size() + 2);
    sides.insert(sides.end(), {{0, -1, 0}, {0, 1, most_.back()}});
    for (const Limit& limit : limits_) {
      if (limit.factors.back() == 0) continue;
      Wide room = limit.room.back();
      for (std::size_t i = 0; i < s.known; ++i) room -= Wide{limit.factors[i]} * s.values[i];
      sides.push_back({limit.factors[s.known], limit.factors.back(), room});
    }
    return points_in_polygon(sides, s.low, s.high);
  }

  std::vector<std::int64_t> least_;
  std::vector<std::int64_t> most_;  // Empty if there is no solution.
  bool counts_pairs_;
  std::vector<Limit> limits_;
};

}  // namespace

/// The first version of the tree counted only the last variable in bulk.
Method linear_search() {
  const auto version = [](bool counts_pairs) {
    return search_over<Points>([=](const Job& job, const Runtime& runtime) {
      return tree_of(Points(BoundedSystem(job.params, runtime), counts_pairs), job, runtime);
    });
  };
  return with_tree_plan(
      revised(version(false), version(true), [](const Job& job) { return !job.digest; }),
      [](const Job&) { return linear_tuning::kTimePerNode; });
}

}  // namespace census::detail
