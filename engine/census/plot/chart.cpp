#include <census/plot/chart.hpp>

#include <census/io/html.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace census::detail {
namespace {

constexpr int kLeft = 60;
constexpr int kRight = 560;
constexpr int kTop = 15;
constexpr int kBottom = 335;
constexpr int kLegendLine = 22;

struct Scale {
  /// A value a hair past a power of two does not cost a whole octave.
  void include(double value) {
    constexpr double kHair = 0.04;
    low = std::min(low, static_cast<int>(std::floor(std::log2(value) + kHair)));
    high = std::max({high, low + 1, static_cast<int>(std::ceil(std::log2(value) - kHair))});
  }
  [[nodiscard]] double place(double value) const {
    return from + (to - from) * (std::log2(value) - low) / (high - low);
  }

  double from;
  double to;
  int low = 64;
  int high = -64;
};

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     escape_html(text));
}

std::string grid(const Scale& xs, const Scale& ys) {
  std::string svg;
  for (int power = xs.low; power <= xs.high; ++power) {
    const double x = xs.place(std::exp2(power));
    svg += fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#8884"/>)", x, kTop, kBottom) +
           label(x, kBottom + 20, "middle", fmt::format("{:g}", std::exp2(power)));
  }
  for (int power = ys.low; power <= ys.high; ++power) {
    const double y = ys.place(std::exp2(power));
    svg += fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#8884"/>)", kLeft, y, kRight) +
           label(kLeft - 8, y + 5, "end", fmt::format("{:g}", std::exp2(power)));
  }
  return svg;
}

}  // namespace

std::string log_chart(const std::vector<Curve>& curves, std::string_view x_title,
                      std::string_view y_title) {
  constexpr std::array kColours{"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                "#cc79a7", "#56b4e9", "#8a6d3b"};
  Scale xs{kLeft, kRight};
  Scale ys{kBottom, kTop};
  for (const Curve& curve : curves) {
    for (const auto& [x, y] : curve.points) {
      xs.include(x);
      ys.include(y);
    }
  }
  std::string svg = fmt::format(
      R"(<svg viewBox="0 0 800 {}" role="img" aria-label="{} by {}" font-size="14" fill="currentColor">)",
      std::max<std::size_t>(kBottom + 50, kTop + kLegendLine * (curves.size() + 1)),
      escape_html(y_title), escape_html(x_title));
  svg += grid(xs, ys) + label((kLeft + kRight) / 2, kBottom + 42, "middle", x_title);
  svg += "<g transform=\"rotate(-90)\">" + label(-(kTop + kBottom) / 2, 16, "middle", y_title) +
         "</g>\n";
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Curve& curve = curves[i];
    const char* colour = curve.is_guide ? "#888" : kColours[i % kColours.size()];
    const double legend = kTop + kLegendLine * (static_cast<double>(i) + 0.5);
    std::string path = fmt::format("M{} {:.1f}h24", kRight + 24, legend);
    for (const auto& point : curve.points) {
      const double x = xs.place(point.first);
      const double y = ys.place(point.second);
      path += fmt::format("{}{:.1f} {:.1f}", &point == curve.points.data() ? 'M' : 'L', x, y);
      if (!curve.is_guide)
        svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}"/>)", x, y, colour);
    }
    svg += fmt::format(
        R"(<path d="{}" fill="none" stroke="{}" stroke-width="2" stroke-dasharray="{}"/>)", path,
        colour, curve.is_guide ? "5" : "none");
    svg += label(kRight + 56, legend + 5, "start", curve.name) + '\n';
  }
  return svg + "</svg>\n";
}

}  // namespace census::detail
