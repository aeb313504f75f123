#include <census/plot/plot.hpp>

#include <census/io/html.hpp>
#include <census/text/words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace census::detail {
namespace {

struct Frame {
  [[nodiscard]] double x(double place) const { return left + width * place; }
  [[nodiscard]] double y(double place) const { return top + height * (1 - place); }
  [[nodiscard]] std::string outline() const {
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="{}"/>)"
                       "\n",
                       left, top, width, height, ink);
  }

  double left;
  double top;
  double width;
  double height;
  std::string_view ink = "#444";
  std::string_view grid_ink = "#e4e4e4";
};

std::string text_at(double x, double y, std::string_view anchor, const std::string& text,
                    std::string_view more = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)"
                     "\n",
                     x, y, anchor, more, escape_html(printable(text)));
}

/// Short enough for the picture, and valid XML whatever its bytes were.
std::string caption(std::string text) {
  constexpr std::size_t kLongest = 96;
  if (text.size() > kLongest) text.replace(kLongest - 3, std::string::npos, "...");
  std::ranges::replace_if(
      text, [](unsigned char c) { return c > '~'; }, '?');
  return text;
}

std::string upright_title(double x, const Frame& frame, const std::string& title) {
  return text_at(-frame.y(0.5), x, "middle", caption(title), R"svg( transform="rotate(-90)")svg");
}

std::string stroke(double x, double y, char direction, double length, std::string_view colour) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}{}{}" stroke="{}"/>)", x, y, direction, length,
                     colour);
}

std::string axes(const Frame& frame, const PlotAxis& x, const PlotAxis& y, bool has_grid) {
  std::string svg;
  for (const auto& [place, label] : x.ticks) {
    if (has_grid) svg += stroke(frame.x(place), frame.top, 'v', frame.height, frame.grid_ink);
    svg += stroke(frame.x(place), frame.y(0), 'v', 5, frame.ink) +
           text_at(frame.x(place), frame.y(0) + 21, "middle", label);
  }
  for (const auto& [place, label] : y.ticks) {
    if (has_grid) svg += stroke(frame.left, frame.y(place), 'h', frame.width, frame.grid_ink);
    svg += stroke(frame.left, frame.y(place), 'h', -5, frame.ink) +
           text_at(frame.left - 9, frame.y(place) + 5, "end", label);
  }
  return svg + frame.outline() +
         text_at(frame.x(0.5), frame.y(0) + 46, "middle", caption(x.title)) +
         upright_title(20, frame, y.title);
}

/// `style` is further attributes of the line.
std::string polyline(const Frame& frame, const std::vector<PlotPoint>& points,
                     std::string_view colour, std::string_view style, bool is_marked) {
  std::string path;
  std::string marks;
  bool goes_on = false;
  for (const PlotPoint& point : points) {
    if (point.y) {
      const double across = frame.x(point.x);
      const double down = frame.y(*point.y);
      path +=
          fmt::format("{}{:.1f} {:.1f}{}", goes_on ? 'L' : 'M', across, down, goes_on ? "" : "h0");
      if (is_marked)
        marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}"/>)"
                             "\n",
                             across, down, colour);
    }
    goes_on = point.y.has_value();
  }
  return fmt::format(
      R"(<path d="{}" fill="none" stroke="{}" {} stroke-linejoin="round" stroke-linecap="round"/>)"
      "\n{}",
      path, colour, style, marks);
}

/// An axis of whole octaves.
struct Octaves {
  /// A value a hair past a power of two does not cost a whole octave.
  void include(double value) {
    constexpr double kHair = 0.04;
    low = std::min(low, static_cast<int>(std::floor(std::log2(value) + kHair)));
    high = std::max({high, low + 1, static_cast<int>(std::ceil(std::log2(value) - kHair))});
  }
  [[nodiscard]] double place(double value) const { return (std::log2(value) - low) / (high - low); }
  [[nodiscard]] PlotAxis axis(const std::string& title) const {
    PlotAxis made{title};
    for (int power = low; power <= high; ++power)
      made.ticks.push_back({place(std::exp2(power)), fmt::format("{:g}", std::exp2(power))});
    return made;
  }

  int low = 64;
  int high = -64;
};

std::string picture(const std::string& title, const std::string& body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="860" height="540" viewBox="0 0 860 540" font-family="sans-serif" font-size="14">
<title>{}</title>
<rect width="860" height="540" fill="white"/>
{}{}</svg>
)",
      escape_html(printable(caption(title))), text_at(430, 26, "middle", caption(title)), body);
}

