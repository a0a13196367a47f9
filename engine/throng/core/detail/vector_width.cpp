#include <throng/core/detail/vector_width.hpp>

#include <throng/core/detail/simd.hpp>

#include <hwy/targets.h>

namespace throng::detail {

void limit_vector_width(VectorWidth width) {
    const auto narrow = HWY_SCALAR | HWY_EMU128;
    hwy::DisableTargets(width == VectorWidth::scalar ? ~narrow : width == VectorWidth::bits_128 ? HWY_AVX2 : 0);
}

std::string_view instruction_set() {
    return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

} // namespace throng::detail
