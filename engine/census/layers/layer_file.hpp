#pragma once

#include <census/base/value.hpp>
#include <census/layers/store/block.hpp>
#include <census/layers/store/frame.hpp>

// A file of saved layers, in format 2 or 3: eight bytes that mark it, a frame that holds its
// header, frames that hold parcels of records, and an empty frame at the end.
namespace census::detail {

struct LayerFileHeader {
  /// What a LayoutProbe gave, and how deep it had gone.
  struct Layout {
    std::uint64_t depth;
    Word fingerprint;
  };

  std::string job;       ///< Its name in the checkpoint.
  Value identity;        ///< What the states mean. A file with another is of no use.
  std::uint64_t layer;   ///< The number of the layer reached.
  std::uint64_t states;  ///< In all the layers so far.
  std::string progress;  ///< For people.
  Value position;        ///< All else that the execution needs to go on.
  // Format 2 lacks these.
  std::optional<std::string> part;  ///< Which of the job's searches it is.
  std::optional<Layout> layout;
};

/// Replaces a file whole, or else leaves it as it was. It throws ResourceError.
class LayerFileWriter {
 public:
  LayerFileWriter(std::string path, const LayerFileHeader& header);
  LayerFileWriter(const LayerFileWriter&) = delete;
  LayerFileWriter& operator=(const LayerFileWriter&) = delete;
  ~LayerFileWriter();

  void add(std::string_view parcel);
  void commit();

 private:
  void add_frame(std::string_view bytes);
  [[noreturn]] void fail() const;

  std::string path_;
  std::string partial_;
  Descriptor file_;
  std::uint64_t size_ = 0;
};

/// It throws UsageError where the file is damaged.
class LayerFileReader {
 public:
  /// The format of a file: 0 if there is no such file, and 1 for that of layer_file_v1.hpp.
  static int format_of(const std::string& path);

  explicit LayerFileReader(std::string path);

  [[nodiscard]] const LayerFileHeader& header() const { return header_; }
  /// Empty at the end.
  std::string next_parcel();

 private:
  std::string path_;
  Descriptor file_;
  std::uint64_t offset_;
  LayerFileHeader header_;
};

[[noreturn]] void refuse_layer_file(const std::string& path);
/// For a file beside a checkpoint that is sound, but holds the work of `owner`.
[[noreturn]] void refuse_foreign_file(const std::string& path, const std::string& owner);

/// The headers of the layer files beside a checkpoint, the oldest first. It passes over those that
/// cannot be read.
std::vector<LayerFileHeader> layer_files_beside(const std::string& checkpoint);

}  // namespace census::detail
