#include <throng/render/detail/marks.hpp>

#include <throng/core/error.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/render/detail/marks.cpp"
#include <hwy/foreach_target.h>

#include <throng/render/detail/figure_lanes-inl.hpp>
#include <throng/simd/lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using detail::Mark;
using detail::Marks;
using detail::StampScale;
using Mask = hn::Mask<FloatTag>;

/// In pixels: anything smaller is one dot.
constexpr float smallest_stamp = 2;
/// A mark's place has 16 bits.
constexpr float farthest_centre = 32'000;
/// What flies is drawn twice as large at this height.
constexpr float doubling_height = 160;
constexpr unsigned shadow_darkness = 70; // of 256

static_assert(sizeof(Mark) == 16);

/// Figures in pixels, with their tints premultiplied.
struct Placed {
    Floats x;
    Floats y;
    Floats size;
    Words tint;
};

HWY_INLINE Words tints_of(const FigureLanes& figures) {
    const Words colour = figures.tint;
    const Words alpha = colour & words(detail::opaque);
    const Words swapped = (hn::ShiftLeft<16>(colour) | hn::ShiftRight<16>(colour)) & words(detail::red_and_blue);
    return scaled(swapped | (colour & words(0xff00)), hn::ShiftRight<24>(colour) + words(1)) |
           hn::IfThenZeroElse(hn::TestBit(figures.style, words(additive_style)), alpha);
}

/// The nearest size that has stamps, and its step.
struct StampSize {
    HWY_INLINE explicit StampSize(Floats exact) {
        const Mask small = exact < floats(16);
        const Floats halves = hn::Round(hn::IfThenElseZero(small, exact) * floats(2));
        const Words top =
            hn::ShiftRight<StampScale::step_bits>(bits_of(exact) + words(1U << (StampScale::step_bits - 1)));
        size = hn::IfThenElse(small, halves * floats(0.5F),
                              hn::BitCast(FloatTag(), hn::ShiftLeft<StampScale::step_bits>(top)));
        step = choose(small, bits_of(whole(halves)), top + words(32 - StampScale::sixteen));
    }

    Floats size;
    Words step;
};

/// As Mark::pose, and how many pixels that reaches from the mark's own.
struct Pose {
    Words bits;
    Floats reach;
};

HWY_INLINE Pose pose_of(const FigureLanes& figures, Floats size, Floats reach, Mask stamped) {
    const Floats turns = figures.degrees * floats(1.F / 360);
    const Floats turn = turns - hn::Round(turns);
    const auto steps = [&](Floats count) HWY_ATTR { return bits_of(hn::NearestInt(turn * count)); };
    const StampSize near(size);
    const auto speck = hn::BitCast(IntTag(), near.step) < ints(StampScale::speck);
    const Words angle =
        choose(speck, hn::ShiftLeft<2>(steps(floats(StampScale::angles / 4.F))), steps(floats(StampScale::angles)));
    const Words set = near.step + near.step + (hn::ShiftRight<16>(figures.style) & words(1));
    Pose pose{set * words(StampScale::angles) | (angle & words(StampScale::angles - 1)),
              hn::Floor(near.size * reach) + floats(1)};
    if (!hn::AllTrue(FloatTag(), stamped)) {
        const Words low = words(Mark::angles - 1);
        const Words exact =
            hn::AndNot(low, bits_of(size) + words(Mark::angles / 2)) | (steps(floats(Mark::angles)) & low);
        pose = {choose(stamped, pose.bits, exact), hn::IfThenElse(stamped, pose.reach, size * reach + floats(2))};
    }
    return pose;
}

/// What the table has for each lane's sprite. Neighbours mostly share theirs, and gathering is slow.
template <class T>
HWY_INLINE auto by_sprite(std::span<const T> table, Ints sprite) {
    const hn::Rebind<T, FloatTag> d;
    const int first = hn::GetLane(sprite);
    return hn::AllTrue(IntTag(), sprite == ints(first)) ? hn::Set(d, table[first])
                                                        : hn::GatherIndex(d, table.data(), sprite);
}

