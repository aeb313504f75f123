#pragma once

#include <census/base/integer.hpp>
#include <census/base/message.hpp>

#include <cassert>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

/// Checks an invariant in every build. Code that runs for each node uses `assert` instead, which
/// the sanitizer builds check.
#define CENSUS_ASSERT(...) \
  ((__VA_ARGS__) ? void() : ::census::detail::fail_assertion(#__VA_ARGS__, __FILE__, __LINE__))

namespace census {

enum class ExitCode { done = 0, disagreement = 1, usage = 2, stopped = 3, resources = 4 };

/// Why there is no result. Whatever returns normally is complete.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& text) : std::runtime_error(text), code_(code) {}
  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

namespace detail {

/// Throws std::logic_error, so that no result is shown.
[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

/// A method gave up, as it needs more work than it was allowed.
struct OverBudget : std::exception {};

template <ExitCode Code>
struct ErrorOf : Error {
  template <class... Args>
  explicit ErrorOf(fmt::format_string<Args...> text, Args&&... args)
      : Error(Code, message(text, std::forward<Args>(args)...)) {}
};

}  // namespace detail

/// Two ways to the same number gave different ones.
using Disagreement = detail::ErrorOf<ExitCode::disagreement>;
/// Bad usage or input. The message names the cause and what is allowed.
using UsageError = detail::ErrorOf<ExitCode::usage>;
/// The job is sound, but too large or of the wrong sort for one method. Another may answer it.
struct OutOfReach : UsageError {
  using UsageError::UsageError;
};
/// Out of memory or disk, or another I/O failure.
using ResourceError = detail::ErrorOf<ExitCode::resources>;

namespace detail {

/// Work was refused for want of memory. Unlike a failed write, it leaves all earlier work sound.
struct OutOfMemory : ResourceError {
  using ResourceError::ResourceError;
};

/// Runs `work`, and opens any UsageError from it with what `place` returns, unless that is empty.
auto at_place(const auto& place, const auto& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    const std::string where = place();
    throw UsageError("{}{}{}", where, where.empty() ? "" : ": ", error.what());
  }
}

}  // namespace detail

/// A signal or the time limit ended the run.
struct Stopped : Error {
  explicit Stopped(const std::string& message, std::optional<Integer> subtotal = {})
      : Error(ExitCode::stopped, message), partial(std::move(subtotal)) {}

  std::optional<Integer> partial;  ///< What had been counted, if the method can tell.
};

}  // namespace census

template <>
struct fmt::formatter<census::Integer> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  /// Out of line, or each source file that used it would compile all of fmt's formatting again.
  static appender format(const census::Integer& value, format_context& context);
};
