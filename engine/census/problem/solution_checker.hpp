#pragma once

#include <census/base/value.hpp>
#include <census/text/words.hpp>

#include <string>
#include <string_view>

namespace census {

/// The rules of a puzzle of moves, stated plainly and apart from its search. It holds one position,
/// at first the start.
class SolutionChecker {
 public:
  virtual ~SolutionChecker() = default;

  /// How the search's move with this code is written, in the present position.
  [[nodiscard]] virtual std::string spell(std::int64_t code) const = 0;
  /// Makes a move as it is written. If it is illegal, returns why; otherwise an empty string.
  /// It may throw UsageError for text that is no move at all.
  virtual std::string play(std::string_view move) = 0;
  [[nodiscard]] virtual bool is_won() const = 0;
  /// The position, on one line or several, with no newline at the end.
  [[nodiscard]] virtual std::string picture() const = 0;
  /// The values of the further quantities that `refereed` was given.
  [[nodiscard]] virtual Record outcome() const { return {}; }

  /// The moves in a text that a user wrote. By default they are its words.
  [[nodiscard]] virtual std::vector<std::string_view> moves_in(std::string_view text) const {
    return detail::words_of(text);
  }
};

}  // namespace census
