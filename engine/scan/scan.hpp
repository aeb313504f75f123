#pragma once

#include <census/core/runtime.hpp>
#include <census/core/text.hpp>

#include <functional>

namespace census::detail {

/// Renders one stretch of a long output. It may run on any thread.
using Block = std::function<void(Text&)>;

/// Takes blocks from `next` until it gives an empty one, renders them on all threads, and hands
/// their text to `write` in order, until that returns false. `next` and `write` are each called by
/// one thread at a time. Only a few blocks a thread exist at once, however slow `write` is.
void scan_in_order(const Runtime& runtime, const std::function<Block()>& next,
                   const std::function<bool(const Text&)>& write);

}  // namespace census::detail
