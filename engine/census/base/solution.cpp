#include <census/base/solution.hpp>

#include <census/base/error.hpp>

namespace census {

Value to_value(const Solution& solution, Shape shape) {
  Value::List elements;
  for (const auto& [first, second] : solution) {
    elements.push_back(shape == Shape::pairs ? Value(Value::List{first, second})
                                             : Value(shape == Shape::set ? first : second));
  }
  return elements;
}

std::vector<std::int64_t> numbers_of(const Solution& solution) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(solution.size());
  for (const Pair& pair : solution) numbers.push_back(pair.second);
  return numbers;
}

void detail::refuse_to_digest(Pair pair) {
  throw UsageError(
      "<<digest>> needs the first part of a pair in 0..4294967295 and the second in "
      "-2147483648..4294967295, and met ({}, {})",
      pair.first, pair.second);
}

void detail::require_digestible(std::int64_t least, std::int64_t greatest) {
  // Values that are out of range by themselves are refused when one is met.
  least = std::max<std::int64_t>(least, std::numeric_limits<std::int32_t>::min());
  greatest = std::min<std::int64_t>(greatest, std::numeric_limits<std::uint32_t>::max());
  if (least >= 0 || greatest - least < std::int64_t{1} << 32) return;
  throw UsageError(
      "<<digest>> cannot tell the values {} and {} apart, since it adds 2^32 to a negative value, "
      "and the solutions may hold both",
      least, least + (std::int64_t{1} << 32));
}

std::uint64_t detail::hash_of(std::string_view bytes) {
  std::uint64_t hash = mix(bytes.size());
  for (const unsigned char byte : bytes) hash = mix(hash ^ byte);
  return hash;
}

std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }

}  // namespace census
