#include <enumerators/solvers/recount/program.hpp>

namespace census::detail::recount {
namespace {

/// A layer is the choice for one variable, with those that it forces.
class RuleLayers final : public LayeredProblem {
 public:
  RuleLayers(Rules rules, const Runtime& runtime) : rules_(std::move(rules)) {
    if (!simplify(rules_, runtime)) return;
    program_ = cheapest_program(rules_, runtime);
    words_ = words_for(state_bytes());
    for (std::size_t i = 0; i < program_->steps.size(); ++i) {
      if (!program_->steps[i].is_forced) starts_.push_back(i);
    }
    starts_.push_back(program_->steps.size());
  }

  [[nodiscard]] std::size_t state_bytes() const override {
    return program_ ? (program_->bits + 7) / 8 : 1;
  }
  [[nodiscard]] Words root() const override { return Words(words_); }

  [[nodiscard]] Word encoding() const override {
    Word hash = 0;
    for (std::size_t i = 0; program_ && i < program_->steps.size(); ++i) {
      for (const std::vector<Update>& updates : program_->steps[i].updates) {
        hash = mix(hash + program_->steps[i].var);
        for (const Update& each : updates) {
          for (const Int number : {Int{64 * each.field.word + each.field.shift}, each.add,
                                   each.least, each.most, each.floor, each.ceiling})
            hash = mix(hash + number);
        }
      }
    }
    return hash;
  }

  [[nodiscard]] std::vector<double> layer_bounds() const override {
    std::vector<double> bounds;
    bounds.reserve(starts_.size());
    for (const std::size_t start : starts_)
      bounds.push_back(std::max(program_->bounds[start], 0.0));
    return bounds;
  }

  void expand(std::uint64_t depth, const States& states, LayerWriter& next,
              Subtotals& found) const override {
    if (!program_) return;
    if (depth + 1 == starts_.size()) {
      return states.for_each([&](const Word* state, Limbs ways) {
        found.add(count_of(ways), program_->least_statistic + program_->statistic.in(state));
      });
    }
    const std::span<const Step> steps =
        std::span(program_->steps).subspan(starts_[depth], starts_[depth + 1] - starts_[depth]);
    words_ == 1 ? expand<1>(steps, states, next) : expand<0>(steps, states, next);
  }

 private:
  /// `Size` is the words of a state, or 0 for any number.
  template <std::size_t Size>
  void expand(std::span<const Step> steps, const States& states, LayerWriter& next) const {
    const std::size_t words = Size != 0 ? Size : words_;
    std::uint64_t tries = 0;
    const auto range = [&](const Step& step, const Word* state) {
      return step.narrow ? step.narrow(state) : Step::Range{0, step.choices.size()};
    };
    const auto take = [&](const Step& step, std::size_t place, const Word* state, Word* child)
        __attribute__((always_inline)) {
      ++tries;
      for (std::size_t i = 0; i < words; ++i) child[i] = state[i];
      for (const Update& update : step.updates[place]) {
        if (!update.apply(child)) return false;
      }
      for (const auto& test : step.tests) {
        if (!test(child)) return false;
      }
      for (const Field& field : step.finished) field.set(child, 0);
      return true;
    };
    const auto take_forced = [&](const Step& step, const Word* state, Word* child) {
      for (auto [place, end] = range(step, state); place < end; ++place) {
        if (take(step, place, state, child)) return true;
      }
      return false;
    };
    Words buffers(2 * words);
    states.for_each([&](const Word* state, Limbs ways) {
      for (auto [place, end] = range(steps[0], state); place < end; ++place) {
        Word* child = buffers.data();
        Word* spare = child + words;
        bool fits = take(steps[0], place, state, child);
        for (std::size_t i = 1; fits && i < steps.size(); ++i, std::swap(child, spare))
          fits = take_forced(steps[i], child, spare);
        if (fits) next.add(child, words, ways);
      }
    });
    next.charge(tries / 4 + states.size);
  }

  Rules rules_;
  std::unique_ptr<Program> program_;  // Null if there is no solution.
  std::size_t words_ = 1;
  std::vector<std::size_t> starts_;  // The first step of each layer, and then the end.
};

}  // namespace

std::shared_ptr<const LayeredProblem> layers_of(Rules rules, const Runtime& runtime) {
  return std::make_shared<RuleLayers>(std::move(rules), runtime);
}

}  // namespace census::detail::recount
