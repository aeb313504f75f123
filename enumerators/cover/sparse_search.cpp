// A large instance cannot be copied at each node, so each thread changes one set of cells in place.

#include <enumerators/cover/cells.hpp>

#include <census/search/search.hpp>

namespace census::detail {
namespace {

class SparseCover {
 public:
  class Worker {
   public:
    explicit Worker(const CoverInstance& instance) : cells_(instance) {}

    bool solved() { return cells_.scarcest() == Cells::kNone; }

    int branches() {
      if (choices_.size() == path_.size()) choices_.emplace_back();
      std::vector<Cells::Choice>& here = choices_[path_.size()];
      here.clear();
      if (!solved()) cells_.list_branches(cells_.scarcest(), here);
      return static_cast<int>(here.size());
    }

    bool descend(int branch) {
      cells_.choose(path_.emplace_back(choices_[path_.size()][branch]));
      return true;
    }

    void backtrack() {
      cells_.undo(path_.back());
      path_.pop_back();
    }

    void solution(Solution& out) const {
      for (const Cells::Choice& choice : path_) {
        if (choice.option != Cells::kNone) out.push_back({choice.option + 1, 0});
      }
    }

   private:
    Cells cells_;
    std::vector<Cells::Choice> path_;
    std::vector<std::vector<Cells::Choice>> choices_;  // The branches at each depth of the path.
  };

  SparseCover(const CoverInstance& instance, const Runtime& runtime) : instance_(instance) {
    runtime.require_memory(Cells::bytes_for(instance) * runtime.threads(),
                           "a copy of the problem for each thread");
  }

  [[nodiscard]] Worker worker() const { return Worker(instance_); }

 private:
  const CoverInstance& instance_;
};

}  // namespace

std::unique_ptr<Tree> sparse_tree(const Job& job, const Runtime& runtime) {
  return tree_of(SparseCover(job.params.model<CoverModel>()->instance, runtime), job, runtime);
}

}  // namespace census::detail
