#include <throng/render/detail/stamping.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/render/detail/stamping.cpp"
#include <hwy/foreach_target.h>

#include <throng/render/detail/pixel_lanes-inl.hpp>
#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using detail::Mark;
using detail::Marks;
using detail::SpriteSheet;
using detail::Stamp;

/// Whole rows of a stamp, and where they go.
struct Block {
    const Pixel* from;
    Pixel* onto;
    int width;
    int rows;
    std::ptrdiff_t stride;
    Pixel tint;
};

template <bool with_tint, class D>
HWY_INLINE void blend_lanes(D d, const Pixel* from, Pixel* onto, Pixel tint) {
    auto top = hn::LoadU(d, from);
    if constexpr (with_tint) {
        top = tinted(top, hn::Set(d, tint));
    }
    hn::StoreU(over(top, hn::LoadU(d, onto)), d, onto);
}

/// Four pixels in each of two rows, whose stamp is `width` wide.
template <bool with_tint>
HWY_INLINE void blend_narrow(const Pixel* from, std::ptrdiff_t width, Pixel* onto, std::ptrdiff_t stride, Pixel tint) {
    const hn::CappedTag<Pixel, 4> four;
#if HWY_MAX_BYTES >= 32
    const WordTag d;
    Words top = width == 4 ? hn::LoadU(d, from) : hn::Combine(d, hn::LoadU(four, from + width), hn::LoadU(four, from));
    if constexpr (with_tint) {
        top = tinted(top, words(tint));
    }
    const Words both = over(top, hn::Combine(d, hn::LoadU(four, onto + stride), hn::LoadU(four, onto)));
    hn::StoreU(hn::LowerHalf(four, both), four, onto);
    hn::StoreU(hn::UpperHalf(four, both), four, onto + stride);
#else
    blend_lanes<with_tint>(four, from, onto, tint);
    blend_lanes<with_tint>(four, from + width, onto + stride, tint);
#endif
}

/// Two rows at a time. A `fixed_width` above 0 is the block's.
template <bool with_tint, int fixed_width>
HWY_INLINE void blend_rows(Block block) {
    constexpr int wide = lanes;
    const std::ptrdiff_t width = fixed_width > 0 ? fixed_width : block.width;
    const std::ptrdiff_t whole = width / wide * wide;
    for (int pair = block.rows / 2; pair > 0; --pair, block.from += 2 * width, block.onto += 2 * block.stride) {
        for (std::ptrdiff_t x = 0; x < whole; x += wide) {
            blend_lanes<with_tint>(WordTag(), block.from + x, block.onto + x, block.tint);
            blend_lanes<with_tint>(WordTag(), block.from + width + x, block.onto + block.stride + x, block.tint);
        }
        if (wide > 4 && whole < width) {
            blend_narrow<with_tint>(block.from + whole, width, block.onto + whole, block.stride, block.tint);
        }
    }
    if (block.rows % 2 != 0) {
        const hn::CappedTag<Pixel, 4> four;
        for (std::ptrdiff_t x = 0; x < width; x += std::min(wide, 4)) {
            blend_lanes<with_tint>(four, block.from + x, block.onto + x, block.tint);
        }
    }
}

template <bool with_tint>
HWY_INLINE void blend_block(const Block& block) {
    if (block.width == 4) {
        blend_rows<with_tint, 4>(block);
    } else if (block.width == 8) {
        blend_rows<with_tint, 8>(block);
    } else if (block.width == 12) {
        blend_rows<with_tint, 12>(block);
    } else {
        blend_rows<with_tint, 0>(block);
    }
}

/// For a stamp that the canvas cuts at a side.
HWY_NOINLINE void blend_cut(const Canvas& band, const Mark& mark, const Stamp& stamp) {
    const int left = mark.x + stamp.left;
    const int top = mark.y + stamp.top;
    const PixelBox box = band.clip.within({left, top, left + stamp.width, top + stamp.height});
    const Pixel* pixels = stamp.pixels.load(std::memory_order_relaxed);
    for (int y = box.top; y < box.bottom && !box.empty(); ++y) {
        detail::blend_row(band.row(y) + box.left, pixels + (y - top) * stamp.width + (box.left - left), box.width(),
                          mark.colour);
    }
}

