#pragma once

#include <census/base/cancellation.hpp>

#include <memory>
#include <string>

struct evp_md_ctx_st;

namespace census::detail {

class Sha256 {
 public:
  Sha256();

  void add(std::string_view bytes);
  /// In hexadecimal, as `sha256sum` prints it. Nothing may be added afterwards.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> state_;
};

/// Of a text file, whatever its line ends have become. Throws UsageError if it cannot be read.
std::string sha256_of_file(const std::string& path, const CancellationToken& cancellation);

}  // namespace census::detail
