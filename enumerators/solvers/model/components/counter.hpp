#pragma once

#include <census/base/random.hpp>
#include <enumerators/solvers/model/components/cache.hpp>
#include <enumerators/solvers/model/components/oracle.hpp>
#include <enumerators/solvers/model/components/splitter.hpp>
#include <enumerators/solvers/model/components/tuning.hpp>

namespace census::detail::components {

/// One thread's search of a whole formula. Threads need no tasks: each takes the branches in an
/// order of its own, and finds in the cache what the others have done (Stivala and others, 2010).
class Counter {
 public:
  /// It refers to the layout and the cache.
  Counter(const Layout& layout, Cache& cache, std::uint64_t seed);
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;

  /// Goes on for a fraction of a millisecond, and says whether the count is known.
  bool advance(const Runtime& runtime);
  [[nodiscard]] const Ways& count() const { return frames_[0].product; }
  /// Of the search, if all the branches of a node took the same time.
  [[nodiscard]] double share_done() const;
  [[nodiscard]] double work() const { return static_cast<double>(residue_.work) / 4; }

  /// Once the count is known, and is not 0: the values of the counted variables in a uniform random
  /// solution among those of the least shift, by their numbers in the layout.
  std::vector<int> draw(Random& random, const Runtime& runtime);

 private:
  /// A component whose branches are being added up. The first is the whole formula.
  struct Frame {
    Component component;
    Bits values;  ///< Of its variable.
    Bits untried;
    bool is_cached;
    bool awaits_oracle;
    std::size_t choices;  ///< That led to it.
    Bits hash;
    std::size_t key;  ///< Where that starts in `keys_`.
    Residue::Mark outside;
    Residue::Mark inside;
    Splitter::Mark parts;  ///< Those of the present branch lie above it.
    std::uint64_t work;
    Ways sum;
    Ways product;     ///< Of the parts of the present branch so far,
    Bits factor = 1;  ///< apart from some that are single variables.
  };

  /// What the cache has done lately for the subtree of one variable. A lookup that fails waits for
  /// main memory, so only a sample of the keys is cached where most would.
  struct Yield {
    [[nodiscard]] bool is_worth_caching() const {
      return hit_rate >= tuning::kLeastHitRate || work >= tuning::kAlwaysCached;
    }

    float hit_rate = 1;
    std::uint64_t work = 0;
  };

  bool run(std::size_t depth, const Runtime& runtime);
  void enter(Component component);
  Frame& push(const Component& component, Residue::Mark outside, Bits values);
  void branch(Frame& frame);
  void consult_oracle(Frame& frame);
  void leave();
  Ways count_branch(const Component& component, int value, const Runtime& runtime);

  const Layout& layout_;
  Cache& cache_;
  std::uint64_t seed_;
  Residue residue_;
  Splitter splitter_;
  std::vector<Frame> frames_;  // Those beyond the depth keep their memory.
  std::size_t depth_ = 0;
  std::vector<Bits> keys_;
  std::vector<Literal> choices_;
  std::optional<Oracle> oracle_;
  std::vector<Yield> yields_;  // By variable.
};

}  // namespace census::detail::components
