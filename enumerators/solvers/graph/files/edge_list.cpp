// A row for each edge: NetworkX's edge lists, CSV and TSV.

#include <census/io/spreadsheet.hpp>
#include <census/text/lines.hpp>
#include <enumerators/solvers/graph/files/earlier_reading.hpp>
#include <enumerators/solvers/graph/files/header_row.hpp>
#include <enumerators/solvers/graph/files/vertex_names.hpp>

namespace census::detail::graphs {
namespace {

/// Rows of up to three numbers are also an adjacency list, or a small matrix. This follows the rows
/// of a file that has no header, to tell whether that reading is as ordinary as the edge list.
class RivalReadings {
 public:
  void add(const Row& row, Vertex first) {
    const std::vector<std::string>& cells = row.cells;
    if (rows_++ < kLargestMatrix) matrix_.push_back(cells);
    has_attributes_ |= row.has_attributes;
    if (cells.size() == 2 && !row.has_attributes && !unweighted_) unweighted_ = row;
    if (cells.size() == 3 && !weighted_) weighted_ = row;
    has_lone_ |= cells.size() == 1;
    are_bit_strings_ = are_bit_strings_ && cells.size() == 1 &&
                       cells[0].size() == matrix_[0][0].size() &&
                       cells[0].find_first_not_of("01") == std::string::npos;
    are_all_dimacs_ &= cells.size() == 3 && cells[0] == "e" && is_number(cells[1]);
    if (!are_heads_distinct_) return;
    is_head_.resize(std::max<std::size_t>(is_head_.size(), first + 1));
    are_heads_distinct_ = !is_head_[first];
    is_head_[first] = true;
    if (cells.size() < 3) return;
    thirds_.push_back(cells[2]);
    repeats_a_name_ |= cells[2] == cells[0] || cells[2] == cells[1];
  }

  /// `format` is that which reads the rows as edges.
  void refuse_any(const Source& source, const VertexNames& names, std::string_view format) const {
    const std::string& path = source.file.path;
    if (is_matrix())
      throw UsageError(
          "{}: the lines could be edges (<<input-format {}>>) or an adjacency matrix, which cannot "
          "be read",
          path, format);
    if (!weighted_) return;
    if (are_all_dimacs_)
      throw UsageError(
          "{}: the lines could be weighted edges at the vertex 'e' (<<input-format {}>>), or "
          "DIMACS, which needs a first line such as 'p edge 4 5'",
          path, format);
    const bool are_thirds_vertices =
        std::ranges::all_of(thirds_, [&](const std::string& third) { return names.has(third); });
    if (unweighted_ || (are_heads_distinct_ && !has_attributes_ && are_thirds_vertices &&
                        (has_lone_ || !repeats_a_name_)))
      throw UsageError(
          "{}:{}: {} could be an edge and its weight (<<input-format {}>>), or a vertex and two "
          "neighbours (<<input-format adjlist>>)",
          path, weighted_->line, quote(weighted_->text), format);
  }

 private:
  static constexpr std::size_t kLargestMatrix = 3;

  [[nodiscard]] bool is_matrix() const {
    if (rows_ > 1 && are_bit_strings_ && rows_ == matrix_[0][0].size()) return true;
    if (rows_ < 2 || rows_ > kLargestMatrix || has_attributes_) return false;
    const auto is_full = [&](const auto& cells) {
      return cells.size() == rows_ && std::ranges::all_of(cells, is_number);
    };
    if (!std::ranges::all_of(matrix_, is_full)) return false;
    bool are_bits = true;
    bool is_undirected = true;
    bool has_entry = false;
    for (std::size_t i = 0; i < rows_; ++i) {
      for (std::size_t j = 0; j < rows_; ++j) {
        const double entry = std::strtod(matrix_[i][j].c_str(), nullptr);
        are_bits &= entry == 0 || entry == 1;
        is_undirected &= i == j ? entry == 0 : matrix_[i][j] == matrix_[j][i];
        has_entry |= entry != 0;
      }
    }
    // `0 1` above `1 0` is one edge either way.
    if (rows_ == 2) return is_undirected ? !has_entry : are_bits && matrix_[0][1] == matrix_[1][0];
    return are_bits || is_undirected;
  }

