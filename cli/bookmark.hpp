#pragma once

#include <census/cli/session.hpp>

namespace census::detail {

/// What a checkpoint keeps of a table whose rows cost less to compute than to store: how many are
/// safely in the partial output file. With no checkpoint it does nothing.
class Bookmark {
 public:
  /// `table` tells this table from any other that starts with the same job.
  Bookmark(const Session& session, const Job& first, std::string table);

  [[nodiscard]] const Output::Mark& mark() const { return mark_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }

  /// Saves if it is time to.
  void pass(std::uint64_t rows, Output& output);
  void save(std::uint64_t rows, Output& output);
  void finish();

 private:
  const Runner& runner_;
  std::string table_;
  JobRecord record_;
  Output::Mark mark_;
  std::uint64_t rows_ = 0;
  Clock::time_point saved_ = Clock::now();
};

}  // namespace census::detail
