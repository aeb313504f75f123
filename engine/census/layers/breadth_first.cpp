// A pass seeks solutions of one length. A path's waste is its moves less the height that it has
// lost; it never falls, and every solution of that length has the same. The forward side holds the
// states reached with at most half of it and the backward side the others, so each solution crosses
// from one to the other exactly once, and the count is a sum over the crossings.

#include <census/layers/breadth_first.hpp>

#include <census/base/error.hpp>
#include <census/text/parse.hpp>

namespace census::detail {

BreadthFirstSearch::BreadthFirstSearch(const MoveGraph& graph, const Runtime& runtime, Paths paths)
    : LayerExecution(runtime, {"", 0x31'73'72'65'79'61'6C'63}),  // "clayers1": format 1.
      graph_(graph),
      traits_(graph.traits()),
      paths_(paths),
      start_height_(graph.height(graph.start().stored.data())),
      goal_height_(traits_.has_both_ends ? graph.height(graph.goal().data()) : 0) {}

std::optional<int> BreadthFirstSearch::find_shortest() {
  if (graph_.solved(graph_.start().stored.data())) {
    at_ = {.count = 1, .states = 1};
    return 0;
  }
  run(true);
  if (at_.count == 0) return {};
  at_.seen.clear();
  within_budget([&] {
    if (paths_ != Paths::none) keeps_all(true) ? keep_only_solutions() : trace_one_solution();
  });
  return at_.length;
}

void BreadthFirstSearch::start() {
  at_.length = traits_.has_both_ends ? std::max(start_height_ - goal_height_, 1) : 1;
  if (!traits_.has_both_ends && !traits_.has_bound) at_.length = kUnsolvable - 1;
  begin_side(!traits_.has_both_ends);
}

std::uint64_t BreadthFirstSearch::depth() const {
  return (at_.is_forward ? at_.forward : at_.backward).size();
}

void BreadthFirstSearch::begin_side(bool forward) {
  Layer first = empty_layer();
  first.add(forward ? graph_.start().stored : graph_.goal());
  Frontier::Side& side = forward ? at_.forward : at_.backward;
  side.clear();
  side.push_back(std::move(first));
  at_.seen.clear();
  at_.is_forward = forward;
  least_bound_ =
      graph_.bound(forward ? graph_.start().stored.data() : graph_.goal().data(), !forward);
  at_.next_length = kUnsolvable;
  ++at_.states;
}

/// Makes one more layer, or turns to the next side or pass. False at the end.
bool BreadthFirstSearch::next_layer() {
  Frontier::Side& side = at_.is_forward ? at_.forward : at_.backward;
  if (side.back().size() > 0) {
    if (!traits_.has_both_ends) {
      count_solved();
      if (at_.count > 0) return false;
    }
    grow(side);
    return true;
  }
  if (at_.is_forward && at_.count > 0) return false;
  // A side that left nothing out has seen all that can be reached.
  if (at_.next_length >= kUnsolvable) return false;
  const int length = !at_.is_forward         ? at_.length
                     : traits_.has_both_ends ? at_.length + 1
                                             : at_.next_length;
  begin_side(!at_.is_forward || !traits_.has_both_ends);
  if (!at_.is_forward) at_.forward.clear();
  at_.length = length;
  return true;
}

void BreadthFirstSearch::count_solved() {
  const auto& partitions = at_.forward.back().partitions();
  std::vector<Count> parts(partitions.size());
  at_.forward.back().workers().parallel_for(partitions.size(), [&](std::uint64_t i) {
    partitions[i]->for_each([&](const Word* state, Limbs ways) {
      if (graph_.solved(state)) parts[i] += count_of(ways);
    });
  });
  for (const Count& part : parts) at_.count += part.value();
  if (at_.count > 0) at_.length = static_cast<int>(at_.forward.size()) - 1;
}

bool BreadthFirstSearch::is_old(const Frontier::Side& side, const Word* state) const {
  if (traits_.is_graded) return false;
  if (!traits_.is_reversible) return !at_.seen[0].find(state).empty();
  return (side.size() > 1 && !side.end()[-2].find(state).empty()) ||
         !side.back().find(state).empty();
}

void BreadthFirstSearch::grow(Frontier::Side& side) {
  const bool forward = at_.is_forward;
  const std::size_t words = traits_.state_words;
  const int depth = static_cast<int>(side.size());
  const int moves_left = at_.length - depth;
  const int waste = at_.length - (start_height_ - goal_height_);
  const auto crosses = [&](int height) {
    if (!traits_.has_both_ends) return false;
    return moves_left == 0 || (forward ? depth + height - start_height_ > waste / 2
                                       : depth - (height - goal_height_) >= waste - waste / 2);
  };
  if (!traits_.is_graded && !traits_.is_reversible) {
    if (at_.seen.empty()) at_.seen.push_back(empty_layer(1 << 12));
    side.back().pour_into(
        at_.seen[0], true, [&](const Partition& partition, Layer::Writer& writer) {
          partition.for_each(
              [&](const Word* state, Limbs) { writer.add(state, words, std::array{Word{1}}, 1); });
        });
  }

  std::mutex mutex;
  Count crossed;
  int next_length = at_.next_length;
  int least_bound = least_bound_;
  const Layer* opposite = forward && moves_left < std::ssize(at_.backward) && moves_left >= 0
                              ? &at_.backward[moves_left]
                              : nullptr;
  const auto expand = [&](const Partition& partition, Layer::Writer& writer) {
    MoveGraph::Neighbours next;
    Pacer pacer(runtime_);
    Count ways_across;
    bool has_crossed = false;
    const Word* least_state = nullptr;
    int least = least_bound_;
    partition.for_each([&](const Word* state, Limbs ways) {
      pacer.step(16);
      graph_.expand(state, !forward, moves_left, next);
      const int height = traits_.has_height ? graph_.height(state) : 0;
      for (std::size_t i = 0; i < next.heights.size(); ++i) {
        const Word* neighbour = &next.states[i * words];
        if ((height - next.heights[i]) * (forward ? 1 : -1) > 1)
          throw Disagreement("a move lowered the puzzle's height by more than one");
        if (!crosses(next.heights[i])) {
          least = std::min(least, next.bounds[i]);
          if (next.bounds[i] < least_bound_ || !is_old(side, neighbour))
            writer.add(neighbour, words, ways, 1);
          continue;
        }
        has_crossed = true;
        if (const Limbs back = opposite != nullptr ? opposite->find(neighbour) : Limbs();
            !back.empty()) {
          ways_across += count_of(ways) * count_of(back);
          if (least_state == nullptr ||
              std::lexicographical_compare(state, state + words, least_state, least_state + words))
            least_state = state;
        }
      }
    });
    const std::lock_guard lock(mutex);
    crossed += ways_across;
    if (least_state != nullptr) {
      Words mine{static_cast<Word>(depth - 1)};
      mine.insert(mine.end(), least_state, least_state + words);
      if (at_.crossing.empty() || mine < at_.crossing) at_.crossing = mine;
    }
    least_bound = std::min(least_bound, least);
    next_length = std::min(next_length, has_crossed ? at_.length + 1 : depth + next.least_cut);
  };
  const bool is_wanted_across =
      !forward && (traits_.has_height || depth == waste - waste / 2 || moves_left == 0);
  const bool keeps = keeps_all(forward) || is_wanted_across || traits_.is_reversible || is_saved();
  side.push_back(side.back().next(expand, keeps));

  at_.count += crossed.value();
  at_.next_length = next_length;
  least_bound_ = least_bound;
  at_.states += side.back().size();
  // Without a height, the other side meets only the last layer that holds anything.
  const int spent = depth - (traits_.is_reversible ? 2 : 1);
  if (spent >= 0 && !keeps_all(forward) &&
      (forward || (!traits_.has_height && side.back().size() > 0)))
    side[spent].clear();
}

std::optional<Progress> BreadthFirstSearch::progress() {
  return Progress{
      .text = fmt::format(
          "{}layer {}{}: {} states, {} at most",
          at_.length < kUnsolvable - 1 ? fmt::format("seeking {} moves, ", at_.length) : "",
          depth() - 1, at_.is_forward ? "" : " from the goal",
          (at_.is_forward ? at_.forward : at_.backward).back().size(), size_text(budget_.peak()))};
}

void BreadthFirstSearch::save(LayerFile& file, const CancellationToken& cancellation) const {
  for (const Word word :
       {Word(at_.length), Word(at_.next_length), Word(at_.is_forward), at_.states})
    file.put(word);
  file.put_integer(at_.count);
  file.put_words(at_.crossing);
  for (const Frontier::Side* side : {&at_.forward, &at_.backward, &at_.seen}) {
    file.put(side->size());
    for (const Layer& layer : *side) file.put_layer(layer, cancellation);
  }
}

bool BreadthFirstSearch::load(LayerFile& file) {
  at_.length = static_cast<int>(file.get());
  at_.next_length = static_cast<int>(file.get());
  at_.is_forward = file.get() != 0;
  at_.states = file.get();
  at_.count = file.get_integer();
  at_.crossing = file.get_words(1 + traits_.state_words);
  for (Frontier::Side* side : {&at_.forward, &at_.backward, &at_.seen}) {
    for (Word layers = file.get(); layers > 0; --layers)
      side->push_back(file.get_layer(budget_, runtime_, traits_.state_words));
  }
  return true;
}

}  // namespace census::detail
