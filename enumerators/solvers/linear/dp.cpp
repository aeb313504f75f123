// The method `dp`. A variable is a sum of powers of two, so a solution is a sequence of yes-or-no
// decisions, and a state is what is left of each row's bound. The decisions come in one of two
// orders. By variable, from the highest bit down, the solutions come in the order of the search. By
// bit, from the lowest up, the remainders can be halved after each round, so they stay as small as
// the coefficients however large the bounds are.

#include <enumerators/solvers/linear/model.hpp>

#include <census/layers/dp.hpp>
#include <enumerators/solvers/linear/polygon.hpp>

#include <cmath>

namespace census::detail {
namespace {

class PartialSums final : public StagedProblem<PartialSums> {
 public:
  enum class Order { by_variable, by_bit };

  PartialSums(const BoundedSystem& system, Order order)
      : least_(system.least), order_(order), is_solvable_(!system.most.empty()) {
    order == Order::by_variable ? decide_by_variable(system) : decide_by_bit(system);
    for (const LinearSystem::Row& row : system.rows) add_row(row);
  }

  [[nodiscard]] std::size_t state_bytes() const override {
    return std::max<std::size_t>(bytes_, 1);
  }
  [[nodiscard]] Word encoding() const override { return static_cast<Word>(order_); }

  [[nodiscard]] std::vector<double> layer_bounds() const override {
    std::vector<double> bounds;
    for (std::size_t depth = 0; depth <= decisions_.size(); ++depth) {
      double bits = 0;
      for (const Row& row : rows_)
        bits +=
            std::log2(static_cast<double>(row.ranges[depth].last - row.ranges[depth].first + 1));
      bounds.push_back(depth == 0 ? 0 : std::min(bits, bounds.back() + 1));
    }
    return bounds;
  }

  /// The most states that all its layers can have.
  [[nodiscard]] double cost() const {
    double states = 0;
    for (const double bits : layer_bounds()) states += std::exp2(std::min(bits, 900.0));
    return states;
  }

  [[nodiscard]] std::uint64_t work_per_state(std::uint64_t) const { return 4 * rows_.size(); }
  [[nodiscard]] Words blank() const { return root(); }
  [[nodiscard]] bool solved(std::uint64_t depth, const Word*) const {
    return is_solvable_ && depth == decisions_.size();
  }

  void children(std::uint64_t depth, const Word* state, Word* child, auto&& visit) const {
    if (!is_solvable_) return;
    const Decision& decision = decisions_[depth];
    for (const int bit : {0, 1}) {
      const auto advance = [&](const Row& row) {
        Wide left = row.ranges[depth].first + row.get(state) - bit * row.weights[depth];
        if (decision.halves && row.is_equation && (left & 1) != 0) return false;
        left >>= decision.halves ? 1 : 0;
        const Range& range = row.ranges[depth + 1];
        if (left < range.first || (row.is_equation && left > range.last)) return false;
        // Beyond its range an inequality holds whatever comes, so all such states are one.
        row.set(child, std::min(left, range.last) - range.first);
        return true;
      };
      if (std::all_of(rows_.begin(), rows_.end(), advance))
        visit(Pair{decision.variable, std::int64_t{bit} << decision.bit});
    }
  }

  [[nodiscard]] Solution solution(const Word*, SearchPath path) const override {
    Solution values;
    for (const std::int64_t least : least_) values.push_back({std::ssize(values), least});
    for (const auto& [variable, part] : path) values[variable].second += part;
    return values;
  }

 private:
  struct Decision {
    int variable;
    int bit;
    bool halves = false;  // Whether the remainders are halved after it.
  };

  struct Range {
    Wide first;
    Wide last;
  };

