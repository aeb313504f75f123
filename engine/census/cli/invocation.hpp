#pragma once

#include <census/api/solutions.hpp>
#include <census/api/verify.hpp>

#include <map>

namespace census::detail {

struct Verb;

/// A command line, sorted but not yet interpreted.
struct Invocation {
  const Registry* families = nullptr;
  const Verb* verb = nullptr;
  const Family* family = nullptr;
  std::vector<Setting> settings;  ///< In the order written.
  std::map<std::string, std::string> options;
  std::vector<std::string> paths;
  Cluster* cluster = nullptr;
  Sharing sharing;   ///< With other MPI ranks.
  std::string help;  ///< If not empty, print this and do nothing else.

  [[nodiscard]] bool has(const std::string& option) const { return options.contains(option); }
  /// Empty if the option was not given.
  [[nodiscard]] std::string text(const std::string& option) const;

  [[nodiscard]] Resources resources() const;
  /// With `{shard}` filled in. It is empty if there is no checkpoint.
  [[nodiscard]] std::string checkpoint_path() const;
  [[nodiscard]] Shard shard() const;
  [[nodiscard]] api::RunOptions run_options() const;
  [[nodiscard]] Question question() const;
  [[nodiscard]] api::Request request(const api::RunOptions& run) const;
  [[nodiscard]] api::Confirmation confirmation() const;
  [[nodiscard]] std::optional<std::uint64_t> seed() const;
  [[nodiscard]] TableLayout layout() const;
  [[nodiscard]] api::TableFile table_file() const;
  [[nodiscard]] api::Draws draws() const;
  [[nodiscard]] std::uint64_t limit() const;
  /// Without its claimed and corrected values.
  [[nodiscard]] api::Claim claim() const;
  /// The position of `--format` among `formats`, the first by default; `--json` means jsonl.
  [[nodiscard]] std::size_t format(const std::vector<std::string>& formats) const;
};

}  // namespace census::detail
