#pragma once

#include <census/io/line_buffer.hpp>
#include <census/runtime/runtime.hpp>

#include <functional>

namespace census::detail {

/// Renders one stretch of a long output. It may run on any thread.
using TextBlock = std::function<void(Text&)>;

/// One stretch of a long scan: work for any thread, and what is then done with its text, in order.
struct ScanStep {
  TextBlock render;
  std::function<bool(const Text&)> finish;  ///< Returns whether more steps are wanted.
};

/// Takes steps from `next` until it gives an empty one, renders them on all threads, and finishes
/// them in order. `next` and `finish` are each called by one thread at a time. Only a few steps a
/// thread exist at once. If one throws, those before it are finished first. The DeferredWrites
/// that `finish` submits run on all threads, and have all been run when this returns or throws.
void scan_in_order(const Runtime& runtime, const std::function<ScanStep()>& next);

/// The same, where every step is finished by `write`.
inline void scan_in_order(const Runtime& runtime, const std::function<TextBlock()>& next,
                          const std::function<bool(const Text&)>& write) {
  scan_in_order(runtime, [&] { return ScanStep{next(), write}; });
}

}  // namespace census::detail
