// The file of a saved frontier is a stream of 64-bit words that ends with their checksum.

#include <census/layers/breadth_first.hpp>

#include <census/base/error.hpp>

#include <unistd.h>

#include <cstdio>

namespace census::detail {
namespace {

constexpr Word kMagic = 0x31'73'72'65'79'61'6C'63;  // "clayers1": format 1.
constexpr Word kMostLimbs = 1 << 20;

class Stream {
 public:
  Stream(std::string path, const char* mode)
      : path_(std::move(path)), file_(std::fopen(path_.c_str(), mode)) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() {
    if (is_open()) std::fclose(file_);
  }

  [[nodiscard]] bool is_open() const { return file_ != nullptr; }
  [[nodiscard]] Word checksum() const { return checksum_; }

  void put(Word word) {
    checksum_ = mix(checksum_ ^ word);
    if (!is_open() || fwrite_unlocked(&word, sizeof word, 1, file_) != 1) fail();
  }
  void commit(const std::string& path) {
    put(checksum_);
    if (std::fflush(file_) != 0 || fsync(fileno(file_)) != 0 ||
        std::rename(path_.c_str(), path.c_str()) != 0)
      fail();
  }

  Word get(Word most = ~Word{0}) {
    Word word = 0;
    if (fread_unlocked(&word, sizeof word, 1, file_) != 1 || word > most) refuse();
    checksum_ = mix(checksum_ ^ word);
    return word;
  }
  [[noreturn]] void refuse() const {
    throw UsageError("{} is damaged or of another format; delete it to start this job again",
                     path_);
  }

 private:
  [[noreturn]] void fail() const {
    throw ResourceError("cannot write {}: {}; the last saved layer is kept", path_,
                        std::strerror(errno));
  }

  std::string path_;
  std::FILE* file_;
  Word checksum_ = 0;
};

void put_layer(Stream& stream, const Layer& layer, const Runtime& runtime) {
  const std::size_t count_words = layer.count_words();
  stream.put(layer.size());
  stream.put(count_words);
  for (const auto& partition : layer.partitions()) {
    runtime.check();
    partition->for_each([&](const Word* state, Limbs ways) {
      for (std::size_t i = 0; i < layer.state_words(); ++i) stream.put(state[i]);
      for (std::size_t i = 0; i < count_words; ++i) stream.put(i < ways.size() ? ways[i] : 0);
    });
  }
}

Layer get_layer(Stream& stream, MemoryBudget& budget, const Runtime& runtime, std::size_t state_words) {
  const Word size = stream.get();
  Words record(state_words + stream.get(kMostLimbs));
  const Limbs ways = Limbs(record).subspan(state_words);
  Layer layer(budget, runtime, state_words, std::min<Word>(size, 1 << 22));
  {
    Layer::Writer writer(layer, ways.size());
    for (Word i = 0; i < size; ++i) {
      for (Word& word : record) word = stream.get();
      if (std::all_of(ways.begin(), ways.end(), [](Word limb) { return limb == 0; }))
        stream.refuse();
      writer.add(record.data(), state_words, ways, 1);
    }
    writer.flush();
  }
  return layer;
}

}  // namespace

void Frontier::save(const std::string& path, const Runtime& runtime) const {
  const std::string partial = path + ".partial";
  try {
    Stream stream(partial, "wb");
    for (const Word word : {kMagic, Word(length), Word(next_length), Word(is_forward), states,
                            mpz_size(count.get_mpz_t())})
      stream.put(word);
    for (const Word limb : Limbs(mpz_limbs_read(count.get_mpz_t()), mpz_size(count.get_mpz_t())))
      stream.put(limb);
    stream.put(crossing.size());
    for (const Word word : crossing) stream.put(word);
    for (const Side* side : {&forward, &backward, &seen}) {
      stream.put(side->size());
      for (const Layer& layer : *side) put_layer(stream, layer, runtime);
    }
    stream.commit(path);
  } catch (const Error&) {
    std::remove(partial.c_str());
    throw;
  }
}

bool Frontier::load(const std::string& path, MemoryBudget& budget, const Runtime& runtime,
                    std::size_t state_words) {
  Stream stream(path, "rb");
  if (!stream.is_open()) return false;
  if (stream.get() != kMagic) stream.refuse();
  Frontier loaded{static_cast<int>(stream.get()), static_cast<int>(stream.get()), stream.get() != 0,
                  0, stream.get()};
  Words limbs(stream.get(kMostLimbs));
  for (Word& limb : limbs) limb = stream.get();
  loaded.count = count_of(limbs).value();
  loaded.crossing.resize(stream.get(1 + state_words));
  for (Word& word : loaded.crossing) word = stream.get();
  for (Side* side : {&loaded.forward, &loaded.backward, &loaded.seen}) {
    for (Word layers = stream.get(); layers > 0; --layers)
      side->push_back(get_layer(stream, budget, runtime, state_words));
  }
  if (const Word expected = stream.checksum(); stream.get() != expected) stream.refuse();
  *this = std::move(loaded);
  return true;
}

}  // namespace census::detail
