#pragma once

#include <enumerators/solvers/graph/edge_layers.hpp>

namespace census::detail::graphs {

/// Paths and cycles, by mates as in Knuth's Simpath. A slot's code is 0 if its vertex has no edge,
/// and full if it can have no more. Otherwise the vertex ends a fragment, and its code is the slot
/// of the other end plus 1; that is its own slot if the fragment is anchored at an end of the path.
/// The flag says that the route is complete.
template <std::size_t Size>
class RouteLayers final : public EdgeLayers<RouteLayers<Size>, Size> {
 public:
  using State = std::array<Word, Size>;
  using End = EdgePlan::End;

  RouteLayers(const GraphModel& model, EdgePlan plan, const Packing& packing)
      : RouteLayers::EdgeLayers(std::move(plan), packing, std::max(packing.slots / 3, 4U)),
        ends_(model.ends),
        is_cycle_(model.is_cycle()),
        visits_all_(model.is_hamiltonian()),
        has_free_end_(model.is_path() && ends_.size() < 2) {
    const bool is_one_vertex =
        model.graph.size() == 1 || (ends_.size() == 2 && ends_[0] == ends_[1]);
    if (model.is_path() && is_one_vertex) this->toggle_flag(this->root_);
    std::size_t entered = 0;
    std::size_t in_use = 0;
    for (const EdgePlan::Step& each : this->plan_.steps) {
      entered += each.entering.size();
      in_use += each.entering.size();
      slots_to_fill_.push_back(entered == model.graph.size() ? in_use : ~0U);
      in_use -= each.leaving.size();
    }
  }

  [[nodiscard]] bool is_solved(const State& state) const { return this->has_flag(state); }

  void enter(State& state, std::size_t depth) const {
    for (const auto& [slot, vertex] : this->plan_.steps[depth].entering) {
      if (is_fixed_end(vertex) && !this->has_flag(state)) this->toggle(state, slot, slot + 1);
    }
  }

  bool take(State& state, const EdgePlan::Link& link, std::size_t depth) const {
    return !this->has_flag(state) && join(*this, state, link[0].slot, link[1].slot, depth);
  }

  bool pass(State& state, const End& end, std::size_t depth) const {
    const Word code = this->get(state, end.slot);
    if (code == this->full() || this->has_flag(state)) return true;
    if (code == 0) return !visits_all_ || end.edges_left >= (has_free_end_ ? 1U : 2U);
    if (end.edges_left > 0) return true;
    if (!has_free_end_ || is_fixed_end(end.vertex)) return false;
    // The path ends here.
    this->set(state, end.slot, this->full());
    if (code == end.slot + 1) return complete(state, depth);
    this->set(state, code - 1, code);
    int path_ends = 0;
    for (Slot slot = 0; slot < this->slots(); ++slot)
      path_ends += this->get(state, slot) == slot + 1 ? 1 : 0;
    return path_ends <= 2;
  }

  /// Nearly every step only settles one vertex, whose neighbours cannot go wrong by it.
  [[nodiscard]] auto step(std::size_t depth) const {
    const EdgePlan::Step& present = this->plan_.steps[depth];
    const std::span<const EdgePlan::Link> links =
        std::span(this->plan_.links)
            .subspan(this->plan_.decisions[present.first_decision],
                     present.end_decision - present.first_decision);
    const auto is_safe = [&](const EdgePlan::Link& link) {
      return link[0].vertex == links[0][0].vertex && link[1].edges_left >= (visits_all_ ? 2U : 1U);
    };
    const bool is_plain = !has_free_end_ &&
                          this->plan_.decisions[present.end_decision] ==
                              this->plan_.decisions[present.first_decision] + links.size() &&
                          links.back()[0].edges_left == 0 && std::ranges::all_of(links, is_safe) &&
                          std::ranges::none_of(present.entering, [&](const auto& entry) {
                            return is_fixed_end(entry.second);
                          });
    // A copy, which the compiler knows that no record can overwrite.
    return [ =, this, fields = Fields<Size>(*this) ](const State& state, const auto& visit)
        __attribute__((always_inline)) {
      is_plain && !fields.has_flag(state) ? settle(fields, state, links, depth, visit)
                                          : this->children(depth, state, visit);
    };
  }

