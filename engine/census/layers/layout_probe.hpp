#pragma once

#include <census/layers/state.hpp>

#include <functional>

namespace census::detail {

/// A fingerprint of how a problem writes its states, taken from the bytes of those that a narrow
/// beam meets on its way down from the root. No problem need describe its fields, and so none can
/// forget one. Layer files rely on it, so what it gives at a depth must never change.
class LayoutProbe {
 public:
  using Receiver = std::function<void(Words)>;
  /// Hands over the children of some states at one depth, in their order.
  using Expander =
      std::function<void(std::uint64_t depth, const std::vector<Words>& states, const Receiver&)>;

  LayoutProbe(Words root, Expander expand);

  /// Goes one layer down. If that throws, it stays where it was.
  void descend();
  [[nodiscard]] bool has_ended() const { return beam_.empty(); }

  [[nodiscard]] std::uint64_t depth() const { return depth_; }
  /// How many it has expanded.
  [[nodiscard]] std::uint64_t states() const { return states_; }
  [[nodiscard]] Word fingerprint() const { return fingerprint_; }

 private:
  Expander expand_;
  Word fingerprint_;
  std::vector<Words> beam_;
  std::uint64_t depth_ = 0;
  std::uint64_t states_ = 0;
};

}  // namespace census::detail
