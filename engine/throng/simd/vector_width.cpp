#include <throng/simd/vector_width.hpp>

#include <throng/simd/targets.hpp>

#include <hwy/targets.h>

namespace throng {

#ifdef HWY_COMPILE_ONLY_STATIC

// There is one instruction set, and Highway's library, which chooses among several, is not linked.
void limit_vector_width(VectorWidth /*width*/) {}

std::string_view instruction_set() {
    return hwy::TargetName(HWY_STATIC_TARGET);
}

#else

void limit_vector_width(VectorWidth width) {
    const auto narrow = HWY_SCALAR | HWY_EMU128;
    hwy::DisableTargets(width == VectorWidth::scalar     ? ~narrow
                        : width == VectorWidth::bits_128 ? HWY_AVX3 | HWY_AVX2
                        : width == VectorWidth::bits_256 ? HWY_AVX3
                                                         : 0);
}

std::string_view instruction_set() {
    return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

#endif

} // namespace throng