/// Fills one Marks.
class Writer {
public:
    Writer(const detail::Projection& projection, Marks& marks, std::size_t most)
        : projection_(projection), marks_(marks), room_(most + Marks::group) {}

    /// Adds those of the `wanted` lanes that can be seen.
    HWY_INLINE void add(Mask wanted, const FigureLanes& figures, const Placed& placed) {
        const FloatTag d;
        const Ints sprite = hn::BitCast(IntTag(), figures.sprite);
        const Mask dot = placed.size < floats(smallest_stamp);
        const Mask stamped = hn::AndNot(dot, placed.size <= floats(projection_.stamps ? StampScale::largest : 0));
        Pose pose{words(0), floats(0)};
        if (!hn::AllTrue(d, dot)) {
            const Floats reach_per_size = by_sprite(projection_.reaches, sprite);
            // Most of a crowd is far outside a close view. No pose reaches as far as this.
            const Floats most = (placed.size * floats(1.25F)) * reach_per_size + floats(3);
            if (hn::AllFalse(d, in_sight(placed, most))) {
                return;
            }
            only_dots_ = false;
            pose = pose_of(figures, placed.size, reach_per_size, stamped);
        }
        const Floats reach = hn::IfThenZeroElse(dot, pose.reach);
        const Mask seen =
            hn::And(hn::And(hn::And(wanted, placed.size > floats(0)), hn::IsFinite(reach + figures.degrees)),
                    in_sight(placed, reach));
        if (hn::AllFalse(d, seen)) {
            return;
        }
        const auto bleached = hn::TestBit(figures.style, words(bleached_style));
        Words colour = placed.tint;
        if (!hn::AllFalse(d, dot)) {
            const Words own = tinted(by_sprite(projection_.averages, sprite), colour);
            const Words cover = bits_of(whole(floats(96) + placed.size * floats(160 / smallest_stamp)));
            colour = choose(dot, scaled(choose(bleached, colour, own), cover), colour);
        }
        const Words flags =
            choose(dot, words(Mark::dot << 24U), choose(stamped, words(Mark::stamped << 24U), words(0))) |
            choose(bleached, words(Mark::bleached << 24U), words(0));
        const Words x = bits_of(whole(hn::Floor(placed.x)));
        const Words y = bits_of(whole(hn::Floor(placed.y)));
        store(hn::RebindMask(WordTag(), seen),
              {(x & words(0xffff)) | hn::ShiftLeft<16>(y), colour, pose.bits,
               figures.sprite | hn::ShiftLeft<16>(figures.style & words(0xff)) | flags,
               (words(2) << band_of(seen, placed.y + reach)) - (words(1) << band_of(seen, placed.y - reach))});
    }

    void finish() {
        marks_.count = count_;
        marks_.only_dots = only_dots_;
        marks_.group_bands.resize((count_ + Marks::group - 1) / Marks::group);
        std::fill_n(marks_.bands.data() + count_, marks_.group_bands.size() * Marks::group - count_, 0);
        for (std::size_t group = 0; group < marks_.group_bands.size(); ++group) {
            std::uint32_t any = 0;
            for (std::size_t i = 0; i < Marks::group; ++i) {
                any |= marks_.bands[group * Marks::group + i];
            }
            marks_.group_bands[group] = any;
        }
    }

private:
    static HWY_INLINE Mask near(Floats at, Floats reach, int low, int high) {
        return hn::And(
            hn::And(at + reach >= floats(static_cast<float>(low)), at - reach < floats(static_cast<float>(high))),
            hn::Abs(at) < floats(farthest_centre));
    }

    HWY_INLINE Mask in_sight(const Placed& placed, Floats reach) const {
        const PixelBox& clip = projection_.clip;
        return hn::And(near(placed.x, reach, clip.left, clip.right), near(placed.y, reach, clip.top, clip.bottom));
    }

