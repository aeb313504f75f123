// A label is a colour that the frontier has. A vertex takes one of those, or else any of the
// others, which all have the same future.

#include <enumerators/solvers/recount/graphs.hpp>
#include <enumerators/solvers/recount/labels.hpp>

#include <set>

namespace census::detail::recount {
namespace {

class ColouringLayers final : public LabelLayers {
 public:
  explicit ColouringLayers(const GraphProblem& graph)
      : colours_(graph.loops.empty() ? graph.colours : 0), vertices_(std::ssize(graph.order)) {
    // The vertices of an orbit have one colour, so the first stands for all.
    std::vector<std::uint32_t> first_of(graph.order.size(), ~0U);
    for (const std::uint32_t first : graph.order) {
      for (std::uint32_t vertex = first; first_of[vertex] == ~0U; vertex = graph.symmetry[vertex])
        first_of[vertex] = first;
    }
    // The neighbours that have no colour yet.
    std::vector<std::set<std::uint32_t>> waiting(first_of.size());
    for (const auto& [a, b] : graph.edges) {
      if (first_of[a] == first_of[b]) colours_ = 0;
      waiting[first_of[a]].insert(first_of[b]);
      waiting[first_of[b]].insert(first_of[a]);
    }
    std::map<std::uint32_t, std::uint8_t> slot_of;
    for (const std::uint32_t vertex : graph.order) {
      if (first_of[vertex] != vertex || colours_ == 0) continue;
      Step& step = steps_.emplace_back(Step{take_slot()});
      for (const auto& [other, slot] : slot_of) {
        if (waiting[other].erase(vertex) > 0) step.neighbours.push_back(slot);
        waiting[vertex].erase(other);
      }
      slot_of[vertex] = step.slot;
      std::erase_if(slot_of, [&](const auto& entry) {
        if (waiting[entry.first].empty()) step.leaving.push_back(entry.second);
        return waiting[entry.first].empty();
      });
      for (const std::uint8_t slot : step.leaving) free_slot(slot);
      end_layer(vertex);
    }
    lay_out(std::min<Word>(slots_, colours_), 0);
  }

  void expand(std::uint64_t depth, const States& states, LayerWriter& next,
              Subtotals& found) const override {
    if (colours_ == 0) return;
    states.for_each([&](const Word* state, Limbs ways) {
      if (depth == steps_.size()) return found.add(count_of(ways), vertices_);
      const Step& step = steps_[depth];
      const Labels labels = unpacked(state);
      const std::uint8_t fresh =
          std::max<int>(std::ranges::max(labels.codes) + 1, Labels::kFirstLabel);
      for (std::uint8_t label = Labels::kFirstLabel; label <= fresh; ++label) {
        const Word colours = label < fresh ? 1 : colours_ - (fresh - Labels::kFirstLabel);
        if (colours == 0 || std::ranges::any_of(step.neighbours, [&](auto slot) {
              return labels.codes[slot] == label;
            }))
          continue;
        Labels child = labels;
        child.codes[step.slot] = label;
        for (const std::uint8_t slot : step.leaving) child.codes[slot] = 0;
        write(child, ways, colours, next);
      }
    });
    next.charge(4 * states.size);
  }

 private:
  struct Step {
    std::uint8_t slot;
    std::vector<std::uint8_t> neighbours;
    std::vector<std::uint8_t> leaving;
  };

  Word colours_;
  Int vertices_;
  std::vector<Step> steps_;
};

}  // namespace

std::shared_ptr<const LayeredProblem> colouring_layers(const GraphProblem& graph) {
  return std::make_shared<ColouringLayers>(graph);
}

}  // namespace census::detail::recount
