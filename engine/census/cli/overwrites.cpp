#include <census/cli/overwrites.hpp>

#include <filesystem>

namespace census::detail {
namespace {

constexpr std::string_view kWrittenFiles[] = {"report", "plot", "claim", "output"};

/// Whether writing to `output` would replace `path`.
bool overwrites(const std::string& output, const std::string& path) {
  const auto resolved = [](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored)
        .string();
  };
  if (output.empty() || path.empty() || path == "-" || path == "/dev/null") return false;
  return resolved(path) == resolved(output) || resolved(path) == resolved(output) + ".partial";
}

void refuse_to_overwrite(const Invocation& call, std::string_view option, const std::string& path) {
  if (overwrites(call.text(std::string(option)), path))
    throw UsageError("<<{}>> would overwrite {}, which this command needs", option, path);
}

}  // namespace

void protect(const Invocation& call, const std::string& path) {
  for (const std::string_view option : kWrittenFiles) refuse_to_overwrite(call, option, path);
}

void protect_named_files(const Invocation& call) {
  for (const std::string& path : call.paths) protect(call, path);
  protect(call, call.text("into"));
  protect(call, call.checkpoint_path());
  for (const std::string_view option : kWrittenFiles) {
    for (const std::string_view other : kWrittenFiles) {
      if (other != option) refuse_to_overwrite(call, option, call.text(std::string(other)));
    }
  }
}

}  // namespace census::detail
