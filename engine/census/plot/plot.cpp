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
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="#444"/>)"
                       "\n",
                       left, top, width, height);
  }

  double left;
  double top;
  double width;
  double height;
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
    if (has_grid) svg += stroke(frame.x(place), frame.top, 'v', frame.height, "#e4e4e4");
    svg += stroke(frame.x(place), frame.y(0), 'v', 5, "#444") +
           text_at(frame.x(place), frame.y(0) + 21, "middle", label);
  }
  for (const auto& [place, label] : y.ticks) {
    if (has_grid) svg += stroke(frame.left, frame.y(place), 'h', frame.width, "#e4e4e4");
    svg += stroke(frame.left, frame.y(place), 'h', -5, "#444") +
           text_at(frame.left - 9, frame.y(place) + 5, "end", label);
  }
  return svg + frame.outline() +
         text_at(frame.x(0.5), frame.y(0) + 46, "middle", caption(x.title)) +
         upright_title(20, frame, y.title);
}

std::string picture(const std::string& title, const std::string& body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="860" height="540" viewBox="0 0 860 540" font-family="sans-serif" font-size="14">
<title>{}</title>
<rect width="860" height="540" fill="white"/>
{}{}</svg>
)",
      escape_html(printable(caption(title))), text_at(430, 26, "middle", caption(title)), body);
}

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
  std::string path;
  std::string marks;
  bool goes_on = false;
  for (const PlotPoint& point : points) {
    if (point.y) {
      const double across = kFrame.x(point.x);
      const double down = kFrame.y(*point.y);
      path +=
          fmt::format("{}{:.1f} {:.1f}{}", goes_on ? 'L' : 'M', across, down, goes_on ? "" : "h0");
      if (points.size() <= kMostMarked)
        marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="#0072b2"/>)"
                             "\n",
                             across, down);
    }
    goes_on = point.y.has_value();
  }
  return picture(
      title,
      axes(kFrame, x, y, true) +
          fmt::format(
              R"(<path d="{}" fill="none" stroke="#0072b2" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round"/>)"
              "\n",
              path) +
          marks);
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
    svg += stroke(kLegend.x(1), kLegend.y(place), 'h', 5, "#444") +
           text_at(kLegend.x(1) + 9, kLegend.y(place) + 5, "start", label);
  return picture(title, svg + upright_title(848, kLegend, colours.title));
}

}  // namespace census::detail
