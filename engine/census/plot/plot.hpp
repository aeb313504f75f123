#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

// Pictures in SVG. Whatever is placed on an axis has a place from 0 to 1.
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

struct Curve {
  std::string name;
  std::vector<std::pair<double, double>> points;  ///< Both coordinates are positive.
  bool is_guide = false;                          ///< Drawn dashed and grey.
};

/// Not a file, but an element for a light or dark page. Its axes are in powers of two.
std::string log_chart(const std::vector<Curve>& curves, const std::string& x_title,
                      const std::string& y_title);

}  // namespace census::detail