 private:
  [[nodiscard]] bool is_fixed_end(Vertex vertex) const {
    return std::ranges::count(ends_, vertex) > 0;
  }

  [[gnu::always_inline]] void settle(const Fields<Size>& fields, State state,
                                     std::span<const EdgePlan::Link> links, std::size_t depth,
                                     const auto& visit) const {
    const Slot pivot = links[0][0].slot;
    const Word code = fields.get(state, pivot);
    const auto leave_joining = [&](Slot a, Slot b, Word choice, Word edges)
        __attribute__((always_inline)) {
      State child = state;
      if (!join(fields, child, a, b, depth)) return;
      fields.set(child, pivot, 0);
      fields.add_to_size(child, edges);
      visit(child, choice, 1);
    };
    if (code == fields.full()) {
      fields.toggle(state, pivot, code);
      visit(state, 0, 1);
    } else if (code != 0) {
      for (std::size_t i = 0; i < links.size(); ++i)
        leave_joining(pivot, links[i][1].slot, Word{1} << i, 1);
    } else {
      if (!visits_all_) visit(state, 0, 1);
      // Two edges through the vertex are as one between its neighbours.
      fields.toggle(state, pivot, fields.full());
      for (std::size_t i = 1; i < links.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j)
          leave_joining(links[j][1].slot, links[i][1].slot, Word{1} << i | Word{1} << j, 2);
      }
    }
  }

  [[gnu::always_inline]] bool join(const Fields<Size>& fields, State& state, Slot a, Slot b,
                                   std::size_t depth) const {
    const Word full = fields.full();
    const Word at_a = fields.get(state, a);
    const Word at_b = fields.get(state, b);
    if (std::max(at_a, at_b) == full) return false;
    // The other end of each fragment, which is the vertex itself if it has no edge or is anchored.
    const Word far_a = at_a + static_cast<Word>(at_a == 0) * (a + 1);
    const Word far_b = at_b + static_cast<Word>(at_b == 0) * (b + 1);
    const auto a_is_anchored = static_cast<Word>(at_a == a + 1);
    const auto b_is_anchored = static_cast<Word>(at_b == b + 1);
    if ((static_cast<Word>(at_a == b + 1) | (a_is_anchored & b_is_anchored)) != 0) [[unlikely]] {
      if ((a_is_anchored != 0) == is_cycle_) return false;
      State closed = state;
      fields.set(closed, a, full);
      fields.set(closed, b, full);
      const bool is_route = complete(closed, depth);
      state = closed;
      return is_route;
    }
    // With masks, since no processor can foresee these cases.
    const Word both = far_a ^ far_b;
    const Word a_has_edge = -static_cast<Word>(at_a != 0);
    const Word b_has_edge = -static_cast<Word>(at_b != 0);
    fields.toggle(state, a, (at_a ^ full) & a_has_edge);
    fields.toggle(state, b, (at_b ^ full) & b_has_edge);
    fields.toggle(state, far_a - 1,
                  (((a + 1) & a_has_edge) ^ far_b ^ (both & -b_is_anchored)) & (a_is_anchored - 1));
    fields.toggle(state, far_b - 1,
                  (((b + 1) & b_has_edge) ^ far_a ^ (both & -a_is_anchored)) & (b_is_anchored - 1));
    return true;
  }

  /// The route has just closed, so no other fragment may be left, nor a vertex that it must visit.
  [[gnu::noinline]] bool complete(State& state, std::size_t depth) const {
    std::uint32_t filled = 0;
    for (Slot slot = 0; slot < this->slots(); ++slot) {
      const Word code = this->get(state, slot);
      if (code != 0 && code != this->full()) return false;
      filled += code != 0 ? 1 : 0;
      this->toggle(state, slot, code);
    }
    this->toggle_flag(state);
    return !visits_all_ || filled == slots_to_fill_[depth];
  }

  std::vector<Vertex> ends_;
  bool is_cycle_;
  bool visits_all_;
  bool has_free_end_;
  std::vector<std::uint32_t>
      slots_to_fill_;  // By step; too many while some vertex is still to come.
};

}  // namespace census::detail::graphs