  std::size_t rows_ = 0;
  std::vector<std::vector<std::string>> matrix_;
  std::optional<Row> weighted_;  // The first of each kind.
  std::optional<Row> unweighted_;
  bool has_attributes_ = false;
  bool has_lone_ = false;
  bool are_bit_strings_ = true;
  bool are_all_dimacs_ = true;
  bool are_heads_distinct_ = true;  // The rest is kept only while they are.
  bool repeats_a_name_ = false;
  std::vector<bool> is_head_;
  std::vector<std::string> thirds_;
};

/// Gephi's column `Type`, and the comments of SNAP and KONECT, may say that edges are directed.
/// Gephi and SNAP also say so of many graphs that are meant to have no directions.
class StatedDirections {
 public:
  StatedDirections(const Source& source, const Layout& layout) : source_(source) {
    const std::vector<std::string>& headings = layout.first.cells;
    if (layout.has_header)
      column_ = std::ranges::find(headings, "type", folded_name) - headings.begin();
    const std::string_view text = *source.file.content;
    for_each_line(text.substr(0, kBytesOfComments), [&](std::uint64_t, std::string_view line) {
      if (line.starts_with("# Directed graph") || line.starts_with("% asym ")) statement_ = line;
    });
  }

  /// Whether the row says that its edge leads both ways.
  bool is_two_way(const Row& row) {
    const std::string type = column_ < row.cells.size() ? folded_name(row.cells[column_]) : "";
    if (type == "directed" && statement_.empty()) statement_ = row.text;
    return type == "undirected" || type == "mutual";
  }

  /// `format` is that which reads the rows as they are.
  void refuse_if_ignored(const Listed& listed, std::string_view format) const {
    const ReadingOptions& options = source_.options;
    if (statement_.empty() || options.is_directed || options.format || options.is_earlier_job ||
        !listed.one_way_edge())
      return;
    throw UsageError(
        "{}: {} says that edges have directions; they could be followed (<<directed>>) or ignored "
        "(<<input-format {}>>)",
        source_.file.path, quote(statement_), format);
  }

 private:
  static constexpr std::size_t kBytesOfComments = 1024;

