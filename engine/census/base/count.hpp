#pragma once

#include <census/base/integer.hpp>

#include <cstdint>
#include <memory>

namespace census {

/// A non-negative integer of any size that costs a machine word until it outgrows one.
class Count {
 public:
  Count(std::uint64_t value = 0) : word_(value) {}
  explicit Count(const Integer& value);
  Count(const Count& other) : word_(other.word_) {
    if (other.wide_) spill(*other.wide_);
  }
  Count(Count&&) noexcept = default;
  Count& operator=(Count other) noexcept {
    word_ = other.word_;
    wide_ = std::move(other.wide_);
    return *this;
  }

  /// The binomial coefficient; a table look-up for small n.
  static Count choose(std::int64_t n, std::int64_t k);

  Count& operator+=(const Count& other) {
    if (other.wide_) spill(*other.wide_);
    if (__builtin_add_overflow(word_, other.word_, &word_)) carry();
    return *this;
  }

  friend Count operator*(const Count& a, const Count& b) {
    std::uint64_t product = 0;
    if (a.wide_ || b.wide_ || __builtin_mul_overflow(a.word_, b.word_, &product)) {
      return wide_product(a, b);
    }
    return product;
  }

  [[nodiscard]] bool at_most(std::uint64_t bound) const { return !wide_ && word_ <= bound; }
  /// The value modulo 2^64.
  [[nodiscard]] std::uint64_t low_word() const { return word_; }
  [[nodiscard]] Integer value() const { return wide_ ? Integer(*wide_ + word_) : Integer(word_); }

 private:
  static Count wide_product(const Count& a, const Count& b);
  void spill(const Integer& amount);
  void carry();

  std::uint64_t word_ = 0;
  std::unique_ptr<Integer> wide_;  // The rest: absent, or a positive multiple of 2^64.
};

}  // namespace census
