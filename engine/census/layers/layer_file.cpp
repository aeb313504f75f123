#include <census/layers/layer_file.hpp>

#include <census/base/error.hpp>
#include <census/io/codec.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <map>

namespace census::detail {
namespace {

/// By format, from 1.
constexpr std::array<std::string_view, 3> kMarks{"clayers1", "clayers2", "clayers3"};
constexpr std::string_view kMark = kMarks.back();
constexpr std::string_view kUnfinished = ".partial";

}  // namespace

void refuse_layer_file(const std::string& path) {
  throw UsageError(
      "{} is damaged, or is in a format that this program does not know; delete it to start this "
      "job again",
      path);
}

void refuse_foreign_file(const std::string& path, const std::string& owner) {
  throw UsageError("{} belongs to {}; put the right file back, or delete it to start again", path,
                   owner);
}

LayerFileWriter::LayerFileWriter(std::string path, const LayerFileHeader& header)
    : path_(std::move(path)),
      partial_(path_ + std::string(kUnfinished)),
      file_(open(partial_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)),
      size_(kMark.size()) {
  if (file_ < 0 || !write_at(file_, kMark, 0)) fail();
  const LayerFileHeader::Layout& layout = header.layout.value();
  add_frame(
      encode(Value::List{header.job, header.identity, header.layer, header.states, header.progress,
                         header.position, header.part.value(), layout.depth, layout.fingerprint}));
}

LayerFileWriter::~LayerFileWriter() { std::remove(partial_.c_str()); }

void LayerFileWriter::add(std::string_view parcel) {
  if (!parcel.empty()) add_frame(parcel);
}

void LayerFileWriter::add_frame(std::string_view bytes) {
  Frame frame(bytes);
  if (!frame.write(file_, size_)) fail();
  size_ += frame.size();
}

void LayerFileWriter::commit() {
  add_frame("");
  if (fsync(file_) != 0 || std::rename(partial_.c_str(), path_.c_str()) != 0) fail();
}

void LayerFileWriter::fail() const {
  const char* const cause = std::strerror(errno);
  std::remove(partial_.c_str());
  throw ResourceError("cannot write {}: {}; the last saved layer is kept", path_, cause);
}

int LayerFileReader::format_of(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file < 0 && errno == ENOENT) return 0;
  if (file < 0) throw UsageError("cannot read {}: {}", path, std::strerror(errno));
  std::string mark(kMark.size(), '\0');
  if (read(file, mark.data(), mark.size()) < 0) refuse_layer_file(path);
  for (int format = 1; format <= std::ssize(kMarks); ++format) {
    if (mark == kMarks[format - 1]) return format;
  }
  refuse_layer_file(path);
}

LayerFileReader::LayerFileReader(std::string path)
    : path_(std::move(path)),
      file_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)),
      offset_(kMark.size()) {
  const Value header = decode(next_parcel());
  Items items(header);
  header_ = {items.text(), items.value(), items.word(), items.word(), items.text(), items.value()};
  if (items.empty()) return;
  header_.part = items.text();
  header_.layout = {items.word(), items.word()};
}

std::string LayerFileReader::next_parcel() {
  std::optional<std::string> bytes = Frame::read(file_, offset_);
  if (!bytes) refuse_layer_file(path_);
  return std::move(*bytes);
}

std::vector<LayerFileHeader> layer_files_beside(const std::string& checkpoint) {
  namespace fs = std::filesystem;
  const fs::path path = fs::absolute(checkpoint);
  std::multimap<fs::file_time_type, std::string> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), ignored)) {
    // A name goes on with a job's hash, of 16 digits. Another checkpoint's may start as this one's.
    const std::string name = entry.path().string();
    const std::string start = path.string() + '-';
    if (name.starts_with(start) && !name.ends_with(kUnfinished) && entry.is_regular_file(ignored) &&
        std::min(name.find_first_not_of("0123456789abcdef", start.size()), name.size()) ==
            start.size() + 16)
      files.emplace(entry.last_write_time(ignored), name);
  }
  std::vector<LayerFileHeader> headers;
  for (const auto& [time, name] : files) {
    try {
      if (LayerFileReader::format_of(name) > 1) headers.push_back(LayerFileReader(name).header());
    } catch (const UsageError&) {
    }
  }
  return headers;
}

}  // namespace census::detail