  const Source& source_;
  std::size_t column_ = ~std::size_t{0};
  std::string statement_;
};

void require_edge(const Row& row, const Layout& layout) {
  const std::vector<std::string>& cells = row.cells;
  if (layout.has_header && !is_number(layout.first.cells[0] + layout.first.cells.back())) {
    if (cells.size() > layout.first.width)
      throw UsageError(
          "{} has more cells than the header, so its ends are in doubt; name every column",
          quote(row.text));
  } else if (cells.size() > 3 || (cells.size() == 3 && !is_number(cells[2])) ||
             (row.has_attributes && cells.size() != 2)) {
    if (layout.has_header && cells.size() <= layout.first.width) return;
    throw UsageError(
        "a line holds the two ends of an edge and perhaps a weight, but this one is {}; names with "
        "spaces need commas, tabs or quotes, further columns need a header, and a list of "
        "neighbours needs <<input-format adjlist>>",
        quote(row.text));
  }
  if (cells.size() <= layout.ends[0])
    throw UsageError("the name of a vertex is missing in {}", quote(row.text));
}

/// For a file that nothing but its separators shows to be a table.
void require_no_spaced_edge(const Row& row, Format read) {
  if (row.width == 1 && row.cells[0].find(' ') != std::string::npos &&
      !row.has_in_quotes(row.cells[0]))
    throw UsageError(
        "{} could be one vertex (<<input-format {}>>), or an edge, which needs the separator that "
        "the other lines have",
        quote(row.text), format_names()[static_cast<std::size_t>(read)]);
}

std::string layout_text(const Layout& layout) {
  const Row& first = layout.first;
  std::string text;
  if (layout.has_header && first.cells.size() > 1 && !layout.declared_vertices) {
    text = fmt::format(", with the ends under {} and {}",
                       quote(first.cells[layout.ends[layout.is_reversed ? 1 : 0]]),
                       quote(first.cells[layout.ends[layout.is_reversed ? 0 : 1]]));
  } else if (layout.has_header) {
    text = fmt::format(", below the header {}", quote(first.text));
  }
  return layout.titles == 0
             ? text
             : text + fmt::format("; the lines above line {} are titles", first.line);
}

}  // namespace

void read_edge_list(const Source& source, Format format, Listed& into) {
  const char separator = separator_of(source, format);
  const Format read = separator == kSpaces ? Format::edgelist
                      : separator == '\t'  ? Format::tsv
                                           : Format::csv;
  const Rows rows(source, separator);
  const Layout layout = layout_of(rows);
  VertexNames names(source, into);
  RivalReadings rivals;
  StatedDirections directions(source, layout);
  const bool is_in_doubt =
      !source.options.format && (!layout.has_header || layout.declared_vertices);
  bool is_as_before = layout.is_as_before && !is_all_graph6(*source.file.content);
  std::optional<Row> repeated_header;
  rows.for_each([&](const Row& row) {
    if (row.line < layout.first.line) return true;
    is_as_before = is_as_before && earlier::cut_alike(row, separator);
    if (layout.has_header && row.line == layout.first.line) return true;
    if (layout.has_header && row.cells == layout.first.cells && !is_number(row.cells[0])) {
      repeated_header = row;
      return true;
    }
    require_edge(row, layout);
    if (format == Format::edgelist && separator != kSpaces) require_no_spaced_edge(row, read);
    const Vertex first = names.vertex(row.cells[layout.ends[0]], row);
    if (row.cells.size() > layout.ends[0] + 1) {
      if (row.cells.size() <= layout.ends[1])
        throw UsageError("the name of a vertex is missing in {}", quote(row.text));
      into.add_edge(first, names.vertex(row.cells[layout.ends[1]], row));
      if (layout.is_reversed) std::swap(into.edges.back().first, into.edges.back().second);
      if (const auto [from, to] = into.edges.back();
          directions.is_two_way(row) && source.options.is_directed && from != to)
        into.add_edge(to, from);
    }
    into.has_weights |=
        row.cells.size() > layout.ends[1] + 1 || (row.has_attributes && !row.text.ends_with("{}"));
    if (is_in_doubt) rivals.add(row, first);
    return true;
  });

  const std::string_view format_name = format_names()[static_cast<std::size_t>(read)];
  if (is_in_doubt) rivals.refuse_any(source, names, format_name);
  directions.refuse_if_ignored(into, format_name);
  if (repeated_header && (names.has(repeated_header->cells[layout.ends[0]]) ||
                          names.has(repeated_header->cells.back())))
    throw UsageError(
        "{}:{}: {} could be the header again or an edge; remove it, or rename the columns",
        source.file.path, repeated_header->line, quote(repeated_header->text));
  if (layout.declared_vertices > into.names.size())
    throw UsageError(
        "{}: the first line declares {} vertices, but the others name {}; give each vertex that "
        "has "
        "no edge a line of its own",
        source.file.path, *layout.declared_vertices, into.names.size());
  names.finish();
  into.read_as = (read == Format::edgelist ? "an edge list"
                  : read == Format::tsv    ? "TSV"
                                           : "CSV") +
                 layout_text(layout);
  into.is_read_as_before = is_as_before && !names.has_two_spellings();
}

}  // namespace census::detail::graphs
