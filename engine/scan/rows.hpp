#pragma once

#include <census/scan/grid.hpp>

namespace census::detail {

struct Row {
  Record indices;
  Answer answer;
};

/// Evaluates every row of a grid and hands them to `receive` in order, a batch at a time.
/// Slow rows run one by one, each on all threads; quick rows run side by side. If a row throws,
/// all rows before it that were finished have been received.
void evaluate_rows(const Grid& grid, const Runtime& runtime,
                   const std::function<Answer(Params)>& evaluate,
                   const std::function<void(std::span<const Row>)>& receive);

}  // namespace census::detail
