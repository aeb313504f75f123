#pragma once

#include <census/base/error.hpp>
#include <census/problem/parameter.hpp>

namespace census::detail {

/// What a family's `resolve` throws for options that have two ordinary readings, where claims of
/// format 1 and checkpoints have taken one of them. Those keep it.
struct Ambiguity : UsageError {
  Ambiguity(const std::string& message, Params resolved, std::string in_words)
      : UsageError("{}", message), stored(std::move(resolved)), reading(std::move(in_words)) {}

  Params stored;
  std::string reading;
};

}  // namespace census::detail
