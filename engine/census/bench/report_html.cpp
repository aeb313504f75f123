#include <census/bench/report.hpp>

#include <census/base/error.hpp>
#include <census/io/html.hpp>
#include <census/plot/plot.hpp>

namespace census::detail {
namespace {

std::string table_html(const BenchReport::Table& table) {
  std::string html = "<table>\n";
  for (const auto& row : table) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == table.data() ? "th" : "td", escape_html(cell));
    html += "</tr>\n";
  }
  return html + "</table>\n";
}

}  // namespace

std::string BenchReport::html() const {
  std::vector<Curve> curves;
  for (const Measurement& measurement : measured.workloads) {
    Curve& curve = curves.emplace_back(Curve{measurement.workload->id()});
    for (const Point& point : measurement.points)
      curve.points.emplace_back(point.threads, measurement.speedup(point));
  }
  const double fewest = plan.threads.front();
  const double most = plan.threads.back();
  curves.push_back({"perfect scaling", {{fewest, 1}, {most, most / fewest}}, true});

  std::string body = "<p>";
  for (const auto& lines : {setting(), conclusions()}) {
    for (const std::string& line : lines) body += escape_html(line) + "<br>\n";
  }
  body += "</p>\n<h2>Measured</h2>\n" + log_chart(curves, "threads", "speed-up") +
          table_html(scaling()) + table_html(points());
  if (const Table projected = projections(); !projected.empty()) {
    body +=
        "<h2>Projected</h2>\n<p>These figures come from the tasks of a run on one thread. No "
        "number of "
        "cores can finish sooner than the longest chain of tasks that wait for one another. A "
        "replay "
        "hands the same tasks to simulated cores. Neither allows for memory bandwidth.</p>\n" +
        table_html(projected);
  }
  return html_page("Benchmark report", body);
}

}  // namespace census::detail
