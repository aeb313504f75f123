#pragma once

#include <census/api/table.hpp>
#include <census/io/output.hpp>
#include <census/io/sha256.hpp>
#include <census/tables/coverage.hpp>
#include <census/tables/table_plot.hpp>

// What is written about a table: where it came from, its plot and its claim file. A job here is
// that of its first row.
namespace census::detail {

/// The family and what is asked of it, as options: all that can change the values.
std::string subject_of(const api::Request& request, const api::TableFile& file, const Job& job);
TableStyle style_of(const api::Request& request, const api::TableFile& file, const Job& job);

/// The plot and the claim file of a table. Their paths are tried before any work.
class Companions {
 public:
  /// It refers to the request, the file and the job.
  Companions(const api::Request& request, const api::TableFile& file, const Grid& grid,
             const Job& job, const Runtime& runtime);

  [[nodiscard]] bool empty() const { return !plot && !hash; }
  /// The table must be in its place.
  void write(const Coverage& coverage, bool is_confirmed);

  std::optional<TablePlot> plot;
  std::optional<Sha256> hash;

 private:
  const api::Request& request_;
  const api::TableFile& file_;
  const Job& job_;
  std::optional<Output> plot_file_;
  std::optional<Output> claim_file_;
};

}  // namespace census::detail
