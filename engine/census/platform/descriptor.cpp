#include <census/platform/descriptor.hpp>

#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace census::detail {

bool read_at(int descriptor, char* bytes, std::size_t size, std::uint64_t offset) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count =
        pread(descriptor, bytes + done, size - done, static_cast<off_t>(offset + done));
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    done += std::max<ssize_t>(count, 0);
  }
  return true;
}

bool write_at(int descriptor, std::string_view bytes, std::uint64_t offset) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) return false;
    done += std::max<ssize_t>(count, 0);
  }
  return true;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

}  // namespace census::detail