/// Returns false, and does nothing, if the canvas cuts it at a side.
HWY_INLINE bool blend_stamp(const Canvas& band, const Mark& mark, const Stamp& stamp) {
    const int left = mark.x + stamp.left;
    const int top = mark.y + stamp.top;
    if (left < band.clip.left || left + stamp.width > band.clip.right) {
        return false;
    }
    const int first = std::max(top, band.clip.top);
    const int rows = std::min(top + stamp.height, band.clip.bottom) - first;
    if (rows > 0) {
        const Block block{stamp.pixels.load(std::memory_order_relaxed) + (first - top) * stamp.width,
                          band.row(first) + left,
                          stamp.width,
                          rows,
                          band.stride,
                          mark.colour};
        block.tint == detail::untinted ? blend_block<false>(block) : blend_block<true>(block);
    }
    return true;
}

HWY_INLINE void blend_dot(const Canvas& band, const Mark& mark) {
    blend_lanes<false>(hn::CappedTag<Pixel, 1>(), &mark.colour, band.row(mark.y) + mark.x, 0);
}

HWY_NOINLINE void draw_oversized(const Canvas& band, const Mark& mark, const SpriteSheet& sheet) {
    sheet.draw(band,
               {.at = Vec2(mark.x, mark.y) + 0.5F,
                .size = mark.size(),
                .degrees = static_cast<float>(mark.angle()) * (360.F / Mark::angles),
                .frame = mark.frame,
                .bleached = (mark.flags & Mark::bleached) != 0},
               mark.colour);
}

/// Adds the numbers of a group's marks that touch the band, with no branch to mispredict. Returns the list's new end.
HWY_INLINE std::uint32_t* list_members(const Marks& marks, std::size_t group, std::uint32_t band, std::uint32_t* end) {
    const WordTag d;
    const std::uint32_t* bands = marks.bands.data();
    for (std::size_t first = group * Marks::group; first < (group + 1) * Marks::group; first += lanes) {
        end = list_bits(bits_of(d, hn::TestBit(hn::LoadU(d, bands + first), words(band))),
                        words(static_cast<std::uint32_t>(first)), end);
    }
    return end;
}

void stamp_band(const Canvas& canvas, std::uint32_t bit, const Marks& marks,
                std::span<const std::unique_ptr<SpriteSheet>> sheets) {
    constexpr std::size_t listed_at_once = 256;
    const Canvas band = canvas; // a copy, which stays in registers as long as no call is given it
    const Mark* all = marks.marks.data();
    std::array<std::uint32_t, listed_at_once + 2 * Marks::group> members;
    std::array<const Stamp*, listed_at_once + Marks::group> stamps;
    for (std::size_t group = 0; group < marks.group_bands.size();) {
        std::uint32_t* end = members.data();
        for (; group < marks.group_bands.size() && end < &members[listed_at_once]; ++group) {
            if ((marks.group_bands[group] & bit) != 0) {
                end = list_members(marks, group, bit, end);
            }
        }
        const auto count = static_cast<std::size_t>(end - members.data());
        if (marks.only_dots) {
            for (std::size_t i = 0; i < count; ++i) {
                blend_dot(band, all[members[i]]);
            }
            continue;
        }
        // Apart from the blending, so that many marks and stamps are on their way from memory at once.
        for (std::size_t i = 0; i < count; ++i) {
            const Mark& mark = all[members[i]];
            stamps[i] = (mark.flags & Mark::stamped) != 0 ? &sheets[mark.sprite]->stamp(mark) : nullptr;
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Mark& mark = all[members[i]];
            if (stamps[i] != nullptr) {
                if (!blend_stamp(band, mark, *stamps[i])) {
                    blend_cut(canvas, mark, *stamps[i]);
                }
            } else if ((mark.flags & Mark::dot) != 0) {
                blend_dot(band, mark);
            } else {
                draw_oversized(canvas, mark, *sheets[mark.sprite]);
            }
        }
    }
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(stamp_band);

void detail::stamp_marks(const Canvas& band, std::size_t index, const Marks& marks,
                         std::span<const std::unique_ptr<SpriteSheet>> sheets) {
    if (marks.count > 0) {
        HWY_DYNAMIC_DISPATCH(stamp_band)(band, 1U << index, marks, sheets);
    }
}

} // namespace throng
#endif
