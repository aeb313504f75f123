#include <census/io/sha256.hpp>

#include <census/base/error.hpp>
#include <census/io/text_reader.hpp>

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>

namespace census::detail {

Sha256::Sha256() : state_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  if (!state_ || EVP_DigestInit_ex(state_.get(), EVP_sha256(), nullptr) != 1)
    throw ResourceError("OpenSSL cannot compute a SHA-256");
}

void Sha256::add(std::string_view bytes) {
  EVP_DigestUpdate(state_.get(), bytes.data(), bytes.size());
}

std::string Sha256::finish() {
  std::array<unsigned char, 32> bytes{};
  EVP_DigestFinal_ex(state_.get(), bytes.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string sha256_of_file(const std::string& path, const CancellationToken& cancellation) {
  TextReader file(path, cancellation);
  Sha256 hash;
  for (std::string piece; file.read(piece); piece.clear()) hash.add(piece);
  return hash.finish();
}

}  // namespace census::detail
