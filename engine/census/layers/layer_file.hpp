#pragma once

#include <census/layers/layer.hpp>

#include <cstdio>

namespace census::detail {

/// A file of saved layers: a stream of 64-bit words that starts with a mark of its kind and format,
/// and ends with their checksum.
class LayerFile {
 public:
  /// Replaces the file whole, or else leaves it as it was. Throws ResourceError.
  static void write(const std::string& path, Word mark,
                    const std::function<void(LayerFile&)>& put_all);
  /// False if there is no such file. Throws UsageError if it is damaged, perhaps after `get_all`.
  static bool read(const std::string& path, Word mark,
                   const std::function<void(LayerFile&)>& get_all);

  void put(Word word);
  /// With their number first.
  void put_words(std::span<const Word> words);
  void put_integer(const Integer& count);
  void put_layer(const Layer& layer, const CancellationToken& cancellation);

  Word get(Word most = ~Word{0});
  std::vector<Word> get_words(Word most);
  Integer get_integer();
  Layer get_layer(MemoryBudget& budget, const Runtime& runtime, std::size_t state_words);

 private:
  LayerFile(std::string path, const char* mode);

  [[noreturn]] void refuse() const;
  [[noreturn]] void fail() const;

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  Word checksum_ = 0;
};

}  // namespace census::detail
