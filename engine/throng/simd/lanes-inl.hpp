// Vec2 in SIMD lanes, and the loop that kernels share. Highway includes this once for each instruction set.
#if defined(THRONG_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LANES_INL
#undef THRONG_LANES_INL
#else
#define THRONG_LANES_INL
#endif

#include <throng/core/math.hpp>
#include <throng/simd/detail/set_bits.hpp>
#include <throng/simd/targets.hpp>

#include <hwy/highway.h>

#include <array>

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
    // Not a Vectors yet: g++ makes its default constructor without NEON's attributes, and then cannot inline it.
    hn::Vec<D> x;
    hn::Vec<D> y;
    hn::LoadInterleaved2(d, reinterpret_cast<const float*>(from), x, y);
    return {x, y};
}

template <class D, class T>
HWY_INLINE void store_vectors(D d, hn::Vec<D> x, hn::Vec<D> y, T* to) {
    static_assert(sizeof(T) == sizeof(Vec2));
    hn::StoreInterleaved2(x, y, d, reinterpret_cast<float*>(to));
}

/// A struct of two Vec2.
template <class D>
struct VectorPairs {
    Vectors<D> first;
    Vectors<D> second;
};

#if HWY_TARGET != HWY_SCALAR
/// The vectors that `quad(first)` to `quad(first + 4 * n)` make together, n being as many as fit.
template <class D, class F>
HWY_INLINE hn::Vec<D> join_quads(D d, const F& quad, std::size_t first) {
    if constexpr (hn::MaxLanes(D()) == 4) {
        return quad(first);
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, join_quads(half, quad, first + hn::MaxLanes(half)), join_quads(half, quad, first));
    }
}

/// Lane i gets the four floats of `quad(i)`.
template <class D, class F>
HWY_INLINE VectorPairs<D> transpose_quads(D d, const F& quad) {
    const hn::Repartition<std::uint64_t, D> wide;
    const std::array<hn::Vec<D>, 4> rows{join_quads(d, quad, 0), join_quads(d, quad, 1), join_quads(d, quad, 2),
                                         join_quads(d, quad, 3)};
    const auto weave = [&](hn::Vec<D> low, hn::Vec<D> high) -> Vectors<D> {
        return {hn::BitCast(d, hn::InterleaveLower(wide, hn::BitCast(wide, low), hn::BitCast(wide, high))),
                hn::BitCast(d, hn::InterleaveUpper(wide, hn::BitCast(wide, low), hn::BitCast(wide, high)))};
    };
    return {weave(hn::InterleaveLower(d, rows[0], rows[1]), hn::InterleaveLower(d, rows[2], rows[3])),
            weave(hn::InterleaveUpper(d, rows[0], rows[1]), hn::InterleaveUpper(d, rows[2], rows[3]))};
}
#endif

/// Lane i gets the four floats at `address_of(i)`.
template <class D, class F>
HWY_INLINE VectorPairs<D> gather_vector_pairs(D d, const F& address_of) {
    const auto at = [&](std::size_t lane) { return reinterpret_cast<const float*>(address_of(lane)); };
#if HWY_TARGET != HWY_SCALAR
    if constexpr (hn::MaxLanes(D()) > 1) {
        return transpose_quads(d, [&](std::size_t lane) { return hn::LoadU(hn::FixedTag<float, 4>(), at(lane)); });
    }
#endif
    return {{hn::Set(d, at(0)[0]), hn::Set(d, at(0)[1])}, {hn::Set(d, at(0)[2]), hn::Set(d, at(0)[3])}};
}

/// Lane i gets `first[places[i]]` and `second[places[i]]`, each a struct of two floats.
template <class D, class First, class Second>
HWY_INLINE VectorPairs<D> gather_vectors(D d, const First& first, const Second& second, const std::uint32_t* places) {
    const auto at = [&](const auto& column, std::size_t lane) {
        static_assert(sizeof(column[0]) == sizeof(Vec2));
        return reinterpret_cast<const float*>(&column[places[lane]]);
    };
#if HWY_TARGET != HWY_SCALAR
    if constexpr (hn::MaxLanes(D()) > 1) {
        return transpose_quads(d, [&](std::size_t lane) {
            const hn::FixedTag<float, 2> two;
            return hn::Combine(hn::FixedTag<float, 4>(), hn::LoadU(two, at(second, lane)),
                               hn::LoadU(two, at(first, lane)));
        });
    }
#endif
    return {{hn::Set(d, at(first, 0)[0]), hn::Set(d, at(first, 0)[1])},
            {hn::Set(d, at(second, 0)[0]), hn::Set(d, at(second, 0)[1])}};
}

