// The arithmetic of blend.hpp in SIMD lanes, with equal results. Highway includes this once for each instruction set.
#if defined(THRONG_PIXEL_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_PIXEL_LANES_INL
#undef THRONG_PIXEL_LANES_INL
#else
#define THRONG_PIXEL_LANES_INL
#endif

#include <throng/render/detail/blend.hpp>

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 8>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Ints = hn::Vec<IntTag>;
inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats floats(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Words words(std::uint32_t value) {
    return hn::Set(WordTag(), value);
}
HWY_INLINE Ints ints(int value) {
    return hn::Set(IntTag(), value);
}
template <class V>
HWY_INLINE Words bits_of(V value) {
    return hn::BitCast(WordTag(), value);
}
/// Rounds towards zero.
HWY_INLINE Ints whole(Floats value) {
    return hn::ConvertTo(IntTag(), value);
}
/// IfThenElse for a mask of any type of lane.
template <class M, class V>
HWY_INLINE V choose(M mask, V yes, V no) {
    return hn::IfThenElse(hn::RebindMask(hn::DFromV<V>(), mask), yes, no);
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Words multiplied(Words pixels, Words even, Words odd) {
    using detail::FourPixels;
    return words(detail::multiplied(FourPixels{pixels.raw}, FourPixels{even.raw}, FourPixels{odd.raw})[0]);
}

HWY_INLINE Words over(Words top, Words under) {
    return words(detail::over(top.raw, under.raw));
}

#else

template <class V>
HWY_INLINE V multiplied(V pixels, V even, V odd) {
    const hn::DFromV<V> d;
    const hn::Repartition<std::uint16_t, decltype(d)> halves;
    const auto channels = hn::BitCast(halves, pixels);
    const auto low = hn::Set(halves, 0xff);
    return hn::BitCast(d, hn::ShiftRight<8>((channels & low) * hn::BitCast(halves, even)) |
                              hn::AndNot(low, hn::ShiftRight<8>(channels) * hn::BitCast(halves, odd)));
}

template <class V>
HWY_INLINE V over(V top, V under) {
    const hn::DFromV<V> d;
    const hn::Repartition<std::uint8_t, decltype(d)> bytes;
    const hn::Repartition<std::uint16_t, decltype(d)> halves;
    // Puts each pixel's alpha in both of its halves.
    alignas(16) static constexpr std::array<std::uint8_t, 16> alphas{3,  128, 3,  128, 7,  128, 7,  128,
                                                                     11, 128, 11, 128, 15, 128, 15, 128};
    const auto alpha = hn::TableLookupBytesOr0(hn::BitCast(bytes, top), hn::LoadDup128(bytes, alphas.data()));
    const V twice = hn::BitCast(d, hn::Set(halves, 256) - hn::BitCast(halves, alpha));
    return hn::BitCast(d,
                       hn::SaturatedAdd(hn::BitCast(bytes, multiplied(under, twice, twice)), hn::BitCast(bytes, top)));
}

#endif

template <class V>
HWY_INLINE V tinted(V pixels, V tint) {
    const hn::DFromV<V> d;
    const V pair = hn::Set(d, detail::red_and_blue);
    const V ones = hn::Set(d, 0x00010001);
    return multiplied(pixels, (tint & pair) + ones, (hn::ShiftRight<8>(tint) & pair) + ones);
}

HWY_INLINE Words scaled(Words pixels, Words share) {
    const Words twice = share | hn::ShiftLeft<16>(share);
    return multiplied(pixels, twice, twice);
}

HWY_INLINE Words between(Words from, Words to, Words share) {
    const Words pair = words(detail::red_and_blue);
    const Words rest = words(256) - share;
    const Words even = (from & pair) * rest + (to & pair) * share;
    const Words odd = (hn::ShiftRight<8>(from) & pair) * rest + (hn::ShiftRight<8>(to) & pair) * share;
    return (hn::ShiftRight<8>(even) & pair) | hn::AndNot(pair, odd);
}

} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
