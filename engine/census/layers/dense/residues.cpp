#include <census/layers/dense/residues.hpp>

#include <census/base/error.hpp>

#include <cmath>

namespace census::detail {
namespace {

constexpr std::uint64_t kBitsOfResidue = 62;  // Each modulus is larger.
constexpr std::uint64_t kBitsOfCheck = 6;
/// One way is the least normal double, which leaves the whole range of exponents for the counts.
constexpr int kExponentOfOne = -1022;

Integer modulus_of(Arithmetic arithmetic) {
  return arithmetic.modulus != 0 ? Integer(arithmetic.modulus) : power(2, 64);
}

}  // namespace

Residues::Residues(const DenseProblem::Layout& layout, Word modulus) : layout_(layout) {
  if (modulus != 0 && modulus <= Word{1} << 63) {
    arithmetics_ = {{.modulus = modulus}};
    return;
  }
  const std::uint64_t most_bits =
      std::ranges::max(layout.goals, {}, &DenseProblem::Goal::most_bits).most_bits;
  if (most_bits > 64) arithmetics_.push_back({.is_real = true});
  arithmetics_.emplace_back();
  Integer prime = power(2, 63) - power(2, 40);
  for (std::uint64_t bits = 64; bits < most_bits; bits += kBitsOfResidue) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    arithmetics_.push_back({.modulus = prime.get_ui()});
  }
  passes_ = arithmetics_.size();
}

Word Residues::one(std::size_t pass) const {
  return arithmetic(pass).is_real ? std::bit_cast<Word>(std::ldexp(1.0, kExponentOfOne)) : 1;
}

/// No term is negative, so each addition changes a sum by a factor within 2^-53 of 1.
std::pair<Integer, Integer> Residues::interval(std::size_t goal) const {
  if (arithmetics_[0].is_real) {
    const auto real = std::bit_cast<double>(results_.at(0)[goal].as<Integer>().get_ui());
    if (std::isfinite(real)) {
      const Integer middle(mpq_class(real) << -kExponentOfOne);
      const Integer error = middle * layout_.additions >> 52;
      return {middle - error, middle + error};
    }
  }
  return {0, (Integer(1) << layout_.goals[goal].most_bits) - 1};
}

std::size_t Residues::passes_needed() const {
  Integer span = 0;
  for (std::size_t goal = 0; goal < layout_.goals.size(); ++goal) {
    const auto [least, greatest] = interval(goal);
    span = std::max<Integer>(span, (greatest - least + 1) << kBitsOfCheck);
  }
  std::size_t count = 1;
  for (Integer product = 1; product < span && count < arithmetics_.size(); ++count)
    product *= modulus_of(arithmetics_[count]);
  return count;
}

bool Residues::is_complete() const {
  return std::cmp_equal(std::distance(results_.begin(), results_.lower_bound(passes())), passes());
}

Value::List Residues::known() const {
  Value::List all;
  for (const auto& [pass, result] : results_) all.insert(all.end(), {pass, Value(result)});
  return all;
}

void Residues::add(Items results) {
  while (!results.empty()) {
    const std::size_t pass = results.word();
    Value::List result;
    for (Items words = results.list(); !words.empty();) result.emplace_back(words.word());
    if (result.size() != layout_.goals.size()) refuse_stored_value();
    const auto [found, is_new] = results_.try_emplace(pass, result);
    if (found->second != result && !arithmetic(pass).is_real)
      throw Disagreement("two ranks give different results for one pass");
    if (is_new && arithmetic(pass).is_real) passes_ = passes_needed();
  }
}

/// By the Chinese remainder theorem.
std::vector<Integer> Residues::counts() const {
  CENSUS_ASSERT(is_complete());
  std::vector<Integer> all(layout_.goals.size());
  const bool has_reals = arithmetics_[0].is_real;
  for (std::size_t goal = 0; has_reals && goal < all.size(); ++goal)
    all[goal] = interval(goal).first;
  Integer product = 1;
  for (const auto& [pass, result] : results_) {
    if (arithmetics_[pass].is_real) continue;
    const Integer modulus = modulus_of(arithmetics_[pass]);
    Integer inverse;
    mpz_invert(inverse.get_mpz_t(), product.get_mpz_t(), modulus.get_mpz_t());
    for (std::size_t goal = 0; Integer & count : all)
      count += product *
               ((result[goal++].as<Integer>() + modulus - count % modulus) * inverse % modulus);
    product *= modulus;
  }
  for (std::size_t goal = 0; has_reals && goal < all.size(); ++goal) {
    if (all[goal] > interval(goal).second)
      throw Disagreement(
          "the residues of the count do not fit its size; the machine may be at fault");
  }
  return all;
}

}  // namespace census::detail
