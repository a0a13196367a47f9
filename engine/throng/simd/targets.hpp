// Include this before any Highway header, so that every kernel is built for the same instruction sets: those whose
// results have been compared with the scalar ones. Kernels use no fused or estimated operation.
#pragma once

// The bit above HWY_NEON is HWY_NEON_WITHOUT_AES: the baseline of ARM in later Highways, and nameless in 1.0.3.
#define HWY_DISABLED_TARGETS                                                                                           \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | (HWY_NEON << 1) | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
