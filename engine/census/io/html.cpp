#include <census/io/html.hpp>

#include <census/base/version.hpp>

#include <fmt/format.h>

namespace census::detail {
namespace {

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; --line: #8884; }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.1rem; margin: 0 0 .4rem; overflow-wrap: anywhere; }
table { border-collapse: collapse; width: 100%; margin-bottom: 2rem; }
th, td { text-align: left; padding: .2rem .8rem .2rem 0; border-bottom: 1px solid var(--line); }
section { border-top: 1px solid var(--line); padding: 1rem 0; }
dl { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: .15rem 1rem; margin: 0; }
dt, footer { opacity: .7; }
dd { margin: 0; overflow-wrap: anywhere; }
pre { margin: .2rem 0; padding: .6rem; background: #8882; overflow: auto; max-height: 26rem; width: fit-content; max-width: 100%; box-sizing: border-box; }
svg { max-width: 100%; height: auto; }
a { color: inherit; }
.cells { overflow: auto; max-height: 80vh; margin-top: 1rem; } .cells table { width: auto; margin: 0; }
.cells th, .cells td { text-align: right; padding: .1rem .5rem; white-space: nowrap; }
.wrong { background: #b3261e; color: white; } ins { text-decoration: none; font-weight: 700; }
.badge { color: white; border-radius: .3rem; padding: .05rem .45rem; font-size: .85rem; font-weight: 600; background: #b3261e; white-space: nowrap; }
.confirmed { background: #1b7a3d; } .erratum { background: #9a5b00; } .incomplete { background: #666; }
)";

}  // namespace

std::string escape_html(std::string_view text) {
  std::string html;
  for (const char c : text) {
    const bool is_special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    html += is_special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return html;
}

std::string html_page(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}<footer>Made by census {3}.</footer>
</body>
</html>
)",
                     escape_html(title), kStyle, body, version());
}

}  // namespace census::detail
