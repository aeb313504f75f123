#include <census/problem/row_method.hpp>

namespace census::detail {

std::uint64_t* Terms::unpack(std::uint64_t* out) const {
  for (const auto [first, rise, length] : runs_) {
    for (std::uint64_t i = 0; i < length; ++i) *out++ = first + i * rise;
  }
  return out;
}

std::vector<std::uint64_t> Terms::unpacked() const {
  std::size_t size = 0;
  for (const Progression& run : runs_) size += run.length;
  std::vector<std::uint64_t> terms(size);
  unpack(terms.data());
  return terms;
}

bool Terms::operator==(const Terms& other) const {
  auto mine = runs_.begin();
  auto theirs = other.runs_.begin();
  for (Progression a{.length = 0}, b = a;;) {
    if (a.length == 0 && mine != runs_.end()) a = *mine++;
    if (b.length == 0 && theirs != other.runs_.end()) b = *theirs++;
    const std::uint64_t shared = std::min(a.length, b.length);
    if (shared == 0) return a.length == b.length;
    if (a.first != b.first || (shared > 1 && a.rise != b.rise)) return false;
    for (Progression* run : {&a, &b}) {
      run->first += shared * run->rise;
      run->length -= shared;
    }
  }
}

}  // namespace census::detail
