#include <census/layers/layer_file.hpp>

#include <census/base/error.hpp>

#include <unistd.h>

namespace census::detail {
namespace {

constexpr Word kMostLimbs = 1 << 20;

}  // namespace

LayerFile::LayerFile(std::string path, const char* mode)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), mode), std::fclose) {}

void LayerFile::write(const std::string& path, Word mark,
                      const std::function<void(LayerFile&)>& put_all) {
  const std::string partial = path + ".partial";
  try {
    LayerFile file(partial, "wb");
    if (!file.file_) file.fail();
    file.put(mark);
    put_all(file);
    file.put(file.checksum_);
    if (std::fflush(file.file_.get()) != 0 || fsync(fileno(file.file_.get())) != 0 ||
        std::rename(partial.c_str(), path.c_str()) != 0)
      file.fail();
  } catch (const Error&) {
    std::remove(partial.c_str());
    throw;
  }
}

bool LayerFile::read(const std::string& path, Word mark,
                     const std::function<void(LayerFile&)>& get_all) {
  LayerFile file(path, "rb");
  if (!file.file_) return false;
  if (file.get() != mark) file.refuse();
  get_all(file);
  if (const Word expected = file.checksum_; file.get() != expected) file.refuse();
  return true;
}

void LayerFile::put(Word word) {
  checksum_ = mix(checksum_ ^ word);
  if (fwrite_unlocked(&word, sizeof word, 1, file_.get()) != 1) fail();
}

Word LayerFile::get(Word most) {
  Word word = 0;
  if (fread_unlocked(&word, sizeof word, 1, file_.get()) != 1 || word > most) refuse();
  checksum_ = mix(checksum_ ^ word);
  return word;
}

void LayerFile::put_words(std::span<const Word> words) {
  put(words.size());
  for (const Word word : words) put(word);
}

std::vector<Word> LayerFile::get_words(Word most) {
  std::vector<Word> words(get(most));
  for (Word& word : words) word = get();
  return words;
}

void LayerFile::put_integer(const Integer& count) {
  put_words({mpz_limbs_read(count.get_mpz_t()), mpz_size(count.get_mpz_t())});
}

Integer LayerFile::get_integer() { return count_of(get_words(kMostLimbs)).value(); }

void LayerFile::put_layer(const Layer& layer, const CancellationToken& cancellation) {
  const std::size_t count_words = layer.count_words();
  put(layer.size());
  put(count_words);
  for (const auto& partition : layer.partitions()) {
    cancellation.check();
    partition->for_each([&](const Word* state, Limbs ways) {
      for (std::size_t i = 0; i < layer.state_words(); ++i) put(state[i]);
      for (std::size_t i = 0; i < count_words; ++i) put(i < ways.size() ? ways[i] : 0);
    });
  }
}

Layer LayerFile::get_layer(MemoryBudget& budget, const Runtime& runtime, std::size_t state_words) {
  const Word size = get();
  std::vector<Word> record(state_words + get(kMostLimbs));
  const Limbs ways = Limbs(record).subspan(state_words);
  Layer layer(budget, runtime, state_words, std::min<Word>(size, 1 << 22));
  {
    Layer::Writer writer(layer, ways.size());
    for (Word i = 0; i < size; ++i) {
      for (Word& word : record) word = get();
      if (std::all_of(ways.begin(), ways.end(), [](Word limb) { return limb == 0; })) refuse();
      writer.add(record.data(), state_words, ways, 1);
    }
    writer.flush();
  }
  return layer;
}

void LayerFile::refuse() const {
  throw UsageError(
      "{} is damaged, or is in a format that this program does not know; delete it to start this "
      "job again",
      path_);
}

void LayerFile::fail() const {
  throw ResourceError("cannot write {}: {}; the last saved layer is kept", path_,
                      std::strerror(errno));
}

}  // namespace census::detail
