#pragma once

#include <census/base/solution.hpp>

#include <algorithm>
#include <map>

namespace census::test {

/// The rotations and reflections of a frame's border, worked out on the grid.
inline std::vector<Solution> frame_images(const Solution& cells, int width, int height) {
  std::vector<Pair> squares;
  for (Pair at, step{0, 1}; squares.size() < cells.size();) {
    squares.push_back(at);
    const Pair ahead{at.first + step.first, at.second + step.second};
    if (ahead.second == width || ahead.first == height || ahead.second < 0)
      step = {step.second, -step.first};
    at = {at.first + step.first, at.second + step.second};
  }
  std::vector<Solution> images;
  for (int flips = 0; flips < (width == height ? 8 : 4); ++flips) {
    Solution& image = images.emplace_back(cells);
    for (Pair& cell : image) {
      Pair square = squares[cell.first];
      if (flips & 4) std::swap(square.first, square.second);
      if (flips & 1) square.first = height - 1 - square.first;
      if (flips & 2) square.second = width - 1 - square.second;
      cell.second =
          cells[std::find(squares.begin(), squares.end(), square) - squares.begin()].second;
    }
  }
  return images;
}

}  // namespace census::test
