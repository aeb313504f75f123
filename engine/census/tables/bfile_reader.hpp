#pragma once

#include <census/io/bfile.hpp>
#include <census/io/text_reader.hpp>
#include <census/runtime/runtime.hpp>

#include <span>

namespace census::detail {

/// Streams an OEIS b-file: one term for each index from the first on. It holds a few megabytes at
/// a time, and parses them on all threads. A file whose indices fall is held whole, and reversed.
/// A term is known by its position, from 0. Whatever reads
/// further throws a UsageError that names the file and line of a fault.
class BfileReader {
 public:
  /// Reads the start of the file, which is all of a small one.
  BfileReader(std::string path, Runtime runtime);

  /// Adds this to every index, as if the file had been written so.
  void shift(int by) { shift_ = by; }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] Integer first_index() const { return first_index_ + shift_; }
  /// How many terms have been read, and whether those are all.
  [[nodiscard]] std::uint64_t terms_read() const { return start_ + terms_.size(); }
  [[nodiscard]] Integer last_index() const { return first_index() + terms_read() - 1; }
  [[nodiscard]] bool has_ended() const { return !text_; }

  /// Some terms from this position on, as in a piece, or none if the file ends before it.
  std::span<const std::int64_t> terms_from(std::uint64_t position);
  /// Nothing if the file ends before this position.
  std::optional<Integer> term(std::uint64_t position);
  void read_to_end();

 private:
  void open();
  void reverse();
  void read_batch();
  void append(BfilePiece piece);

  std::string path_;
  Runtime runtime_;
  std::unique_ptr<TextReader> text_;
  std::string unparsed_;
  std::uint64_t lines_ = 0;
  Integer first_index_;
  int step_ = 1;
  int shift_ = 0;
  Reservation held_;         // The terms of a file whose indices fall.
  std::uint64_t start_ = 0;  // The position of the first term that is held.
  std::vector<std::int64_t> terms_;
  std::map<std::uint64_t, Integer> large_terms_;  // By position.
};

}  // namespace census::detail
