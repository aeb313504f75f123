#include <census/layers/store/memory_budget.hpp>

#include <census/base/error.hpp>
#include <census/runtime/context.hpp>

#include <sys/mman.h>

#include <algorithm>

namespace census::detail {
namespace {

// Larger buffers come straight from the kernel, so that what is given back is really free.
constexpr std::size_t kMappedBytes = 64 << 10;
// A job that holds less has no pool, which would cost it more than it saves.
constexpr std::uint64_t kWorthPooling = 256 << 10;
// What the program, its stacks and its small blocks may need beside the layers.
constexpr std::uint64_t kReserve = 32 << 20;
// Enough for the work in hand, however low the limit is.
constexpr std::uint64_t kLeastOverdraft = 4 << 20;
// What it costs to keep track of one buffer.
constexpr std::size_t kBookkeeping = 96;

std::uint64_t reserve_of(const Runtime& runtime) {
  return std::min(kReserve, runtime.memory() / 4);
}

void* map(std::size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw MemoryBudget::Exhausted();
  return block;
}

}  // namespace

MemoryBudget::MemoryBudget(const Runtime& runtime)
    : limit_(runtime.memory() - reserve_of(runtime)),
      overdraft_(reserve_of(runtime) + limit_ / 16 +
                 kLeastOverdraft / context_of(runtime).memory_parts),
      pool_(limit_, runtime.threads()) {}

void MemoryBudget::charge(std::size_t bytes) {
  const std::uint64_t held = held_ += bytes;
  if (held > limit_ + overdraft_) {
    held_ -= bytes;
    throw Exhausted();
  }
  for (std::uint64_t peak = peak_; peak < held && !peak_.compare_exchange_weak(peak, held);) {
  }
}

MemoryBudget::Buffer MemoryBudget::take(std::size_t bytes) {
  charge(bytes + kBookkeeping);
  Buffer buffer;
  buffer.budget_ = this;
  buffer.size_ = bytes;
  if (bytes == page_bytes() && held() > kWorthPooling) {
    buffer.source_ = Buffer::Source::pool;
    const PagePool::Page page = pool_.take(current_processor());
    if (page.data == nullptr) throw Exhausted();
    buffer.data_ = page.data;
    buffer.list_ = page.list;
    return buffer;
  }
  // Idle pages must not add to the memory that other buffers now take in their place.
  const std::uint64_t most = limit_ + overdraft_ / 2;
  if (peak_ > limit_ / 2) pool_.shrink_to(most - std::min(most, held()));
  buffer.source_ = bytes < kMappedBytes ? Buffer::Source::heap : Buffer::Source::kernel;
  buffer.data_ = bytes < kMappedBytes ? ::operator new(bytes) : map(bytes);
  return buffer;
}

void MemoryBudget::give_back(const Buffer& buffer) {
  assert(held() >= buffer.size_ + kBookkeeping);
  if (buffer.source_ == Buffer::Source::heap) {
    ::operator delete(buffer.data_);
  } else if (buffer.source_ == Buffer::Source::kernel) {
    munmap(buffer.data_, buffer.size_);
  } else {
    pool_.give_back({buffer.data_, buffer.list_});
  }
  refund(buffer.size_ + kBookkeeping);
}

}  // namespace census::detail
