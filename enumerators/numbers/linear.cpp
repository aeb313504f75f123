// Whole-number solutions of linear equations and inequalities (Dudeney 369 and 372).

#include <census/search/search.hpp>
#include <census/text/parse.hpp>
#include <enumerators/numbers/system.hpp>

namespace census::detail {
namespace {

using Wide = __int128_t;
using Row = LinearSystem::Row;

/// Whoever writes x >= 0 may not know that `--min` is 1.
std::vector<std::string> bound_warnings(const LinearSystem& system, const Integer& least) {
  for (const Row& row : system.rows) {
    const auto is_used = [](const Integer& factor) { return factor != 0; };
    if (std::count_if(row.factors.begin(), row.factors.end(), is_used) != 1) continue;
    const auto factor = std::find_if(row.factors.begin(), row.factors.end(), is_used);
    if ((row.is_equation || *factor < 0) &&
        row.bound * sgn(*factor) <= (least - 1) * abs(*factor)) {
      return {
          fmt::format("the equations let {} be less than {}, but --min {} holds for every variable",
                      system.variables[factor - row.factors.begin()], least, least)};
    }
  }
  return {};
}

struct LinearModel : CompiledModel {
  explicit LinearModel(const Params& params)
      : system(LinearSystem::parse(params.text("equations"))) {
    warnings = bound_warnings(system, params.integer("min"));
  }

  LinearSystem system;
};

/// In terms of each variable's excess over `--min`, and with `--max` as further rows.
LinearSystem shifted_system(const Params& params) {
  LinearSystem system = params.model<LinearModel>()->system;
  for (std::size_t i = 0; params.has("max") && i < system.variables.size(); ++i)
    system.rows
        .emplace_back(Row{std::vector<Integer>(system.variables.size()), params.integer("max")})
        .factors[i] = 1;
  for (Row& row : system.rows) {
    for (const Integer& factor : row.factors) row.bound -= factor * params.integer("min");
  }
  return system;
}

/// Adds the equations that eliminating variables from the last backwards gives, so that the search
/// finds each variable forced as early as it is. False if one has no whole solution.
bool add_consequences(LinearSystem& system) {
  std::vector<Row> open;
  std::copy_if(system.rows.begin(), system.rows.end(), std::back_inserter(open),
               [](const Row& row) { return row.is_equation; });
  for (std::size_t last = system.variables.size(); last-- > 0;) {
    std::optional<Row> pivot;
    for (Row& row : open) {
      Integer divisor = 0;
      for (const Integer& factor : row.factors) divisor = gcd(divisor, factor);
      if (divisor == 0 || row.factors[last] == 0) continue;
      if (row.bound % divisor != 0) return false;
      for (Integer& factor : row.factors) factor /= divisor;
      row.bound /= divisor;
      const auto is_small = [](const Integer& factor) {
        return abs(factor) <= LinearSystem::kLargest;
      };
      if (!pivot && std::all_of(row.factors.begin(), row.factors.end(), is_small))
        system.rows.push_back(row);
      if (!pivot) pivot = row;
      const Integer times = row.factors[last];
      for (std::size_t i = 0; i <= last; ++i)
        row.factors[i] = row.factors[i] * pivot->factors[last] - times * pivot->factors[i];
      row.bound = row.bound * pivot->factors[last] - times * pivot->bound;
    }
  }
  return true;
}

/// Variables get their values in order, each within what the rows allow if all later ones help.
class Points {
 public:
  struct State {
    std::array<std::int64_t, LinearSystem::kMostVariables> values{};
    std::size_t known = 0;
    std::int64_t low = 0;  // Of the next variable.
    std::int64_t high = -1;
  };

