#pragma once

#include <census/cli/session.hpp>

namespace census::detail {

/// How much of a table is out. A b-file of lists has more lines than rows.
struct Written {
  std::uint64_t rows = 0;
  std::uint64_t lines = 0;
};

/// What a checkpoint keeps of a table whose rows cost less to compute than to store: how many are
/// safely in the partial output file. With no checkpoint it does nothing.
class OutputPosition {
 public:
  /// `table` tells this table from any other that starts with the same job.
  OutputPosition(const Session& session, const Job& first, std::string table);

  /// Its name among the jobs of a checkpoint.
  static std::string name_for(const Job& first);

  [[nodiscard]] const Output::Mark& mark() const { return mark_; }
  [[nodiscard]] Written written() const { return written_; }
  /// The table's first row, which a checkpoint holds whole.
  [[nodiscard]] const Answer& first_answer() const { return first_answer_; }

  /// Saves if it is time to.
  void pass(Written written, Output& output);
  void save(Written written, Output& output);
  void finish();

 private:
  const Runner& runner_;
  std::string table_;
  JobRecord record_;
  Output::Mark mark_{};
  Written written_;
  Answer first_answer_;
  Clock::time_point saved_ = Clock::now();
};

}  // namespace census::detail
