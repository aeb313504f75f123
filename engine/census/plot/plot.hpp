#pragma once

#include <optional>
#include <string>
#include <vector>

// SVG files. Whatever is placed on an axis has a place from 0 to 1.
namespace census::detail {

struct PlotAxis {
  struct Tick {
    double place;
    std::string label;
  };

  std::string title;
  std::vector<Tick> ticks;
};

/// A line is broken at each point that has no `y`.
struct PlotPoint {
  double x;
  std::optional<double> y;
};

std::string line_plot(const std::string& title, const PlotAxis& x, const PlotAxis& y,
                      const std::vector<PlotPoint>& points);

/// `shades` are places on the axis `colours`, row by row from the top. A cell with none stays
/// blank.
std::string heat_map(const std::string& title, const PlotAxis& across, const PlotAxis& down,
                     const PlotAxis& colours,
                     const std::vector<std::vector<std::optional<double>>>& shades);

}  // namespace census::detail
