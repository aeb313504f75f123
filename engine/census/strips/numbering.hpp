#pragma once

#include <census/runtime/runtime.hpp>

#include <vector>

namespace census::detail {

/// Numbers distinct runs of bytes from 0, in the order in which they come. It takes a third of the
/// memory of a standard map, and that memory is what limits a sweep.
class Numbering {
 public:
  explicit Numbering(const Runtime& runtime)
      : memory_(runtime, "numbering the states of the sweep") {}

  std::uint32_t number_of(std::string_view bytes);
  /// It lasts until the next new one.
  [[nodiscard]] std::string_view operator[](std::uint32_t number) const {
    return {bytes_.data() + starts_[number], starts_[number + 1] - starts_[number]};
  }
  [[nodiscard]] std::uint32_t size() const { return starts_.size() - 1; }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  std::uint32_t& slot_of(std::string_view bytes);
  void grow();

  Reservation memory_;
  std::string bytes_;
  std::vector<std::uint64_t> starts_{0};
  std::vector<std::uint32_t> slots_;
};

}  // namespace census::detail
