#pragma once

// Included before Highway: a kernel is compiled once for each width that `Simd` names.
#define HWY_COMPILE_ALL_ATTAINABLE
// Its assertions would need its library, which is not linked.
#define HWY_IS_DEBUG_BUILD 0
#if defined(__x86_64__)
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#endif
