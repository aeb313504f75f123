#pragma once

#include <enumerators/puzzles/circles/circle.hpp>

namespace census::detail {

/// Follows one person as the circle grows. One more person moves it `step` positions on, so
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

  /// The last of all, or if the circle has a turn, the first to leave the circle of that turn.
  explicit Track(const Circle<Int>& circle)
      : circle_(circle),
        size_(circle.turn > 0 ? Int(circle.n - circle.turn + 1) : Int(1)),
        position_(circle.turn > 0 ? Int((circle.step - 1) % size_) : Int(0)) {}

  /// The one who stands at `position` when `size` are left.
  [[nodiscard]] Track restarted(const Int& size, const Int& position) const {
    Track other = *this;
    other.size_ = size;
    other.position_ = position;
    return other;
  }

  [[nodiscard]] const Int& size() const { return size_; }
  [[nodiscard]] const Int& position() const { return position_; }
  [[nodiscard]] Int place() const {
    Int place = unwrapped();
    if (place < 0) place += size_;
    if (place >= size_) place -= size_;
    return place + 1;
  }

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
    if (const Int spot = unwrapped(); spot < 0) {
      ++slope;
    } else if (spot >= size_) {
      --slope;
    } else {
      people =
          circle_.backwards ? std::min<Int>(people, spot / circle_.step) : straight(spot, people);
    }
    if (people < stride) return {place(), 0, 1};
    return {place(), slope * stride, people / stride + 1};
  }

 private:
  /// The place from 0, before it is brought back into the circle.
  [[nodiscard]] Int unwrapped() const {
    return circle_.backwards ? Int(circle_.from - 1 - position_)
                             : Int(circle_.from - 1 + position_);
  }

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
