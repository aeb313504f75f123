// The top of the tree is opened level by level, until its fringe has enough subtrees. The nodes
// that were opened, each without its children, and then the subtrees of the fringe make one long
// row. The units are equal stretches of that row.

#include <census/search/units.hpp>

#include <census/base/error.hpp>
#include <census/search/estimate.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace census::detail {
namespace {

// Stored work depends on these three.
constexpr double kMostUnits = 1 << 16;
constexpr std::uint64_t kSubtreesPerUnit = 8;  // It evens out their sizes.
constexpr std::uint64_t kDeepestCut = 256;     // A narrow tree may never grow wide enough.

/// How many nodes or units to handle at a time, if memory has room for so many.
std::uint64_t at_once(std::uint64_t room) { return std::clamp<std::uint64_t>(room, 16, 8192); }

}  // namespace

std::uint32_t units_for(const Tree& tree, const Runtime& runtime) {
  return std::bit_ceil(
      static_cast<std::uint32_t>(std::min(std::sqrt(rough_work(tree, runtime)) / 4, kMostUnits)));
}

Units::Units(const Tree& tree, std::vector<Span> roots, std::uint32_t wanted,
             const Runtime& runtime)
    : tree_(tree),
      runtime_(runtime),
      roots_(std::move(roots)),
      most_nodes_(runtime.memory() / 8 / tree.node_bytes()) {
  CENSUS_ASSERT(wanted > 0);
  for (const Span& root : roots_) {
    runs_.push_back({0, 0, root.size()});
    parents_.push_back(root.parent);
  }
  open_until((wanted - 1) * kSubtreesPerUnit);
  CENSUS_ASSERT(order_.size() == runs_.size());
  cut(wanted);
  CENSUS_ASSERT(size() <= wanted);
}

void Units::open_until(std::uint64_t wide_enough) {
  Fringe fringe;
  fringe.reserve(roots_.size());
  for (const Span& root : roots_)
    fringe.emplace_back(fringe.size(), root.parent ? root.parent->depth + 1 : 0);
  for (; levels_ < kDeepestCut && opened_nodes_ < 2 * wide_enough; ++levels_) {
    std::uint64_t width = 0;
    for (const auto& [run, depth] : fringe) width += runs_[run].size;
    if (width == 0 || width >= wide_enough) break;
    fringe = open_top_level(fringe);
  }
  opened_runs_ = order_.size();
  for (const auto& [run, depth] : fringe) order_.push_back(run);
}

/// The fringe in which the runs nearest to the root have given their places to those below them.
Units::Fringe Units::open_top_level(const Fringe& fringe) {
  const std::int64_t top = std::ranges::min(fringe, {}, &Fringe::value_type::second).second;
  const std::uint64_t full = at_once(most_nodes_ / (levels_ + 1));
  Fringe next;
  std::vector<Piece> batch;
  std::uint64_t in_batch = 0;
  const auto open_batch = [&] {
    open(std::exchange(batch, {}), top, next);
    in_batch = 0;
  };
  for (const auto& [run, depth] : fringe) {
    if (depth > top) {
      open_batch();
      next.emplace_back(run, depth);
      continue;
    }
    const std::uint64_t size = runs_[run].size;
    opened_nodes_ += size;
    order_.push_back(run);
    for (std::uint64_t from = 0; from < size && !is_shallow_root(run); from += full) {
      batch.push_back({run, from, std::min(from + full, size)});
      in_batch += batch.back().to - from;
      if (in_batch >= full) open_batch();
    }
  }
  open_batch();
  return next;
}

/// Adds a run for each node of the pieces that has children to walk.
void Units::open(std::span<const Piece> pieces, std::int64_t depth, Fringe& below) {
  const std::map<std::uint32_t, NodePtr> parents = parents_of(pieces);
  for (const Piece& piece : pieces) {
    std::vector<std::uint64_t> numbers(piece.to - piece.from);
    std::iota(numbers.begin(), numbers.end(), number_at(piece.run, piece.from));
    auto place = static_cast<std::uint32_t>(piece.from);
    for (NodePtr& node : tree_.nodes(parents.at(piece.run), numbers)) {
      runtime_.check();
      if (const std::uint64_t size = tree_.is_bulk(*node) ? 0 : tree_.fanout(*node); size > 0) {
        if (parents_.size() < most_nodes_) parents_.push_back(std::move(node));
        below.emplace_back(runs_.size(), depth + 1);
        runs_.push_back({piece.run, place, size});
      }
      ++place;
    }
  }
}