  /// Its field in a state holds the remainder less the first of its range. All are below 2^120.
  struct Row {
    [[nodiscard]] Wide get(const Word* state) const {
      Wide value = 0;
      std::memcpy(&value, reinterpret_cast<const char*>(state) + first_byte, bytes);
      return value;
    }
    void set(Word* state, Wide value) const {
      assert(value >> 8 * bytes == 0);
      std::memcpy(reinterpret_cast<char*>(state) + first_byte, &value, bytes);
    }

    bool is_equation;
    std::vector<Wide> weights;  // By decision.
    std::vector<Range> ranges;  // Before each decision, and after the last.
    std::size_t first_byte = 0;
    std::size_t bytes = 0;
  };

  static int bits_in(std::int64_t most) { return std::bit_width(static_cast<Word>(most)); }

  void decide_by_variable(const BoundedSystem& system) {
    for (int variable = 0; variable < std::ssize(system.most); ++variable) {
      for (int bit = bits_in(system.most[variable]); bit-- > 0;)
        decisions_.push_back({variable, bit});
    }
  }

  void decide_by_bit(const BoundedSystem& system) {
    decide_by_variable(system);
    std::stable_sort(decisions_.begin(), decisions_.end(),
                     [](const Decision& a, const Decision& b) { return a.bit < b.bit; });
    for (std::size_t i = 0; i + 1 < decisions_.size(); ++i)
      decisions_[i].halves = decisions_[i + 1].bit != decisions_[i].bit;
  }

  /// A remainder's range is what the earlier decisions can leave and the later ones can make up.
  void add_row(const LinearSystem::Row& given) {
    Row row{given.is_equation};
    for (const Decision& decision : decisions_) {
      const Wide scale = Wide{1} << (order_ == Order::by_variable ? decision.bit : 0);
      row.weights.push_back(wide_of(given.factors[decision.variable]) * scale);
    }
    row.ranges.resize(decisions_.size() + 1);
    for (std::size_t i = decisions_.size(); i-- > 0;) {
      const Wide scale = decisions_[i].halves ? 2 : 1;
      row.ranges[i] = {scale * row.ranges[i + 1].first + std::min<Wide>(row.weights[i], 0),
                       scale * row.ranges[i + 1].last + std::max<Wide>(row.weights[i], 0)};
    }
    Range left{wide_of(given.bound), wide_of(given.bound)};
    for (std::size_t i = 0; i < row.ranges.size(); ++i) {
      Range& range = row.ranges[i];
      if (left.last < range.first || (row.is_equation && left.first > range.last))
        is_solvable_ = false;
      left = range = {std::clamp(left.first, range.first, range.last),
                      std::clamp(left.last, range.first, range.last)};
      while ((range.last - range.first) >> 8 * row.bytes != 0) ++row.bytes;
      if (i == decisions_.size()) break;
      const int shift = decisions_[i].halves ? 1 : 0;
      left = {(left.first - std::max<Wide>(row.weights[i], 0)) >> shift,
              (left.last - std::min<Wide>(row.weights[i], 0)) >> shift};
    }
    CENSUS_ASSERT(row.bytes < sizeof(Wide));
    row.first_byte = std::exchange(bytes_, bytes_ + row.bytes);
    rows_.push_back(std::move(row));
  }

  std::vector<std::int64_t> least_;
  Order order_;
  bool is_solvable_;
  std::vector<Decision> decisions_;
  std::vector<Row> rows_;
  std::size_t bytes_ = 0;
};

std::unique_ptr<LayeredProblem> partial_sums(const Job& job, const Runtime& runtime) {
  const BoundedSystem system(job.params, runtime);
  auto in_order = std::make_unique<PartialSums>(system, PartialSums::Order::by_variable);
  if (job.goal == Question::Goal::list || job.goal == Question::Goal::solve) return in_order;
  auto by_bit = std::make_unique<PartialSums>(system, PartialSums::Order::by_bit);
  return by_bit->cost() < in_order->cost() ? std::move(by_bit) : std::move(in_order);
}

}  // namespace

Method linear_dp() { return planned_dp_method(partial_sums); }

}  // namespace census::detail
