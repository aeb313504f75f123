// Layer i decides the options whose first primary item is i. A state says how each item of the
// frontier has been used: those that options on both sides of i name. An item that leaves the
// frontier hands its field to another, so a long, thin problem has small states.

#include <enumerators/cover/instance.hpp>

#include <census/base/error.hpp>
#include <census/layers/merged_layers.hpp>
#include <enumerators/bits.hpp>

namespace census::detail {
namespace {

class FrontierDp {
 public:
  FrontierDp(const CoverInstance& instance, const Runtime& runtime)
      : instance_(instance),
        runtime_(runtime),
        stages_(instance.primaries),
        field_of_(instance.items.size()) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> lives(instance.items.size(), {~0U, 0});
    std::uint64_t largest = 1;
    for (std::uint32_t item = 0; item < instance.primaries; ++item) lives[item] = {item, item};
    for (std::uint32_t option = 0; option < instance.options(); ++option) {
      std::uint32_t stage = ~0U;
      for (const CoverInstance::Entry& entry : instance.option(option))
        stage = std::min(stage, entry.item);
      if (stage >= instance.primaries) continue;
      stages_[stage].options.push_back(option);
      for (const CoverInstance::Entry& entry : instance.option(option)) {
        lives[entry.item] = {std::min(lives[entry.item].first, stage),
                             std::max(lives[entry.item].second, stage)};
        largest =
            std::max<std::uint64_t>({largest, entry.colour + 1,
                                     static_cast<std::uint64_t>(instance.items[entry.item].most)});
      }
    }
    for (std::uint32_t item = 0; item < lives.size(); ++item) {
      if (lives[item].first > lives[item].second) continue;
      stages_[lives[item].first].entering.push_back(item);
      stages_[lives[item].second].leaving.push_back(item);
    }
    lay_out_fields(static_cast<int>(std::bit_ceil<std::uint64_t>(std::bit_width(largest))));
  }

  /// After the last stage every field is clear, so at most one state is left.
  Answer count(const Job& job) {
    Totals totals(job);
    const auto expand_stage = [&](std::uint64_t stage, const Partition& partition,
                                  Layer::Writer& writer) {
      if (stage < stages_.size()) return expand(stage, partition, writer);
      partition.for_each([&](const Word*, Limbs ways) { totals.add(count_of(ways).value()); });
    };
    return MergedLayers(std::vector<Word>(words_), expand_stage, runtime_).count(totals);
  }

 private:
  struct Stage {
    std::vector<std::uint32_t> options;
    std::vector<std::uint32_t> entering;
    std::vector<std::uint32_t> leaving;
  };

  void lay_out_fields(int width) {
    mask_ = below(width);
    std::vector<std::uint32_t> vacant;
    std::uint32_t bits = 0;
    for (const Stage& stage : stages_) {
      for (const std::uint32_t item : stage.entering) {
        if (vacant.empty()) vacant.push_back(std::exchange(bits, bits + width));
        field_of_[item] = vacant.back();
        vacant.pop_back();
      }
      for (const std::uint32_t item : stage.leaving) vacant.push_back(field_of_[item]);
    }
    words_ = (bits + 63) / 64;
  }

  /// A primary item's field is the times it is taken; a secondary's is 0 if unused, and else its
  /// colour + 1.
  [[nodiscard]] Word get(const Word* state, std::uint32_t item) const {
    return state[field_of_[item] / 64] >> field_of_[item] % 64 & mask_;
  }
  void set(Word* state, std::uint32_t item, Word value) const {
    state[field_of_[item] / 64] ^= (get(state, item) ^ value) << field_of_[item] % 64;
  }

  bool take(const Word* state, std::uint32_t option, Word* after) const {
    const std::span<const CoverInstance::Entry> entries = instance_.option(option);
    for (const auto& [item, colour] : entries) {
      const Word held = get(state, item);
      if (held != 0 && (colour != 0 ? held != colour + 1
                                    : item >= instance_.primaries ||
                                          held == static_cast<Word>(instance_.items[item].most)))
        return false;
    }
    std::copy_n(state, words_, after);
    for (const auto& [item, colour] : entries)
      set(after, item, colour != 0 ? colour + 1 : get(state, item) + 1);
    return true;
  }

  /// Tries each set of the stage's options, on a stack of its own: an item may be taken very many
  /// times.
  void expand(std::uint32_t item, const Partition& partition, Layer::Writer& writer) const {
    const Stage& stage = stages_[item];
    const CoverInstance::Item& bounds = instance_.items[item];
    Pacer pacer(runtime_);
    std::vector<Word> stack(2 * words_);
    std::vector<std::size_t> next;
    partition.for_each([&](const Word* state, Limbs ways) {
      std::copy_n(state, words_, stack.begin());
      for (next = {0}; !next.empty(); pacer.step()) {
        if (stack.size() <= next.size() * words_) stack.resize(2 * stack.size());
        Word* top = &stack[(next.size() - 1) * words_];
        const auto taken = static_cast<int>(get(top, item));
        if (taken < bounds.most && next.back() < stage.options.size()) {
          const std::size_t tried = next.back()++;
          if (take(top, stage.options[tried], top + words_)) next.push_back(tried + 1);
          continue;
        }
        next.pop_back();
        if (taken < bounds.least) continue;
        for (const std::uint32_t leaving : stage.leaving) set(top, leaving, 0);
        writer.add(top, words_, ways, 1);
      }
    });
    pacer.settle();
  }

  const CoverInstance& instance_;
  const Runtime& runtime_;
  std::vector<Stage> stages_;
  std::vector<std::uint32_t> field_of_;  // Its first bit.
  Word mask_ = 0;
  std::size_t words_ = 0;
};

}  // namespace

Answer cover_by_layers(const Job& job, const Runtime& runtime) {
  return FrontierDp(job.params.model<CoverModel>()->instance, runtime).count(job);
}

}  // namespace census::detail
