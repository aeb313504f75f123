#include <enumerators/solvers/model/joint_statistic.hpp>

#include <census/base/error.hpp>
#include <enumerators/solvers/model/network/presolve.hpp>

#include <fmt/ranges.h>

#include <ranges>

namespace census::detail::csp {
namespace {

std::vector<Int> digits_of(Int key, const KeyRanges& ranges) {
  std::vector<Int> digits{key};
  for (const auto& [least, most] : std::views::reverse(ranges)) {
    const Int rest = floor_div(digits[0], most - least + 1);
    digits.insert(digits.begin() + 1, digits[0] - rest * (most - least + 1) + least);
    digits[0] = rest;
  }
  return digits;
}

}  // namespace

std::string joint_expression(const std::vector<std::string>& statistics, const KeyRanges& ranges) {
  std::string text = statistics[0];
  for (std::size_t i = 1; i < statistics.size(); ++i) {
    const auto [least, most] = ranges.at(i - 1);
    text = fmt::format("({}) * {} + ({}) - ({})", text, most - least + 1, statistics[i], least);
  }
  return text;
}

Statistic joint_statistic(const std::string& name, const KeyRanges& ranges) {
  const Int half = Int{1} << (62 / (ranges.size() + 1) - 1);
  Statistic joint(name.c_str(), [fixed = KeyRanges(ranges.size(), {-half, half - 1})](Int key) {
    return fmt::to_string(fmt::join(digits_of(key, fixed), " "));
  });
  joint.repack = [=](Int key) {
    Int packed = 0;
    for (bool is_first = true; const Int digit : digits_of(key, ranges)) {
      if (digit < -half || digit >= half)
        throw UsageError("with so many statistics, <<by>> needs values below {}", half);
      packed = std::exchange(is_first, false) ? digit : 2 * half * packed + digit + half;
    }
    return packed;
  };
  return joint;
}

KeyRanges key_ranges(Source source, const std::vector<std::string>& statistics,
                     const Runtime& runtime) {
  KeyRanges ranges;
  for (std::size_t i = 1; i < statistics.size(); ++i) {
    if (source.is_flat()) throw UsageError("<<by>> takes one variable of a FlatZinc or CNF file");
    source.selection.statistic = statistics[i];
    Reservation memory(runtime, "the model");
    Reading reading = read_model(source, memory, runtime);
    FlatModel& flat = reading.flat.model;
    const Network network = presolve(
        std::move(flat.network), [&](Var var) { return flat.name_of(var); }, runtime);
    const Domain values = network.statistic ? network.domains[*network.statistic] : Domain(0, 0);
    ranges.emplace_back(values.least(), values.most());
  }
  return ranges;
}

}  // namespace census::detail::csp
