#include <enumerators/solvers/common/bit_field.hpp>

#include <census/base/error.hpp>

#include <algorithm>

namespace census::detail {

BitField FieldAllocator::take(int width) {
  CENSUS_ASSERT(0 < width && width <= 64);
  BitField field{.mask = below(width)};
  if (reuse_ == Reuse::latest) {
    field = {bits_ / 64, bits_ % 64, field.mask};
    if (std::vector<BitField>& vacant = released_[width]; !vacant.empty()) {
      field = vacant.back();
      vacant.pop_back();
    }
  }
  // From there, the first place where it fits.
  for (;; ++field.word, field.shift = 0) {
    if (field.word == used_.size()) used_.push_back(0);
    field.shift = std::max<std::uint32_t>(field.shift, std::countr_one(used_[field.word]));
    for (; field.shift + width <= 64; ++field.shift) {
      if (field.in(used_.data()) != 0) continue;
      field.toggle(used_.data(), field.mask);
      bits_ = std::max(bits_, field.first_bit() + width);
      return field;
    }
  }
}

void FieldAllocator::release(BitField field) {
  CENSUS_ASSERT(field.mask != 0 && field.in(used_.data()) == field.mask);
  field.clear(used_.data());
  if (reuse_ == Reuse::latest) released_[field.width()].push_back(field);
}

}  // namespace census::detail