    HWY_INLINE Words band_of(Mask seen, Floats y) const {
        const PixelBox& clip = projection_.clip;
        const Floats row = hn::Clamp(hn::IfThenElseZero(seen, y), floats(static_cast<float>(clip.top)),
                                     floats(static_cast<float>(clip.bottom - 1)));
        return hn::ShiftRightSame(bits_of(whole(row) - ints(clip.top)), projection_.band_bits);
    }

    /// The four words of each mark, and its bands.
    HWY_INLINE void store(hn::Mask<WordTag> seen, std::array<Words, 5> parts) {
        const WordTag d;
        if (count_ == 0 && marks_.marks.size() < room_) {
            marks_.marks.resize(room_);
            marks_.bands.resize(room_);
        }
        const std::size_t added = hn::CountTrue(d, seen);
        if (added < lanes) {
            // Not Compress, which in Highway 1.0 copies its table to the stack each time.
            std::array<std::uint32_t, 8> order;
            list_bits(bits_of(d, seen), words(0), order.data());
            for (Words& part : parts) {
                part = hn::TableLookupLanes(part, hn::SetTableIndices(d, order.data()));
            }
        }
        hn::StoreInterleaved4(parts[0], parts[1], parts[2], parts[3], d,
                              reinterpret_cast<std::uint32_t*>(&marks_.marks[count_]));
        hn::StoreU(parts[4], d, &marks_.bands[count_]);
        count_ += added;
    }

    detail::Projection projection_;
    Marks& marks_;
    std::size_t room_;
    std::size_t count_ = 0;
    bool only_dots_ = true;
};

/// False if a sprite is unknown.
bool mark_all(std::span<const Figure> all, const detail::Projection& projection, Marks& ground_marks,
              Marks& air_marks) {
    const FloatTag d;
    const Camera camera = projection.camera;
    const Ints last_sprite = ints(static_cast<int>(projection.reaches.size()) - 1);
    Writer ground(projection, ground_marks, all.size());
    Writer air(projection, air_marks, all.size());
    std::array<Figure, lanes> rest;
    for (std::size_t first = 0; first < all.size(); first += lanes) {
        const Figure* from = &all[first];
        if (all.size() - first < lanes) {
            rest.fill({.size = 0});
            std::copy_n(from, all.size() - first, rest.begin());
            from = rest.data();
        }
        FigureLanes figures = load_figures(from);
        figures.sprite = figures.sprite & words(0xffff);
        if (!hn::AllFalse(IntTag(), hn::BitCast(IntTag(), figures.sprite) > last_sprite)) {
            return false;
        }
        Placed placed{floats(camera.origin.x) + figures.x * floats(camera.scale),
                      floats(camera.origin.y) + figures.y * floats(camera.scale), figures.size * floats(camera.scale),
                      tints_of(figures)};
        Mask grounded = hn::FirstN(d, lanes);
        if (const Mask flying = figures.height > floats(0); !hn::AllFalse(d, flying)) {
            const Floats growth = floats(1) + hn::Min(figures.height * floats(1 / doubling_height), floats(1));
            air.add(
                flying, figures,
                {placed.x, placed.y - figures.height * floats(Figure::lift * camera.scale), placed.size * growth, placed.tint});
            placed.tint =
                choose(flying, scaled(placed.tint & words(detail::opaque), words(shadow_darkness)), placed.tint);
            grounded = hn::RebindMask(d, placed.tint != words(0));
        }
        ground.add(grounded, figures, placed);
    }
    ground.finish();
    air.finish();
    return true;
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(mark_all);

void detail::mark_figures(std::span<const Figure> figures, const Projection& projection, Marks& ground, Marks& air) {
    if (!HWY_DYNAMIC_DISPATCH(mark_all)(figures, projection, ground, air)) {
        throw Error("a figure has a sprite that the renderer's Sprites did not load");
    }
}

} // namespace throng
#endif
