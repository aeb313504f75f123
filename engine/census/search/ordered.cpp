// The output to come is a list of slots in depth-first order: spans still to walk, and text that
// waits for its turn. A worker takes the earliest open span, walks it until its buffer is full,
// and puts the text and the remaining spans in its place. Once too much text waits, only the first
// slot may be taken. No worker ever blocks: one with nothing to take ends, and is started again.

#include <census/search/ordered.hpp>

#include <oneapi/tbb/task_group.h>

#include <list>
#include <mutex>
#include <stdexcept>

namespace census::detail {
namespace {

constexpr std::size_t kBufferBytes = 100 << 10;
constexpr std::size_t kShortText = kBufferBytes / 4;
constexpr std::size_t kWindowBytes = 16 << 20;
constexpr std::size_t kWindowBytesPerThread = 256 << 10;
constexpr auto kSlice = std::chrono::milliseconds(2);

class OrderedWalk {
 public:
  OrderedWalk(const Tree& tree, const Runtime& runtime, Listing& listing, std::uint64_t slice_nodes)
      : tree_(tree),
        runtime_(runtime),
        listing_(listing),
        slice_nodes_(slice_nodes),
        window_(std::min(kWindowBytes + kWindowBytesPerThread * runtime.threads(),
                         runtime.memory() / 2)) {}

  void run() {
    slots_.emplace_back();
    group_.run_and_wait([this] { work(); });
    if (!ended_ && !slots_.empty()) throw std::logic_error("a listing lost track of a span");
  }

 private:
  struct Slot {
    enum class Stage { open, walking, walked };

    Span span;
    Stage stage = Stage::open;
    Text text;
  };
  using Slots = std::list<Slot>;
  using Lock = std::unique_lock<std::mutex>;

  void work() {
    Lock lock(mutex_);
    try {
      for (auto slot = next_open(); slot != slots_.end(); slot = next_open()) {
        slot->stage = Slot::Stage::walking;
        if (workers_ < runtime_.threads() && next_open() != slots_.end()) {
          ++workers_;
          group_.run([this] { work(); });
        }
        walk(slot, lock);
        write_front(lock);
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      // What fails after the last wanted line is written does not spoil the listing.
      if (!std::exchange(ended_, true)) throw;
    }
    --workers_;
  }

  Slots::iterator next_open() {
    if (ended_) return slots_.end();
    for (auto slot = slots_.begin(); slot != slots_.end(); ++slot) {
      if (slot->stage == Slot::Stage::open) return slot;
      if (waiting_bytes_ >= window_) break;
    }
    return slots_.end();
  }

  void walk(Slots::iterator slot, Lock& lock) {
    Text text = take_buffer();
    lock.unlock();
    const auto keep = [&](const SolutionRun& found) {
      listing_.encode(found, text);
      return text.view().size() < kBufferBytes && text.lines() < listing_.limit();
    };
    std::uint64_t nodes = 0;
    std::vector<Span> rest =
        tree_.list(slot->span, {Clock::now() + kSlice, slice_nodes_}, keep, nodes);
    runtime_.charge(static_cast<double>(nodes));
    Slots after;
    for (Span& span : rest) after.push_back({std::move(span)});
    slot->span = {};
    // A few lines are copied, so that they do not hold on to a whole buffer while they wait.
    const bool is_short = text.view().size() < kShortText;
    if (is_short) slot->text.append(text.view(), text.lines());
    lock.lock();
    (is_short ? spare_buffers_.emplace_back() : slot->text) = std::move(text);
    slots_.splice(std::next(slot), after);
    slot->stage = Slot::Stage::walked;
    if (slot->text.lines() == 0) {
      slots_.erase(slot);
    } else {
      waiting_bytes_ += footprint(*slot);
    }
  }

  void write_front(Lock& lock) {
    if (std::exchange(writing_, true)) return;
    while (!ended_ && !slots_.empty() && slots_.front().stage == Slot::Stage::walked) {
      Slot& front = slots_.front();
      lock.unlock();
      const bool more = listing_.write(front.text);
      lock.lock();
      ended_ |= !more;
      waiting_bytes_ -= footprint(front);
      if (front.text.view().size() >= kShortText) spare_buffers_.push_back(std::move(front.text));
      slots_.pop_front();
    }
    writing_ = false;
  }

  /// Buffers are reused, since fresh pages cost as much as the text that fills them.
  Text take_buffer() {
    if (spare_buffers_.empty()) return {};
    Text text = std::move(spare_buffers_.back());
    spare_buffers_.pop_back();
    text.clear();
    return text;
  }

  /// Small slots are overcharged, to keep the list short as well.
  static std::size_t footprint(const Slot& slot) { return slot.text.capacity() + 4096; }

  const Tree& tree_;
  const Runtime& runtime_;
  Listing& listing_;
  std::uint64_t slice_nodes_;
  std::size_t window_;

  std::mutex mutex_;  // Guards what follows, but not the inside of a slot that is being walked.
  Slots slots_;
  std::vector<Text> spare_buffers_;
  std::size_t waiting_bytes_ = 0;
  unsigned workers_ = 1;
  bool writing_ = false;
  bool ended_ = false;  // The limit was reached, or a worker threw.

  tbb::task_group_context context_{tbb::task_group_context::isolated};
  tbb::task_group group_{context_};
};

}  // namespace

void list_in_order(const Tree& tree, const Runtime& runtime, Listing& listing,
                   std::uint64_t slice_nodes) {
  runtime.execute([&] { OrderedWalk(tree, runtime, listing, slice_nodes).run(); });
}

}  // namespace census::detail
