#pragma once

#include <census/layers/layer.hpp>

#include <fstream>

namespace census::detail {

/// Reads a file of saved layers in format 1, which only a breadth-first search wrote: a stream of
/// 64-bit words that starts with a mark, and ends with their checksum. It throws UsageError where
/// the file is damaged.
class LayerFileV1 {
 public:
  explicit LayerFileV1(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }

  Word word(Word most = ~Word{0});
  /// Their number comes first.
  Words words(Word most);
  Integer integer();
  /// Null if it is empty.
  LayerPtr layer(LayerStore& store);
  void check_sum();

 private:
  std::string path_;
  std::ifstream file_;
  Word checksum_ = 0;
};

}  // namespace census::detail