constexpr std::array kLineColours{"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                  "#cc79a7", "#56b4e9", "#8a6d3b"};
constexpr int kShades = 64;

/// Along the colour map viridis, which stays in order in print and for the colour-blind.
std::string colour_of(int shade) {
  constexpr std::array<std::array<double, 3>, 5> kStops{
      {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  const double place = (shade + 0.5) / kShades * (kStops.size() - 1);
  const auto stop = static_cast<std::size_t>(place);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel)
    colour += fmt::format("{:02x}",
                          std::lround(std::lerp(kStops[stop][channel], kStops[stop + 1][channel],
                                                place - std::floor(place))));
  return colour;
}

/// One path for each colour keeps the file small.
std::string cells(const Frame& frame,
                  const std::vector<std::vector<std::optional<double>>>& shades) {
  std::array<std::string, kShades> paths;
  for (std::size_t row = 0; row < shades.size(); ++row) {
    for (std::size_t column = 0; column < shades[row].size(); ++column) {
      if (const std::optional<double>& place = shades[row][column])
        paths[std::clamp(static_cast<int>(*place * kShades), 0, kShades - 1)] +=
            fmt::format("M{} {}h1v1h-1z", column, row);
    }
  }
  std::string svg = fmt::format(
      R"svg(<g transform="translate({} {}) scale({:.6f} {:.6f})" shape-rendering="crispEdges">)svg"
      "\n",
      frame.left, frame.top, frame.width / static_cast<double>(shades[0].size()),
      frame.height / static_cast<double>(shades.size()));
  for (int shade = 0; shade < kShades; ++shade) {
    if (!paths[shade].empty())
      svg += fmt::format(R"(<path fill="{}" d="{}"/>)"
                         "\n",
                         colour_of(shade), paths[shade]);
  }
  return svg + "</g>\n";
}

}  // namespace

std::string line_plot(const std::string& title, const PlotAxis& x, const PlotAxis& y,
                      const std::vector<PlotPoint>& points) {
  constexpr Frame kFrame{115, 45, 710, 430};
  constexpr std::size_t kMostMarked = 120;
  return picture(title, axes(kFrame, x, y, true) + polyline(kFrame, points, kLineColours[0],
                                                            R"(stroke-width="1.5")",
                                                            points.size() <= kMostMarked));
}

std::string log_chart(const std::vector<Curve>& curves, const std::string& x_title,
                      const std::string& y_title) {
  constexpr Frame kFrame{70, 15, 490, 320, "#888", "#8884"};
  constexpr double kLegendLine = 22;
  Octaves xs;
  Octaves ys;
  for (const Curve& curve : curves) {
    for (const auto& [x, y] : curve.points) {
      xs.include(x);
      ys.include(y);
    }
  }
  std::string svg = axes(kFrame, xs.axis(x_title), ys.axis(y_title), true);
  Frame key{kFrame.x(1) + 24, kFrame.top, 24, kLegendLine};
  for (std::size_t i = 0; i < curves.size(); ++i, key.top += kLegendLine) {
    const auto& [name, values, is_guide] = curves[i];
    const char* colour = is_guide ? "#888" : kLineColours[i % kLineColours.size()];
    const char* style =
        is_guide ? R"(stroke-width="2" stroke-dasharray="3 7")" : R"(stroke-width="2")";
    std::vector<PlotPoint> points;
    points.reserve(values.size());
    for (const auto& [x, y] : values) points.push_back({xs.place(x), ys.place(y)});
    svg += polyline(kFrame, points, colour, style, !is_guide) +
           polyline(key, {{0, 0.5}, {1, 0.5}}, colour, style, false) +
           text_at(key.x(1) + 8, key.y(0.5) + 5, "start", name);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 800 {}" role="img" aria-label="{} by {}" font-size="14" fill="currentColor">)"
      "\n{}</svg>\n",
      std::max(kFrame.y(0) + 55, key.y(0)), escape_html(y_title), escape_html(x_title), svg);
}

std::string heat_map(const std::string& title, const PlotAxis& across, const PlotAxis& down,
                     const PlotAxis& colours,
                     const std::vector<std::vector<std::optional<double>>>& shades) {
  constexpr Frame kFrame{100, 45, 600, 430};
  constexpr Frame kLegend{725, 45, 18, 430};
  PlotAxis up = down;
  for (PlotAxis::Tick& tick : up.ticks) tick.place = 1 - tick.place;
  std::vector<std::vector<std::optional<double>>> legend(kShades);
  for (int shade = 0; shade < kShades; ++shade) legend[shade] = {1 - (shade + 0.5) / kShades};
  std::string svg = cells(kFrame, shades) + axes(kFrame, across, up, false) +
                    cells(kLegend, legend) + kLegend.outline();
  for (const auto& [place, label] : colours.ticks)
    svg += stroke(kLegend.x(1), kLegend.y(place), 'h', 5, kLegend.ink) +
           text_at(kLegend.x(1) + 9, kLegend.y(place) + 5, "start", label);
  return picture(title, svg + upright_title(848, kLegend, colours.title));
}

}  // namespace census::detail