  Points(const Job& job, const Runtime& runtime) : least_(job.params.integer("min").get_si()) {
    LinearSystem system = shifted_system(job.params);
    const std::optional<Value::List> greatest = greatest_values(system, runtime);
    if (!greatest || !add_consequences(system)) return;
    for (const Value& most : *greatest) {
      const std::string& name = system.variables[most_.size()];
      if (most.is_null())
        throw UsageError("the variable {} is unbounded; add an inequality, or --max", quote(name));
      if (most.as<Integer>() + least_ > LinearSystem::kLargest)
        throw UsageError("the variable {} can be larger than the limit of 10^15", quote(name));
      most_.push_back(most.as<Integer>().get_si());
    }
    for (const Row& row : system.rows) {
      add_limit(row, 1);
      if (row.is_equation) add_limit(row, -1);
    }
  }

  [[nodiscard]] State root() const { return most_.empty() ? State() : opened({}); }
  [[nodiscard]] bool solved(const State& s) const { return s.known > 0 && s.known == most_.size(); }

  /// A wide range is halved, so that no node has more children than can be listed at once.
  void children(const State& s, auto&& visit) const {
    constexpr std::int64_t kWidest = 64;
    if (s.high - s.low >= kWidest) {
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
    if (s.known + 1 != most_.size()) return {};
    return std::max<std::int64_t>(s.high - s.low + 1, 0);
  }

  void solution(const State& s, SearchPath, Solution& out) const {
    for (std::size_t i = 0; i < s.known; ++i)
      out.push_back({std::ssize(out), s.values[i] + least_});
  }

 private:
  /// `room[i]` is the bound, less the least that the variables after i can add. All are below
  /// 2^110.
  struct Limit {
    std::vector<std::int64_t> factors;
    std::vector<Wide> room;
  };

  void add_limit(const Row& row, int sign) {
    Limit& limit = limits_.emplace_back(Limit{{}, std::vector<Wide>(most_.size())});
    for (const Integer& factor : row.factors) limit.factors.push_back(sign * factor.get_si());
    const Integer high = row.bound >> 62;
    Wide room =
        sign * (high.get_si() * (Wide{1} << 62) + Integer(row.bound - (high << 62)).get_si());
    for (std::size_t i = most_.size(); i-- > 0;) {
      limit.room[i] = room;
      room -= std::min<Wide>(Wide{limit.factors[i]} * most_[i], 0);
    }
  }

  [[nodiscard]] State opened(State s) const {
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

  std::int64_t least_;
  std::vector<std::int64_t> most_;  // Empty if there is no solution.
  std::vector<Limit> limits_;
};

bool satisfies_system(const Params& params, const Solution& values) {
  const auto model = params.model<LinearModel>();
  const LinearSystem& system = model->system;
  const auto is_in_range = [&](const Pair& value) {
    return value.second >= params.integer("min") &&
           (!params.has("max") || value.second <= params.integer("max"));
  };
  const auto holds = [&](const Row& row) {
    Integer sum;
    for (std::size_t i = 0; i < values.size(); ++i) sum += row.factors[i] * values[i].second;
    return row.is_equation ? sum == row.bound : sum <= row.bound;
  };
  return values.size() == system.variables.size() &&
         std::all_of(values.begin(), values.end(), is_in_range) &&
         std::all_of(system.rows.begin(), system.rows.end(), holds);
}

std::string draw(const Params& params, const Solution& values) {
  std::vector<std::string> parts = params.model<LinearModel>()->system.variables;
  for (const auto& [i, value] : values) parts.at(i) += fmt::format(" = {}", value);
  return join(parts) + '\n';
}

}  // namespace

Family linear() {
  constexpr std::int64_t kLargest = LinearSystem::kLargest;
  return {
      .name = "linear",
      .summary = "whole solutions of linear equations and inequalities (Dudeney 369, 372)",
      .parameters = {Parameter::text("equations", "a+b+c=20; 30a+27b+21c=570",
                                     "with =, <, <=, > or >=, and ; between"),
                     Parameter::integer("min", 1, -kLargest, kLargest,
                                        "the least value of every variable"),
                     Parameter::integer("max", {}, -kLargest, kLargest, "the greatest")},
      .methods = {search<Points>()},
      .draw = draw,
      .examples = {"list linear", "count linear --equations 'a+5b+10c+25d=100' --min 0"},
      .compile = compiled<LinearModel>,
      .is_valid = satisfies_system,
  };
}

}  // namespace census::detail
