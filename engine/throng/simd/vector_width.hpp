// For benchmarks: which instructions the kernels use. No result depends on it.
#pragma once

#include <string_view>

namespace throng {

enum class VectorWidth { scalar, bits_128, bits_256, widest };

/// Holds for the whole process. Call it while no simulation is stepping.
void limit_vector_width(VectorWidth width);
/// "AVX2", say.
std::string_view instruction_set();

} // namespace throng
