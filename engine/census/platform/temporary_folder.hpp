#pragma once

#include <census/platform/guardian.hpp>

#include <filesystem>
#include <string>

namespace census::detail {

/// A new folder for files that must have names, removed with all that it holds, even if the
/// process is killed. Throws ResourceError.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] std::string path_of(std::string_view name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;  // NOLINT(*-nodiscard)
  /// For a folder that another program has written to, which may not have said that it failed.
  void require_room() const;

 private:
  std::filesystem::path path_;
  std::optional<Guardian> sweeper_;
};

}  // namespace census::detail
