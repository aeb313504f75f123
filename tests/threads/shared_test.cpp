// The structures that threads share, driven by std::thread so that ThreadSanitizer can watch them.
// It cannot see the synchronisation within a oneTBB that was built without it.

#include "support/undo.hpp"

#include <census/layers/layer_writer.hpp>
#include <census/search/work_sharing.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <thread>

namespace census::test {
namespace {

using namespace detail;

constexpr int kThreads = 4;

void on_all_threads(const std::function<void(int)>& body) {
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int index = 0; index < kThreads; ++index) threads.emplace_back(body, index);
}

TEST(Shared, ALayerTakesStatesFromAllThreads) {
  constexpr Word kStates = 40'000;
  const Runtime runtime({.threads = 1, .memory = 3 << 20, .scratch = testing::TempDir()});
  LayerStore store(runtime, sizeof(Word));
  Layer layer(store, 3);
  on_all_threads([&](int) {
    LayerWriter writer(layer);
    const std::array<Word, 1> ways{Word{1} << 63};  // Their sum needs a second word.
    for (Word state = 0; state < kStates; ++state) writer.add(std::array{state}, ways);
    writer.flush();
  });
  EXPECT_EQ(layer.records(), kThreads * kStates);
  EXPECT_GT(store.scratch()->bytes(), 0);

  std::atomic<Word> states = 0;
  on_all_threads([&](int thread) {
    StateTable table(store.budget(), sizeof(Word));
    for (std::size_t i = thread; i < layer.partitions(); i += kThreads) {
      table.reset(layer.size_of(i).records, layer.size_of(i).count_bytes);
      layer.take(i, [&](const Records& records) { table.add(records); });
      store.make_room();
      table.states().for_each([&](const Word*, Limbs ways) {
        if (count_of(ways).value() == kThreads * power(2, 63)) ++states;
      });
    }
  });
  EXPECT_EQ(states, kStates);
}

TEST(Shared, NoPageIsInTwoHands) {
  PagePool pool(1 << 30, kThreads);
  on_all_threads([&](int thread) {
    for (unsigned round = 0; round < 20; ++round) {
      std::vector<PagePool::Page> pages(300);
      for (PagePool::Page& page : pages) {
        page = pool.take({round + thread, 0});
        *static_cast<int*>(page.data) = thread;
      }
      for (const PagePool::Page& page : pages) {
        EXPECT_EQ(*static_cast<int*>(page.data), thread);
        pool.give_back(page);
      }
      if (round % 5 == 0) pool.shrink_to(1 << 20);
    }
  });
}

/// What the scheduler asks of oneTBB, from plain threads and one queue.
class PlainThreads {
 public:
  template <class T>
  struct PerThread : std::array<T, kThreads> {
    T& local() { return this->at(own_index); }
  };

  explicit PlainThreads(unsigned threads) { EXPECT_EQ(threads, kThreads); }

  void run(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(work));
    ++unfinished_;
    changed_.notify_one();
  }

  void run_and_wait(const std::function<void()>& work) {
    run(work);
    on_all_threads([&](int thread) {
      own_index = thread;
      serve();
    });
    if (failure_) std::rethrow_exception(failure_);
  }

  [[nodiscard]] bool has_failed() const { return has_failed_; }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !queue_.empty() || unfinished_ == 0; });
      if (queue_.empty()) return;
      const std::function<void()> work = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      try {
        work();
      } catch (...) {
        if (!has_failed_.exchange(true)) failure_ = std::current_exception();
      }
      lock.lock();
      if (--unfinished_ == 0) changed_.notify_all();
    }
  }

  static inline thread_local int own_index = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> queue_;
  int unfinished_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
};

/// With a core for each thread, work is offered. With fewer, it is given to those that sleep.
class SharedScheduler : public testing::TestWithParam<unsigned> {
 protected:
  [[nodiscard]] Round round_of(const Tree& tree, const std::vector<Task>& tasks,
                               Clock::duration length) const {
    return Scheduler<PlainThreads>(tree, tasks, runtime, Clock::now() + length, 9, GetParam())
        .run();
  }

  const Runtime runtime{{.threads = kThreads}};
};

INSTANTIATE_TEST_SUITE_P(Cores, SharedScheduler, testing::Values(1, kThreads));

TEST_P(SharedScheduler, RoundsCoverTheTreeOnce) {
  const Undoing problem{{[](Synthetic::State s) { return s.depth < 8 ? 4 : 0; }}};
  const Family family = problem.family();
  const Job job(family, {}, {.digest = true});
  const std::size_t solutions = Walked(problem.as_values()).solutions.size();
  for (const auto& tree :
       {tree_of(problem, job, runtime), tree_of(problem.as_values(), job, runtime)}) {
    for (const auto length : {std::chrono::milliseconds(2), std::chrono::milliseconds(100'000)}) {
      Tally total;
      for (std::vector<Task> open(1); !open.empty();) {
        Round round = round_of(*tree, open, length);
        total += round.tallies[0];
        open = std::move(round.open);
      }
      EXPECT_EQ(total.count.value(), solutions);
    }
  }
}

TEST_P(SharedScheduler, AFailureEndsTheRoundOnAllThreads) {
  std::atomic<int> nodes = 0;
  const Undoing problem{{[&](Synthetic::State s) {
    if (++nodes == 20'000) throw ResourceError("a test");
    return s.depth < 40 ? 4 : 0;
  }}};
  const Family family = problem.family();
  const auto tree = tree_of(problem, Job(family, {}), runtime);
  EXPECT_THROW((void)round_of(*tree, {Task(), Task()}, std::chrono::hours(1)), ResourceError);
}

TEST(Shared, ACancellationReachesEveryChild) {
  const CancellationToken parent;
  on_all_threads([&](int thread) {
    const CancellationToken child = parent.child(Seconds(1000));
    if (thread == kThreads - 1) parent.cancel();
    while (!child.is_cancelled()) std::this_thread::yield();
    EXPECT_EQ(child.reason(), "interrupted");
  });
}

TEST(Shared, ReservationsNeverPassTheLimit) {
  const Runtime runtime({.threads = 1, .memory = 1000});
  std::atomic<int> holders = 0;
  on_all_threads([&](int) {
    for (int row = 0; row < 1000; ++row) {
      try {
        const Reservation held(runtime, "a test", 400);
        EXPECT_LE(++holders, 2);
        --holders;
      } catch (const ResourceError&) {
      }
    }
  });
  EXPECT_EQ(runtime.memory(), 1000);
}

}  // namespace
}  // namespace census::test
