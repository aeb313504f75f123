#include <enumerators/solvers/cover/cells.hpp>

namespace census::detail {
namespace {

constexpr std::uint64_t kSettled = ~std::uint64_t{0};

}  // namespace

Cells::Cells(const CoverInstance& instance, const Runtime& runtime)
    : instance_(instance),
      sets_(instance.items.size()),
      cells_(instance.entries.size()),
      cell_of_(cells_.size()),
      option_of_(cells_.size()),
      tournament_(2 * instance.primaries, kSettled) {
  for (const CoverInstance::Entry& entry : instance.entries) ++sets_[entry.item].size;
  std::uint32_t start = 0;
  for (Set& set : sets_) {
    set.start = start;
    start += std::exchange(set.size, 0);
  }
  for (std::uint32_t option = 0; option < instance.options(); ++option) {
    if (option % 4096 == 0) runtime.check();
    if (instance.is_ignored(option)) continue;
    for (std::uint32_t entry = instance.starts[option]; entry < instance.starts[option + 1];
         ++entry) {
      Set& set = sets_[instance.entries[entry].item];
      cells_[cell_of_[entry] = set.start + set.size++] = entry;
      option_of_[entry] = option;
    }
  }
  for (std::uint32_t item = 0; item < instance.primaries; ++item) touch(item);
}

void Cells::touch(std::uint32_t item) {
  if (item < instance_.primaries && !std::exchange(sets_[item].is_stale, true))
    stale_.push_back(item);
}

void Cells::hide(std::uint32_t option) {
  hidden_.push_back(option);
  for (std::uint32_t entry = instance_.starts[option]; entry < instance_.starts[option + 1];
       ++entry) {
    const std::uint32_t item = instance_.entries[entry].item;
    assert(cell_of_[entry] < sets_[item].start + sets_[item].size);
    const std::uint32_t last = sets_[item].start + --sets_[item].size;
    const std::uint32_t moved = std::exchange(cells_[last], entry);
    cells_[cell_of_[entry]] = moved;
    cell_of_[moved] = cell_of_[entry];
    cell_of_[entry] = last;
    touch(item);
  }
}

void Cells::restore(std::size_t hidden) {
  for (; hidden_.size() > hidden; hidden_.pop_back()) {
    for (const CoverInstance::Entry& entry : instance_.option(hidden_.back())) {
      ++sets_[entry.item].size;
      touch(entry.item);
    }
  }
}

void Cells::take(std::uint32_t option) {
  for (const CoverInstance::Entry& mine : instance_.option(option)) {
    Set& set = sets_[mine.item];
    touch(mine.item);
    if (++set.taken < instance_.items[mine.item].most) continue;
    // The first option to colour an item has left only those that agree.
    if (mine.colour != 0 && set.taken > 1) continue;
    // From the end, so that what a hidden entry's place receives has been seen.
    for (std::uint32_t cell = set.start + set.size; cell-- > set.start;) {
      if (!mine.agrees_with(instance_.entries[cells_[cell]])) hide(option_of_[cells_[cell]]);
    }
  }
}

void Cells::put_back(std::uint32_t option) {
  for (const CoverInstance::Entry& entry : instance_.option(option)) {
    assert(sets_[entry.item].taken > 0);
    --sets_[entry.item].taken;
    touch(entry.item);
  }
}

/// An item's branches, and then its number.
std::uint64_t Cells::standing(std::uint32_t item) const {
  const std::int64_t lacking = std::max(instance_.items[item].least - sets_[item].taken, 0);
  if (lacking == 0 && sets_[item].size == 0) return kSettled;
  return static_cast<std::uint64_t>(std::max<std::int64_t>(sets_[item].size + 1 - lacking, 0))
             << 32 |
         item;
}

std::uint32_t Cells::scarcest() {
  for (const std::uint32_t item : stale_) {
    sets_[item].is_stale = false;
    std::uint64_t best = standing(item);
    for (std::size_t at = instance_.primaries + item; at > 0 && tournament_[at] != best; at /= 2) {
      tournament_[at] = best;
      best = std::min(best, tournament_[at ^ 1]);
    }
  }
  stale_.clear();
  return static_cast<std::uint32_t>(tournament_[1]);
}

void Cells::list_options(std::uint32_t item, std::vector<std::uint32_t>& options) const {
  options.clear();
  for (const std::uint32_t entry : std::span(cells_).subspan(sets_[item].start, sets_[item].size))
    options.push_back(option_of_[entry]);
  if (!std::is_sorted(options.begin(), options.end())) std::sort(options.begin(), options.end());
}

}  // namespace census::detail
