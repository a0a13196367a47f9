#include <throng/spatial/detail/strip_codes.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/spatial/detail/strip_codes.cpp"
#include <hwy/foreach_target.h>

#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using detail::code_lanes;

struct Coder {
    const Position* position;
    const Body* body;
    detail::StripScale scale;
    std::int32_t last_strip;
    std::uint32_t* own;
    std::uint32_t* haunted;
    std::uint32_t large = 0;

    template <class D>
    HWY_INLINE void operator()(D d, std::size_t row) {
        const hn::RebindToSigned<D> whole;
        const auto bands = load_vectors(d, position + row).y * hn::Set(d, scale.bands_per_unit);
        const auto band = whole_lanes(d, bands);
        const auto strip = hn::And(hn::ConvertTo(whole, band), hn::Set(whole, last_strip));
        const auto rows = hn::Iota(whole, 0) + hn::Set(whole, static_cast<std::int32_t>(row));
        static_assert(code_lanes == 1U << 2U);
        const auto code = hn::ShiftLeft<2>(strip) + hn::And(rows, hn::Set(whole, std::int32_t{code_lanes - 1}));
        hn::StoreU(code, whole, reinterpret_cast<std::int32_t*>(own + row));
        if (body != nullptr) {
            const auto radius = load_vectors(d, body + row).x;
            const auto near_the_top = hn::And(bands - band<hn::Set(d, scale.ghost_share), radius> hn::Zero(d));
            const std::uint32_t bits = bits_of(d, near_the_top);
            for (std::size_t lane = 0; lane < hn::Lanes(d); lane += 8) {
                const auto first = hn::Set(hn::CappedTag<std::uint32_t, 8>(), static_cast<std::uint32_t>(row + lane));
                haunted = list_bits(bits >> lane & 0xFFU, first, haunted);
            }
            large |= bits_of(d, radius > hn::Set(d, scale.ordinary_radius));
        }
    }
};

void code_rows(std::span<const Position> positions, const Body* bodies, const detail::StripScale& scale,
               std::size_t strips, detail::StripCodes& codes) {
    const Coder coder =
        for_lanes(positions.size(), Coder{positions.data(), bodies, scale, static_cast<std::int32_t>(strips - 1),
                                          codes.own.data(), codes.haunted.data()});
    codes.ghosts = static_cast<std::size_t>(coder.haunted - codes.haunted.data());
    codes.has_large = coder.large != 0;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(code_rows);

void detail::find_strip_codes(std::span<const Position> positions, const Body* bodies, const StripScale& scale,
                              std::size_t strips, StripCodes& codes) {
    HWY_DYNAMIC_DISPATCH(code_rows)(positions, bodies, scale, strips, codes);
}

} // namespace throng
#endif
