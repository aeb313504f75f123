#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace census::detail {

/// Lets ordered output be written by many threads. Only giving a text its place must be done in
/// order: a receiver that can put it there later submits that as a write, and the text's owner
/// runs the write on any thread, beside others.
class DeferredWrites {
 public:
  using Write = std::function<void()>;

  /// Runs the write at once, unless the owner of these bytes is collecting.
  static void submit(std::string_view bytes, Write write);

  /// Calls `hand_over`, and keeps the writes that it submits for parts of `text`. The text must
  /// stay as it is until they have been run.
  void collect(std::string_view text, const std::function<void()>& hand_over);
  void run();

 private:
  std::string_view text_;
  std::vector<Write> writes_;
};

}  // namespace census::detail
