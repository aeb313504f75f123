#pragma once

// Included before Highway: a kernel is compiled once for each width that `Simd` names.
#define HWY_COMPILE_ALL_ATTAINABLE
#if defined(__x86_64__)
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#endif
