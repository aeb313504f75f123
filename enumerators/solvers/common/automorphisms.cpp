#include <enumerators/solvers/common/automorphisms.hpp>

#include <census/base/error.hpp>

#include <future>
#include <numeric>
#include <thread>

// After the standard headers, because of its macros.
#include <nauty/nausparse.h>

namespace census::detail {
namespace {

/// One run of nauty. Its callbacks take no argument of ours, and its stop flag is global, so runs
/// take turns.
class NautyRun {
 public:
  NautyRun(const ColouredGraph& coloured, CancellationToken cancellation)
      : points_(coloured.points), cancellation_(std::move(cancellation)) {
    static std::mutex turn;
    const std::lock_guard lock(turn);
    running = this;
    if (!cancellation_.is_cancelled()) search(coloured);
    running = nullptr;
    cancellation_.check();
    if (is_too_deep_)
      throw ResourceError(
          "the symmetry group is too large even to be found, so <<up-to>> cannot be used");
  }

  std::vector<Permutation> generators;
  Integer order = 1;

 private:
  void search(const ColouredGraph& coloured) {
    const auto size = static_cast<int>(coloured.neighbours.size());
    std::vector<std::size_t> starts;
    std::vector<int> degrees;
    std::vector<int> ends;
    for (const VertexOrder& some : coloured.neighbours) {
      starts.push_back(ends.size());
      degrees.push_back(static_cast<int>(some.size()));
      ends.insert(ends.end(), some.begin(), some.end());
    }
    sparsegraph sparse{ends.size(), starts.data(), size,           degrees.data(), ends.data(),
                       nullptr,     starts.size(), degrees.size(), ends.size(),    0};

    std::vector<int> labels(size);
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, {}, [&](int vertex) { return coloured.colours[vertex]; });
    std::vector<int> cell_goes_on(size);
    for (int i = 0; i + 1 < size; ++i)
      cell_goes_on[i] = coloured.colours[labels[i]] == coloured.colours[labels[i + 1]] ? 1 : 0;

    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.defaultptn = FALSE;
    options.userautomproc = [](int, int* images, int*, int, int, int) {
      running->add_generator(images);
    };
    options.userlevelproc = [](int*, int*, int, int*, statsblk*, int, int index, int, int, int,
                               int) { running->order *= index; };
    options.usernodeproc = [](::graph*, int*, int*, int level, int, int, int, int, int) {
      constexpr int kDeepest = 1000;
      running->is_too_deep_ |= level > kDeepest;
      if (running->is_too_deep_ || running->cancellation_.is_cancelled()) nauty_kill_request = 1;
    };
    std::vector<int> orbits(size);
    statsblk statistics;
    sparsenauty(&sparse, labels.data(), cell_goes_on.data(), orbits.data(), &options, &statistics,
                nullptr);
    nauty_kill_request = 0;
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
  }

  /// Each that is kept moves a point. So many of them are already too many to list the group.
  void add_generator(const int* images) {
    constexpr std::size_t kEnough = 4096;
    Permutation generator(images, images + points_);
    is_too_deep_ |= generators.size() == kEnough;
    if (!is_too_deep_ && !std::ranges::is_sorted(generator))
      generators.push_back(std::move(generator));
  }

  static inline NautyRun* running = nullptr;
  std::uint32_t points_;
  CancellationToken cancellation_;
  bool is_too_deep_ = false;
};

/// nauty heeds a stop only between refinements, and one of a long path takes many seconds. So it
/// has a thread of its own, which a stop leaves behind to end by itself.
NautyRun run_nauty(ColouredGraph coloured, const Runtime& runtime) {
  double bytes = 0;
  for (const VertexOrder& some : coloured.neighbours)
    bytes += 400 + 8 * static_cast<double>(some.size());
  runtime.require_memory(bytes, "finding the symmetries");
  std::packaged_task<NautyRun()> task(
      [graph = std::move(coloured), token = runtime.cancellation()] {
        return NautyRun(graph, token);
      });
  std::future<NautyRun> result = task.get_future();
  std::thread(std::move(task)).detach();
  while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
    runtime.check();
  return result.get();
}

std::string order_text(const Integer& order) {
  const std::string digits = order.get_str();
  return digits.size() <= 40
             ? digits
             : fmt::format("about {}.{}e{}", digits[0], digits.substr(1, 2), digits.size() - 1);
}

}  // namespace

std::shared_ptr<const Automorphisms::Elements> Automorphisms::elements() const {
  const std::lock_guard lock(mutex_);
  if (elements_) return elements_;
  ColouredGraph coloured = make_();
  const std::size_t points = coloured.points;
  const bool has_only_points = points == coloured.neighbours.size();
  const NautyRun found = run_nauty(std::move(coloured), runtime_);
  const std::size_t most = std::min(kMostElements, kMostEntries / std::max<std::size_t>(points, 1));
  const auto refuse = [&] {
    throw ResourceError(
        "the symmetry group has order {}, and <<up-to>> can go through at most {} symmetries of "
        "this problem",
        order_text(found.order), most);
  };
  // Only a group that also moves other vertices may shrink on the points.
  if (found.order > most && has_only_points) refuse();

  const auto made = std::make_shared<Elements>(runtime_);
  Pacer pacer(runtime_);
  std::size_t charged = 0;
  GroupClosure closure(points, found.generators, [&](std::size_t size) {
    pacer.step(points);
    if (size > most) refuse();
    if (std::exchange(charged, size) < size)
      made->memory.grow(static_cast<double>(4 * points + 256));
  });
  made->conjugates = closure.conjugates();
  made->all = std::move(closure).elements();
  CENSUS_ASSERT(found.order % made->all.size() == 0);
  runtime_.tell(fmt::format("the symmetry group has order {}", made->all.size()));
  return elements_ = made;
}

Group Automorphisms::group(Pair (*move)(const Permutation&, Pair)) const {
  const std::shared_ptr<const Elements> found = elements();
  Group made{.conjugates = found->conjugates, .owner = found};
  made.motions.reserve(found->all.size());
  for (const Permutation& permutation : found->all)
    made.motions.emplace_back(
        [move, images = &permutation](Pair pair) { return move(*images, pair); });
  return made;
}

}  // namespace census::detail
