// Figures in SIMD lanes. Highway includes this once for each instruction set.
#if defined(THRONG_FIGURE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_FIGURE_LANES_INL
#undef THRONG_FIGURE_LANES_INL
#else
#define THRONG_FIGURE_LANES_INL
#endif

#include <throng/render/detail/pixel_lanes-inl.hpp>
#include <throng/render/figure.hpp>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// A Figure is eight words, in this order.
struct FigureLanes {
    Words sprite; ///< The upper half is padding.
    Floats x;
    Floats y;
    Floats size;
    Floats degrees;
    Words tint;
    Floats height;
    Words style; ///< The frame in its lowest byte, and the two flags below.
};

inline constexpr std::uint32_t additive_style = 1U << 8U;
inline constexpr std::uint32_t bleached_style = 1U << 16U;

static_assert(std::endian::native == std::endian::little && sizeof(Figure) == 32 && offsetof(Figure, at) == 4 &&
              offsetof(Figure, size) == 12 && offsetof(Figure, degrees) == 16 && offsetof(Figure, tint) == 20 &&
              offsetof(Figure, height) == 24 && offsetof(Figure, frame) == 28 && offsetof(Figure, additive) == 29 &&
              offsetof(Figure, bleached) == 30);

/// Highway interleaves at most four ways, so this takes two steps: by fours, and then by pairs.
HWY_INLINE FigureLanes load_figures(const Figure* from) {
    const FloatTag d;
    std::array<Floats, 4> first;
    std::array<Floats, 4> second;
    const auto* numbers = reinterpret_cast<const float*>(from);
    hn::LoadInterleaved4(d, numbers, first[0], first[1], first[2], first[3]);
    hn::LoadInterleaved4(d, numbers + 4 * lanes, second[0], second[1], second[2], second[3]);
#if HWY_TARGET != HWY_SCALAR
    for (std::size_t i = 0; i < 4; ++i) {
        const Floats even = hn::ConcatEven(d, second[i], first[i]);
        second[i] = hn::ConcatOdd(d, second[i], first[i]);
        first[i] = even;
    }
#endif
    return {bits_of(first[0]), first[1],           first[2],  first[3],
            second[0],         bits_of(second[1]), second[2], bits_of(second[3])};
}

HWY_INLINE void store_figures(const FigureLanes& figures, Figure* to) {
    const FloatTag d;
    constexpr std::size_t pair = 2 * lanes;
    std::array<float, 4 * pair> pairs;
    hn::StoreInterleaved2(hn::BitCast(d, figures.sprite), figures.degrees, d, &pairs[0]);
    hn::StoreInterleaved2(figures.x, hn::BitCast(d, figures.tint), d, &pairs[pair]);
    hn::StoreInterleaved2(figures.y, figures.height, d, &pairs[2 * pair]);
    hn::StoreInterleaved2(figures.size, hn::BitCast(d, figures.style), d, &pairs[3 * pair]);
    for (const std::size_t half : {std::size_t{0}, lanes}) {
        hn::StoreInterleaved4(hn::LoadU(d, &pairs[half]), hn::LoadU(d, &pairs[pair + half]),
                              hn::LoadU(d, &pairs[2 * pair + half]), hn::LoadU(d, &pairs[3 * pair + half]), d,
                              reinterpret_cast<float*>(to) + 4 * half);
    }
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