/// `T` is a struct of four floats.
template <class D, class T>
HWY_INLINE VectorPairs<D> load_vector_pairs(D d, const T* from) {
    static_assert(sizeof(T) == 2 * sizeof(Vec2));
    return gather_vector_pairs(d, [from](std::size_t lane) { return from + lane; });
}

/// Bit i says whether lane i is true.
template <class D>
HWY_INLINE std::uint32_t bits_of(D d, hn::Mask<D> mask) {
    std::array<std::uint8_t, 8> bits;
    hn::StoreMaskBits(d, mask, bits.data());
    return hn::MaxLanes(D()) > 8 ? bits[0] | std::uint32_t{bits[1]} << 8U : bits[0];
}

/// For each of the 8 bits that is set, writes `first` plus its position times `Scale`, and returns the end of those. It
/// has no branch to mispredict, and overwrites 8 numbers however few they are.
template <std::uint32_t Scale = 1>
HWY_INLINE std::uint32_t* list_bits(std::uint32_t bits, hn::Vec<hn::CappedTag<std::uint32_t, 8>> first,
                                    std::uint32_t* to) {
    const hn::CappedTag<std::uint32_t, 8> d;
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
        hn::StoreU(hn::LoadU(d, &throng::detail::set_bits<Scale>[bits][lane]) + first, d, to + lane);
    }
    return to + hwy::PopCount(bits);
}

/// Rounds down. It is safe for any float, and the results can be subtracted.
template <class D>
HWY_INLINE hn::Vec<D> whole_lanes(D d, hn::Vec<D> numbers) {
    const auto most = hn::Set(d, float{1 << 29});
    return hn::Floor(hn::Max(hn::IfThenElse(numbers < most, numbers, most), hn::Neg(most)));
}

template <class D>
HWY_INLINE hn::Vec<D> dots(const Vectors<D>& a, const Vectors<D>& b) {
    return a.x * b.x + a.y * b.y;
}

template <class V>
HWY_INLINE V lengths(V x, V y) {
    return hn::Sqrt(x * x + y * y);
}

/// Calls `kernel(d, row)` for whole vectors of rows, and then for the rest one by one, with the same arithmetic.
/// Returns the kernel, for what it has gathered.
template <class Kernel>
HWY_INLINE Kernel for_lanes(std::size_t rows, Kernel kernel) {
    const hn::ScalableTag<float> wide;
    std::size_t row = 0;
    for (; row + hn::Lanes(wide) <= rows; row += hn::Lanes(wide)) {
        kernel(wide, row);
    }
    if constexpr (hn::MaxLanes(wide) > 8) {
        if (row + 8 <= rows) {
            kernel(hn::CappedTag<float, 8>(), row);
            row += 8;
        }
    }
    for (; row < rows; ++row) {
        kernel(hn::CappedTag<float, 1>(), row);
    }
    return kernel;
}

/// degrees_of, in lanes.
template <class D>
HWY_INLINE hn::Vec<D> degrees_of_lanes(D d, const Vectors<D>& v) {
    const auto x = hn::Abs(v.x);
    const auto y = hn::Abs(v.y);
    const auto slope = hn::Min(x, y) / hn::Max(hn::Max(x, y), hn::Set(d, 1e-30F));
    auto series = hn::Zero(d);
    for (const float term : detail::atan_series) {
        series = series * (slope * slope) + hn::Set(d, term);
    }
    const auto low = series * slope;
    const auto quadrant = hn::IfThenElse(y > x, hn::Set(d, 90.F) - low, low);
    return hn::CopySign(hn::IfThenElse(v.x < hn::Zero(d), hn::Set(d, 180.F) - quadrant, quadrant), v.y);
}

/// wrapped_degrees, in lanes.
template <class D>
HWY_INLINE hn::Vec<D> wrapped_lanes(D d, hn::Vec<D> degrees) {
    const auto no_fraction = hn::Set(d, detail::no_fraction);
    return degrees - hn::Set(d, 360.F) * ((degrees * hn::Set(d, 1.F / 360) + no_fraction) - no_fraction);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
