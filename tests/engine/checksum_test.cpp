// Bits that flip in the layers, as failing memory would flip them.

#include "support/braid.hpp"
#include "support/families.hpp"
#include "support/shell.hpp"

#include <census/api/api.hpp>
#include <census/layers/dp.hpp>
#include <census/platform/hardware.hpp>

namespace census::test {
namespace {

using namespace detail;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

void flip(const void* bytes, std::int64_t bit) {
  auto& byte = static_cast<unsigned char*>(const_cast<void*>(bytes))[bit / 8];
  byte ^= 1U << bit % 8;
}

Braid any_braid() {
  return {static_cast<std::uint64_t>(pick(0, 1000)), 24, one_of<std::uint32_t>({300, 3000}),
          one_of<std::uint64_t>({5, ~std::uint64_t{0}})};
}

/// Flips one bit of a merged state or of its count, once, at a depth where counts are large.
class Flipping final : public LayeredProblem {
 public:
  Flipping(const Braid& braid, std::uint64_t depth, std::int64_t bit)
      : problem_([&] { return braid; }), depth_(depth), bit_(bit) {}

  [[nodiscard]] std::size_t state_bytes() const override { return problem_.state_bytes(); }
  [[nodiscard]] Words root() const override { return problem_.root(); }
  void expand(std::uint64_t depth, const States& states, LayerWriter& next,
              Subtotals& found) const override {
    // The few states that probe the layout of a saved layer are no part of the count.
    if (depth == depth_ && states.size > 1 && states.count(0)[0] != 1 &&
        !has_flipped_.exchange(true))
      flip(states.first, bit_);
    problem_.expand(depth, states, next, found);
  }

 private:
  MergedProblem<Braid> problem_;
  std::uint64_t depth_;
  std::int64_t bit_;
  mutable std::atomic<bool> has_flipped_ = false;
};

Family family_that_flips(const Braid& braid, std::uint64_t depth, std::int64_t bit) {
  return {.name = "braid", .methods = {dp_method([=](const Job&, const Runtime&) {
                             return std::make_shared<Flipping>(braid, depth, bit);
                           })}};
}

TEST(Checksum, EveryFlipInAMergedStateIsCaught) {
  for_random_cases(300, [] {
    const std::int64_t depth = pick(14, 23);
    // The state has 96 bits, and the count starts with the third word.
    const Family family =
        family_that_flips(any_braid(), depth, one_of<long>({pick(0, 95), pick(128, 191)}));
    EXPECT_THAT([&] { evaluate(Job(family, {}), any_runtime()); },
                ThrowsMessage<Disagreement>(HasSubstr(
                    fmt::format("checksum of layer {} is wrong on {}", depth, host_name()))));
  });
}

TEST(Checksum, EveryFlipInARecordThatWaitsIsCaught) {
  for_random_cases(300, [] {
    const Runtime runtime = any_runtime();
    LayerStore store(runtime, pick(1, 20));
    Layer layer(store, 0);
    LayerWriter writer(layer);
    for (std::int64_t records = pick(1, 2000); records > 0; --records) {
      Words state(store.state_words());
      state[0] = pick(0, 255);
      const Words count{static_cast<Word>(3 * pick(1, 1L << 61)), 3};
      writer.add(state.data(), state.size(), Limbs(count).first(pick(1, 2)));
    }
    writer.flush();
    const bool flips = pick(0, 9) > 0;
    bool waits = flips;
    layer.read({}, [&](const Records& records) {
      if (std::exchange(waits, false))
        flip(records.data, pick(0, 8 * static_cast<std::int64_t>(records.bytes()) - 1));
    });
    const auto visit_all = [&] {
      drain_all(layer, {.work = [](const Pass::Share& share) { share([](const States&) {}); }});
    };
    if (flips) {
      EXPECT_THROW(visit_all(), Disagreement);
    } else {
      EXPECT_NO_THROW(visit_all());
    }
  });
}

using Checksums = Shell;

TEST_F(Checksums, TheLastGoodCheckpointIsKept) {
  const Braid braid{1, 24, 3000, 1000};
  const Family sound = family_that_flips(braid, 99, 0);
  const Family faulty = family_that_flips(braid, 20, 130);
  const api::RunOptions run{.checkpoint = (folder_ / "c.db").string(),
                            .checkpoint_every = Seconds(1e-9)};
  EXPECT_THAT([&] { api::count({.family = faulty, .run = run}); },
              ThrowsMessage<Disagreement>(AllOf(HasSubstr("checksum"), HasSubstr("layer 20"))));
  EXPECT_EQ(api::count({.family = sound, .run = run}).count(), api::count({sound}).count());
}

}  // namespace
}  // namespace census::test
