// Vec2 in SIMD lanes, and the loop that kernels share. Highway includes this once for each instruction set.
#if defined(THRONG_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LANES_INL
#undef THRONG_LANES_INL
#else
#define THRONG_LANES_INL
#endif

#include <throng/core/math.hpp>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D>
struct Vectors {
    hn::Vec<D> x;
    hn::Vec<D> y;
};

/// `T` is a struct of one float.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_numbers(D d, const T* from) {
    static_assert(sizeof(T) == sizeof(float));
    return hn::LoadU(d, reinterpret_cast<const float*>(from));
}

/// The same for a column that may be missing, which gives zeros.
template <class D, class T>
HWY_INLINE hn::Vec<D> load_or_zero(D d, const T* column, std::size_t row) {
    return column != nullptr ? load_numbers(d, column + row) : hn::Zero(d);
}

template <class D, class T>
HWY_INLINE void store_numbers(D d, hn::Vec<D> numbers, T* to) {
    static_assert(sizeof(T) == sizeof(float));
    hn::StoreU(numbers, d, reinterpret_cast<float*>(to));
}

/// `T` is a struct of one Vec2.
template <class D, class T>
HWY_INLINE Vectors<D> load_vectors(D d, const T* from) {
    static_assert(sizeof(T) == sizeof(Vec2));
    Vectors<D> vectors;
    hn::LoadInterleaved2(d, reinterpret_cast<const float*>(from), vectors.x, vectors.y);
    return vectors;
}

template <class D, class T>
HWY_INLINE void store_vectors(D d, hn::Vec<D> x, hn::Vec<D> y, T* to) {
    static_assert(sizeof(T) == sizeof(Vec2));
    hn::StoreInterleaved2(x, y, d, reinterpret_cast<float*>(to));
}

template <class V>
HWY_INLINE V lengths(V x, V y) {
    return hn::Sqrt(x * x + y * y);
}

/// Calls `kernel(d, row)` for whole vectors of rows, and then for the rest one by one, with the same arithmetic.
template <class Kernel>
HWY_INLINE void for_lanes(std::size_t rows, const Kernel kernel) {
    const hn::ScalableTag<float> wide;
    std::size_t row = 0;
    for (; row + hn::Lanes(wide) <= rows; row += hn::Lanes(wide)) {
        kernel(wide, row);
    }
    for (; row < rows; ++row) {
        kernel(hn::CappedTag<float, 1>(), row);
    }
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
