#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace census {

/// Vector widths, narrowest first.
enum class Simd { scalar, avx2, avx512 };

std::string_view name_of(Simd simd);

namespace detail {

/// The widest vectors of this processor that the kernels can use.
Simd widest_simd();

/// What affinity, cgroups (v1 and v2), resource limits and Slurm grant this process.
/// `root` is put before /proc and /sys.
unsigned granted_threads(const std::string& root = "");
std::uint64_t granted_memory(const std::string& root = "");

/// `granted_threads`, as it was when first asked.
unsigned usable_cores();

}  // namespace detail
}  // namespace census
