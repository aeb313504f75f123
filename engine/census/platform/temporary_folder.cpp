#include <census/platform/temporary_folder.hpp>

#include <census/base/error.hpp>

#include <cstdlib>
#include <cstring>
#include <fstream>

namespace census::detail {

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::string name =
      std::filesystem::absolute(std::filesystem::temp_directory_path(error) / "census-XXXXXX");
  if (error || mkdtemp(name.data()) == nullptr)
    throw ResourceError("cannot make a temporary folder (see TMPDIR): {}",
                        std::strerror(error ? error.value() : errno));
  path_ = name;
  try {
    sweeper_.emplace(R"(read -r _; test ! -e "$1" || command -p rm -rf -- "$1")",
                     std::vector{name});
  } catch (const ResourceError&) {
    std::filesystem::remove(path_, error);
    throw;
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view content) const {
  if (!(std::ofstream(path_ / name) << content << std::flush))
    throw ResourceError("cannot write {} (see TMPDIR): {}", path_of(name), std::strerror(errno));
  return path_of(name);
}

void TemporaryFolder::require_room() const {
  std::filesystem::remove(write("room", std::string(1 << 16, ' ')));
}

}  // namespace census::detail
