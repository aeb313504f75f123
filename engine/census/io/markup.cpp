#include <census/io/markup.hpp>

#include <census/text/words.hpp>

#include <fmt/format.h>

namespace census::detail {
namespace {

std::string csv_cell(const Value& value) {
  std::string text = value.is_null() ? "" : value.text();
  // A spreadsheet would run text that starts like a formula.
  if (value.is<std::string>() && text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  return '"' + replaced(text, "\"", "\"\"") + '"';
}

std::string latex_cell(const Value& value) {
  static const std::map<char, std::string_view> kCommands{
      {'\\', "textbackslash"}, {'^', "textasciicircum"}, {'~', "textasciitilde"},
      {'<', "textless"},       {'>', "textgreater"},     {'|', "textbar"}};
  std::string text;
  for (const char c : printable(value.text())) {
    const auto is_among = [c](std::string_view all) {
      return all.find(c) != std::string_view::npos;
    };
    if (c == '-' && !value.is<std::string>()) {
      text += "$-$";
    } else if (is_among("&%$#_{}")) {
      text += {'\\', c};
    } else if (is_among("[*")) {  // At the start of a row, the line break before would take them.
      text += {'{', c, '}'};
    } else {
      text += kCommands.contains(c) ? fmt::format("\\{}{{}}", kCommands.at(c)) : std::string(1, c);
    }
  }
  return text;
}

}  // namespace

const std::vector<std::string>& table_format_names() {
  static const std::vector<std::string> kNames{"text",     "bfile", "csv", "jsonl",
                                               "markdown", "latex", "oeis"};
  return kNames;
}

std::string cell_text(TableFormat format, const Value& value) {
  switch (format) {
    case TableFormat::csv: return csv_cell(value);
    case TableFormat::latex: return latex_cell(value);
    case TableFormat::markdown: return replaced(value.text(), "|", "\\|");
    default: return value.text();
  }
}

std::string table_line(TableFormat format, const std::vector<std::string>& cells) {
  switch (format) {
    case TableFormat::csv: return join(cells, ",") + '\n';
    case TableFormat::latex: return join(cells, " & ") + " \\\\\n";
    case TableFormat::markdown: return "| " + join(cells, " | ") + " |\n";
    default: return join(cells, " ") + '\n';
  }
}

std::string table_opening(TableFormat format, const std::vector<std::string>& heading) {
  std::string line = table_line(format, heading);
  switch (format) {
    case TableFormat::csv: return line;
    case TableFormat::latex:
      return fmt::format(
          "% This needs "
          "\\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{}}}\n\\toprule\n{}\\midrule\n",
          std::string(heading.size(), 'r'), line);
    case TableFormat::markdown:
      return line + table_line(format, std::vector<std::string>(heading.size(), "---:"));
    default: return "";
  }
}

std::string table_closing(TableFormat format) {
  return format == TableFormat::latex  ? "\\bottomrule\n\\end{tabular}\n"
         : format == TableFormat::oeis ? "\n"
                                       : "";
}

}  // namespace census::detail
