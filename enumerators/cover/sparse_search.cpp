// A large instance cannot be copied at each node. A state is just the choices made; each thread has
// one set of cells, and brings it to a state by undoing and redoing choices, which in a walk is one
// or two.

#include <enumerators/cover/cells.hpp>
#include <census/search/search.hpp>

#include <atomic>
#include <mutex>
#include <thread>

namespace census::detail {
namespace {

class SparseCover {
 public:
  /// A node's `move` is its choice. The root is null.
  using State = NodePtr;

  SparseCover(CoverPtr instance, const Runtime& runtime) : instance_(std::move(instance)) {
    runtime.require_memory(Cells::bytes_for(*instance_) * runtime.threads(),
                           "a copy of the problem for each thread");
  }

  [[nodiscard]] State root() const { return nullptr; }
  [[nodiscard]] bool solved(const State& s) const { return cells_at(s).scarcest() == Cells::kNone; }

  void children(const State& s, auto&& visit) const {
    Cells& cells = cells_at(s);
    const std::uint32_t item = cells.scarcest();
    if (item == Cells::kNone) return;
    for (const Cells::Choice choice : cells.branches(item)) {
      const Pair move{choice.item, choice.option};
      visit(State(std::make_shared<Node>(s, 0, move)), move);
    }
  }

  void solution(const State&, SearchPath trail, Solution& out) const {
    for (const auto& [item, option] : trail) {
      if (option != Cells::kNone) out.push_back({option + 1, 0});
    }
  }

 private:
  struct Desk {
    Cells cells;
    std::vector<State> path;
    std::vector<const State*> ahead;
  };
  struct Desks {
    static inline std::atomic<std::uint64_t> serials = 0;

    std::uint64_t serial = ++serials;
    std::mutex mutex;
    std::map<std::thread::id, std::unique_ptr<Desk>> by_thread;
  };

  static Cells::Choice choice_of(const State& s) {
    return {static_cast<std::uint32_t>(s->move.first), static_cast<std::uint32_t>(s->move.second)};
  }

  [[nodiscard]] Desk& my_desk() const {
    thread_local std::pair<std::uint64_t, Desk*> last;
    if (last.first == desks_->serial) return *last.second;
    std::unique_lock lock(desks_->mutex);
    std::unique_ptr<Desk>& desk = desks_->by_thread[std::this_thread::get_id()];
    lock.unlock();
    if (!desk) desk = std::make_unique<Desk>(Desk{Cells(*instance_)});
    last = {desks_->serial, desk.get()};
    return *desk;
  }

  [[nodiscard]] Cells& cells_at(const State& s) const {
    Desk& desk = my_desk();
    const State* shared = &s;
    for (; *shared &&
           ((*shared)->depth >= std::ssize(desk.path) || desk.path[(*shared)->depth] != *shared);
         shared = &(*shared)->parent) {
      desk.ahead.push_back(shared);
    }
    for (const std::int64_t kept = *shared ? (*shared)->depth + 1 : 0; std::ssize(desk.path) > kept;
         desk.path.pop_back()) {
      desk.cells.undo(choice_of(desk.path.back()));
    }
    for (; !desk.ahead.empty(); desk.ahead.pop_back())
      desk.cells.choose(choice_of(desk.path.emplace_back(*desk.ahead.back())));
    return desk.cells;
  }

  CoverPtr instance_;
  std::unique_ptr<Desks> desks_ = std::make_unique<Desks>();
};

}  // namespace

std::unique_ptr<Tree> sparse_tree(const CoverPtr& instance, const Job& job,
                                  const Runtime& runtime) {
  return tree_of(SparseCover(instance, runtime), job, runtime);
}

}  // namespace census::detail
