// Include this before any Highway header, so that every kernel is built for the same instruction sets: those whose
// results have been compared with the scalar ones. Kernels use no fused or estimated operation.
#pragma once

#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
