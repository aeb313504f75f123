#include "targets.hpp"

#include <cstdint>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  census::fuzz::accepts(CENSUS_FUZZ_TARGET, {bytes, bytes + size});
  return 0;
}
