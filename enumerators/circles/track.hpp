#pragma once

#include <census/enumerators/circles/circle.hpp>

namespace census::detail {

/// Follows one survivor as the circle grows. One more person moves it `step` positions on, so
/// between two wraps it moves in a straight line, and each such stretch is one jump.
template <class Int>
class Track {
 public:
  /// The survivor's places at sizes that are `stride` apart.
  struct Stretch {
    Int first;
    Int rise;
    Int length;
  };

  /// The one who stands at `position` when `size` are left.
  Track(const Circle<Int>& circle, int size, int position)
      : circle_(circle), size_(size), position_(position) {}

  [[nodiscard]] Int place() const { return circle_.place(position_, size_); }

  void grow_to(const Int& size, Pacer& pacer) {
    while (size_ < size) {
      pacer.step(circle_.weight());
      if (wraps_next()) {
        ++size_;
        position_ = (position_ + circle_.step) % size_;
      } else {
        const Int people = straight(position_, size - size_);
        size_ += people;
        position_ += people * circle_.step;
      }
    }
  }

  /// From the present size on, at most `wanted` long.
  [[nodiscard]] Stretch stretch(const Int& stride, const Int& wanted) const {
    if (wraps_next()) return {place(), 0, 1};
    Int people = straight(position_, (wanted - 1) * stride);
    Int slope = circle_.backwards ? Int(-circle_.step) : circle_.step;
    // The place wraps as well, once, where the count did not start at the first.
    if (const Int unwrapped = circle_.unwrapped(position_); unwrapped < 0) {
      ++slope;
    } else if (unwrapped >= size_) {
      --slope;
    } else {
      people = circle_.backwards ? std::min<Int>(people, unwrapped / circle_.step)
                                 : straight(unwrapped, people);
    }
    if (people < stride) return {place(), 0, 1};
    return {place(), slope * stride, people / stride + 1};
  }

 private:
  [[nodiscard]] bool wraps_next() const { return position_ + circle_.step > size_; }

  /// How many people, up to `most`, can join before `position` passes the end of the circle.
  [[nodiscard]] Int straight(const Int& position, const Int& most) const {
    if (circle_.step == 1) return most;
    return std::min<Int>(most, (size_ - position - 1) / (circle_.step - 1));
  }

  Circle<Int> circle_;
  Int size_;
  Int position_;
};

}  // namespace census::detail
