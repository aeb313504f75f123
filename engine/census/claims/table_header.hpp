#pragma once

#include <census/claims/claim.hpp>
#include <census/io/csv.hpp>

namespace census::detail {

/// What the header of a claim's table says of the cells below it.
struct TableHeader {
  /// One of the things that tell a cell from the others.
  struct Key {
    /// `index` is a name that the claim's options use, as a `--for` would define it.
    enum class Kind { number_option, other_option, index, statistic };
    static constexpr std::size_t kAcross = ~std::size_t{0};

    std::string name;
    Kind kind;
    bool takes_words = false;
    std::size_t column = kAcross;  ///< From 0. The header itself holds the keys that run across.
  };

  char separator = ',';
  CsvRecord fields;       ///< Bare, and without the empty ones at the end.
  std::vector<Key> keys;  ///< A statistic comes last.
  /// The values are in this column and, in a two-way table, in those after it.
  std::size_t value_column = 0;
  bool is_two_way = false;
  bool has_digests = false;  ///< In the last column.
  Question question;         ///< The claim's, with what the header adds.
  bool is_verbal = false;    ///< Whether the values are words.
  /// What to say if the table fails, where a column could also have been read as a statistic.
  std::string doubt;
};

/// Looks for the header among the first lines of a table, and for the separator with it.
class HeaderSearch {
 public:
  /// It refers to the claim.
  explicit HeaderSearch(const Claim& claim);

  /// The header, if it is the next line.
  std::optional<TableHeader> take(std::string_view line);
  /// Throws a UsageError about the line that came nearest to being a header.
  [[noreturn]] void give_up() const;

 private:
  [[nodiscard]] const TableHeader::Key* find(std::string_view name) const;
  [[nodiscard]] TableHeader::Key key(std::string_view name, std::size_t column,
                                     std::size_t named_in) const;
  [[nodiscard]] TableHeader read(CsvRecord fields, char separator) const;
  void read_named_ways(TableHeader& header) const;
  void read_long(TableHeader& header, std::size_t first) const;
  void settle_question(TableHeader& header) const;

  const Claim& claim_;
  std::vector<TableHeader::Key> known_;
  std::uint64_t lines_ = 0;
  int best_likeness_ = 0;
  std::string best_fault_;
  std::string last_fault_;  // Of the last line with several fields.
};

/// Makes each cell bare, and drops the empty ones at the end.
void make_bare(CsvRecord& fields);
/// Those of one line, which has its line end.
CsvRecord bare_fields(std::string_view line, char separator);

/// `row 3, column 2`, for a column from 0.
std::string cell_place(std::uint64_t row, std::size_t column);

}  // namespace census::detail
