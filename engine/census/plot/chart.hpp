#pragma once

#include <string>
#include <utility>
#include <vector>

namespace census::detail {

struct Curve {
  std::string name;
  std::vector<std::pair<double, double>> points;  ///< Both coordinates are positive.
  bool is_guide = false;                          ///< Drawn dashed and grey.
};

/// An SVG element with both axes in powers of two, and a legend.
std::string log_chart(const std::vector<Curve>& curves, std::string_view x_title,
                      std::string_view y_title);

}  // namespace census::detail