void Units::cut(std::uint32_t wanted) {
  std::uint64_t subtrees = 0;
  for (const Run& run : runs_) subtrees += run.size;
  subtrees_per_unit_ = (subtrees + wanted - 1) / wanted;
  std::uint64_t place = 0;
  for (std::size_t turn = 0; turn < order_.size(); ++turn) {
    const std::uint64_t size = runs_[order_[turn]].size;
    for (; place < size; place += subtrees_per_unit_) starts_.push_back({turn, place});
    place -= size;
  }
}

/// The parents of the pieces' runs, and of some runs above them, by run.
std::map<std::uint32_t, NodePtr> Units::parents_of(std::span<const Piece> pieces) const {
  // Each run climbs to one whose parent is held, and leaves a gap for every other on its way.
  const auto is_held = [&](std::uint32_t run) { return run < parents_.size(); };
  std::map<std::uint32_t, NodePtr> parents;
  for (const Piece& piece : pieces) {
    std::uint32_t run = piece.run;
    while (!is_held(run) && parents.emplace(run, nullptr).second) run = runs_[run].above;
    if (is_held(run)) parents.emplace(run, parents_[run]);
  }
  // The gaps are filled from the top. Those below one run follow one another, and take one pass.
  for (auto gap = parents.lower_bound(parents_.size()); gap != parents.end();) {
    runtime_.check();
    const std::uint32_t above = runs_[gap->first].above;
    CENSUS_ASSERT(above < gap->first);
    std::vector<std::uint64_t> numbers;
    for (auto each = gap; each != parents.end() && runs_[each->first].above == above; ++each)
      numbers.push_back(number_of_parent(each->first));
    std::vector<NodePtr> nodes = tree_.nodes(parents.at(above), numbers);
    if (nodes.size() != numbers.size()) refuse_changed_tree();
    for (NodePtr& node : nodes) gap++->second = std::move(node);
  }
  return parents;
}

std::uint64_t Units::number_of_parent(std::uint32_t run) const {
  if (!is_root(run)) return number_at(runs_[run].above, runs_[run].place);
  return roots_[run].parent ? roots_[run].parent->number : 0;
}

std::vector<Units::Piece> Units::pieces_of(std::uint32_t unit) const {
  std::vector<Piece> pieces;
  auto [turn, from] = starts_.at(unit);
  for (std::uint64_t left = subtrees_per_unit_; left > 0 && turn < order_.size();
       ++turn, from = 0) {
    const std::uint32_t run = order_[turn];
    const std::uint64_t taken = std::min(runs_[run].size - from, left);
    const bool shallow = turn < opened_runs_ || is_shallow_root(run);
    if (taken > 0) pieces.push_back({run, from, from + taken, shallow});
    left -= taken;
  }
  return pieces;
}

std::uint64_t Units::fingerprint() const {
  std::uint64_t hash = 0;
  for (std::uint32_t unit = 0; unit < size(); ++unit) {
    for (const auto& [run, from, to, shallow] : pieces_of(unit)) {
      for (const std::uint64_t word :
           {std::uint64_t{unit}, number_at(run, from), number_at(run, to), number_of_parent(run)})
        hash = mix(hash ^ word);
    }
  }
  return hash;
}

std::vector<Task> Units::tasks(std::span<const std::uint32_t> units) const {
  std::vector<Task> tasks;
  std::vector<Piece> pieces;
  for (const std::uint32_t unit : units) {
    for (const Piece& piece : pieces_of(unit)) {
      tasks.push_back({unit});
      pieces.push_back(piece);
    }
  }
  const std::map<std::uint32_t, NodePtr> parents = parents_of(pieces);
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const auto [run, from, to, shallow] = pieces[i];
    tasks[i].span = {parents.at(run), number_at(run, from), number_at(run, to), shallow};
  }
  return tasks;
}

std::uint32_t Units::at_a_time() const {
  const bool holds_all = parents_.size() == runs_.size();
  return at_once(holds_all ? UINT64_MAX : most_nodes_ / (runs_.size() / size() + levels_ + 1));
}

}  // namespace census::detail
