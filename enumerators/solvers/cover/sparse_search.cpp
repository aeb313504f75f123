// A large instance cannot be copied at each node, so each thread changes one set of cells in place.

#include <enumerators/solvers/cover/cells.hpp>

#include <census/search/search.hpp>

namespace census::detail {
namespace {

class SparseCover {
 public:
  /// A branch takes one of an item's options and drops the earlier ones, or drops them all. What it
  /// has dropped stays hidden for the next branch, so a node costs time linear in its options.
  class Worker {
   public:
    Worker(const CoverInstance& instance, const Runtime& runtime)
        : cells_(instance, runtime), levels_(1) {
      arrive();
    }

    [[nodiscard]] bool solved() const { return levels_[depth_].item == Cells::kNone; }
    [[nodiscard]] int branches() const { return levels_[depth_].branches; }

    bool descend(int branch) {
      Level& level = levels_[depth_];
      if (level.options.empty()) cells_.list_options(level.item, level.options);
      level.taken = branch < std::ssize(level.options) ? level.options[branch] : Cells::kNone;
      const bool drops_all = level.taken == Cells::kNone || cells_.has_one_use_left(level.item);
      level.dropped = drops_all ? level.options.size() : branch + 1;
      cells_.restore(level.hidden + level.dropped);
      while (cells_.hidden() < level.hidden + level.dropped)
        cells_.hide(level.options[cells_.hidden() - level.hidden]);
      if (level.taken != Cells::kNone) cells_.take(level.taken);
      if (++depth_ == levels_.size()) levels_.emplace_back();
      arrive();
      return true;
    }

    void backtrack() {
      const Level& level = levels_[--depth_];
      cells_.restore(level.hidden + level.dropped);
      if (level.taken != Cells::kNone) cells_.put_back(level.taken);
    }

    void solution(Solution& out) const {
      for (const Level& level : std::span(levels_).first(depth_)) {
        if (level.taken != Cells::kNone) out.push_back({level.taken + 1, 0});
      }
    }

   private:
    struct Level {
      std::uint32_t item;
      int branches;
      std::size_t hidden;                  // On arrival.
      std::vector<std::uint32_t> options;  // The item's, from the first descent on.
      std::size_t dropped;
      std::uint32_t taken;
    };

    void arrive() {
      Level& level = levels_[depth_];
      level.item = cells_.scarcest();
      level.branches = level.item == Cells::kNone ? 0 : cells_.branches(level.item);
      level.hidden = cells_.hidden();
      level.options.clear();
    }

    Cells cells_;
    std::vector<Level> levels_;
    std::size_t depth_ = 0;
  };

  SparseCover(const CoverInstance& instance, const Runtime& runtime)
      : instance_(instance),
        runtime_(runtime),
        memory_(std::make_shared<Reservation>(runtime, "a copy of the problem for each thread",
                                              Cells::bytes_for(instance) * runtime.threads())) {}

  [[nodiscard]] Worker worker() const { return {instance_, runtime_}; }

 private:
  const CoverInstance& instance_;
  Runtime runtime_;
  std::shared_ptr<Reservation> memory_;
};

}  // namespace

std::unique_ptr<Tree> sparse_tree(const Job& job, const Runtime& runtime) {
  return tree_of(SparseCover(job.params.model<CoverModel>()->instance, runtime), job, runtime);
}

}  // namespace census::detail
