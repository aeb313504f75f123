#include <census/claims/printed_check.hpp>

#include <census/problem/driver.hpp>
#include <census/tables/table_execution.hpp>

#include <filesystem>

namespace census::detail {
namespace {

class TableHash final : public TableExecution {
 public:
  TableHash(const TableRequest& request, const Job& job, const TableStyle& style,
            const Runtime& runtime)
      : TableExecution(request, true, runtime),
        printer_(style, request.grid, job, runtime,
                 [this](const Text& text) { hash_.add(text.view()); }) {}

  std::string finish() {
    printer_.finish();
    return hash_.finish();
  }

 private:
  Renderer renderer_for(const RowBlock& block) override { return printer_.renderer_for(block); }
  void receive(const RowBatch& batch) override { printer_.print(batch); }

  Sha256 hash_;
  TablePrinter printer_;
};

}  // namespace

void check_printed(const TableRequest& request, Finding& finding, const Runtime& runtime) {
  const PrintedTable& printed = finding.subject->claim.printed.value();
  const auto has_hash = [&](const std::string& found, const std::string& otherwise) {
    if (found == printed.sha256) return true;
    finding.verdict = Verdict::refuted;
    finding.reason = otherwise;
    finding.counterexample = {.claimed = printed.sha256, .found = found};
    finding.counterexamples = {*finding.counterexample};
    finding.counterexample_count = 1;
    return false;
  };
  if (std::error_code ignored; std::filesystem::is_regular_file(printed.file, ignored)) {
    runtime.note_input(printed.file);
    if (!has_hash(sha256_of_file(printed.file, runtime.cancellation()),
                  printed.file + " is not the table that the claim records: its SHA-256 differs"))
      return;
  } else if (!printed.file.empty()) {
    finding.note =
        printed.file + " is not there, so only the table that was computed again has been compared";
  }
  const Job job(*request.grid.family, finding.subject->first_params(), request.question);
  TableHash table(request, job, printed.style, runtime);
  drive(table, runtime);
  finding.coverage = table.coverage();
  has_hash(table.finish(), message("computed again, the table has another SHA-256; verify "
                                   "<<table>> <<all>> shows which cells of a CSV file differ"));
}

}  // namespace census::detail
