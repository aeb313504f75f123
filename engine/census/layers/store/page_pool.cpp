#include <census/layers/store/page_pool.hpp>

#include <census/base/error.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>

namespace census::detail {
namespace {

constexpr std::size_t kSlabBytes = 2 << 20;
// Each list may waste a slab, so it needs this much of the limit.
constexpr std::uint64_t kBytesPerList = 32 * kSlabBytes;
constexpr unsigned kNodes = 8;  // Any more share lists.
constexpr unsigned kListsPerNode = 32;
// Huge pages save most of the cost of fresh memory, but the first one costs more than a small job.
constexpr std::uint64_t kWorthHugePages = 4 << 20;

}  // namespace

std::size_t PagePool::page_bytes() {
  static const std::size_t kBytes = std::max(8 << 10, getpagesize());
  return kBytes;
}

PagePool::PagePool(std::uint64_t limit, unsigned threads)
    : limit_(limit),
      lists_(std::bit_floor(std::clamp<std::uint64_t>(
          limit / kBytesPerList, 1, kNodes * std::min(threads, kListsPerNode)))) {}

PagePool::~PagePool() {
  for (const FreeList& list : lists_) {
    for (void* slab : list.slabs) munmap(slab, kSlabBytes);
  }
}

PagePool::Page PagePool::take(Processor processor) {
  const auto number = static_cast<std::uint16_t>(
      (processor.number * kNodes + processor.node % kNodes) & (lists_.size() - 1));
  FreeList& list = lists_[number];
  std::unique_lock lock(list.mutex);
  if (list.idle.empty() && list.untouched.empty()) {
    list.node = processor.node;
    lock.unlock();
    const std::vector<void*> stolen = steal_for(list);
    lock.lock();
    list.idle.insert(list.idle.end(), stolen.begin(), stolen.end());
    if (list.idle.empty() && list.untouched.empty()) map_slab(list);
  }
  std::vector<void*>& pages = list.idle.empty() ? list.untouched : list.idle;
  if (pages.empty()) return {};
  void* const data = pages.back();
  pages.pop_back();
  list.idle_pages.store(list.idle.size(), std::memory_order_relaxed);
  return {data, number};
}

void PagePool::give_back(Page page) {
  assert(page.data != nullptr && page.list < lists_.size());
  FreeList& list = lists_[page.list];
  const std::lock_guard lock(list.mutex);
  list.idle.push_back(page.data);
  list.idle_pages.store(list.idle.size(), std::memory_order_relaxed);
}

/// Half of the longest list that is near enough.
std::vector<void*> PagePool::steal_for(const FreeList& thief) {
  const bool takes_any = mapped_ > limit_ / 2;
  const auto offer = [&](const FreeList& list) {
    return takes_any || list.node == thief.node ? list.idle_pages.load() : 0;
  };
  FreeList& longest =
      *std::max_element(lists_.begin(), lists_.end(),
                        [&](const FreeList& a, const FreeList& b) { return offer(a) < offer(b); });
  if (offer(longest) == 0) return {};
  const std::lock_guard lock(longest.mutex);
  const auto kept = std::ssize(longest.idle) / 2;
  std::vector<void*> stolen(longest.idle.begin() + kept, longest.idle.end());
  longest.idle.resize(kept);
  longest.idle_pages = kept;
  return stolen;
}

void PagePool::map_slab(FreeList& list) {
  // A huge page must be aligned, so more is mapped and the ends are cut off.
  void* const block =
      mmap(nullptr, 2 * kSlabBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return;
  const std::size_t before = kSlabBytes - reinterpret_cast<std::uintptr_t>(block) % kSlabBytes;
  char* const slab = static_cast<char*>(block) + before;
  munmap(block, before);
  if (before < kSlabBytes) munmap(slab + kSlabBytes, kSlabBytes - before);
  const std::uint64_t mapped = mapped_ += kSlabBytes;
  // Near the limit, pages may have to be given back one by one.
  if (mapped > kWorthHugePages && mapped < limit_ / 2) madvise(slab, kSlabBytes, MADV_HUGEPAGE);
  list.slabs.push_back(slab);
  for (std::size_t i = kSlabBytes / page_bytes(); i-- > 0;)
    list.untouched.push_back(slab + i * page_bytes());
}

void PagePool::shrink_to(std::uint64_t idle_bytes) {
  std::size_t idle = 0;
  for (const FreeList& list : lists_) idle += list.idle_pages;
  for (auto list = lists_.begin(); list != lists_.end() && idle * page_bytes() > idle_bytes;
       ++list) {
    const std::lock_guard lock(list->mutex);
    for (; !list->idle.empty() && idle * page_bytes() > idle_bytes; --idle) {
      madvise(list->idle.back(), page_bytes(), MADV_DONTNEED);
      list->untouched.push_back(list->idle.back());
      list->idle.pop_back();
    }
    list->idle_pages = list->idle.size();
  }
}

}  // namespace census::detail
