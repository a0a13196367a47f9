#include <throng/render/detail/dressing.hpp>

#include <throng/components/walker.hpp>

#include <throng/simd/targets.hpp>
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "throng/render/detail/dressing.cpp"
#include <hwy/foreach_target.h>

#include <throng/render/detail/figure_lanes-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using detail::Look;
using detail::Wardrobe;

/// A particle that goes further than this in one step was put there, and is not drawn on the way.
constexpr float longest_glide = 120;
/// In units/s: anything slower stands still.
constexpr float slowest_walk = 3;
/// Below this a float counts frames exactly.
constexpr float most_frames_played = 4e6F;

/// A component's values, which may be missing. It reads whole vectors, also at the end of the rows.
template <class T>
class Column {
public:
    explicit Column(const Rows& rows) : values_(rows.column<const T>().data()), whole_(rows.size() / lanes * lanes) {
        if (values_ != nullptr) {
            std::copy(values_ + whole_, values_ + rows.size(), rest_.begin());
        }
    }

    explicit operator bool() const { return values_ != nullptr; }
    template <class Lane>
    HWY_INLINE const Lane* at(std::size_t row) const {
        return reinterpret_cast<const Lane*>(row < whole_ ? values_ + row : rest_.data());
    }
    /// For a component of one word.
    HWY_INLINE Floats numbers(std::size_t row, Floats otherwise) const {
        return values_ != nullptr ? hn::LoadU(FloatTag(), at<float>(row)) : otherwise;
    }
    /// For one of two words.
    HWY_INLINE std::array<Floats, 2> pairs(std::size_t row) const {
        std::array<Floats, 2> pair;
        hn::LoadInterleaved2(FloatTag(), at<float>(row), pair[0], pair[1]);
        return pair;
    }

private:
    const T* values_;
    std::size_t whole_;
    std::array<T, lanes> rest_{};
};

/// The look of each lane.
struct Looks {
    const Look* first;
    Ints index;
    bool same; ///< All have `first`.

    template <class T>
    HWY_INLINE auto operator[](T Look::*member) const {
        const hn::Rebind<T, FloatTag> d;
        return same ? hn::Set(d, first->*member)
                    : hn::GatherIndex(d, &(first->*member), index * ints(sizeof(Look) / sizeof(T)));
    }
};

class Dresser {
public:
    Dresser(const Rows& rows, const Wardrobe& wardrobe)
        : wardrobe_(wardrobe), ids_(rows), positions_(rows), earlier_(rows), velocities_(rows), images_(rows),
          bodies_(rows), ages_(rows), scales_(rows), headings_(rows), tints_(rows), heights_(rows) {}

    HWY_INLINE FigureLanes figures(std::size_t row) const {
        const Looks looks = looks_of(row);
        const auto [x, y] = places(row);
        Floats size = looks[&Look::size];
        if (bodies_) {
            const Floats radius = bodies_.pairs(row)[0];
            size = hn::IfThenElse(radius > floats(0), radius * looks[&Look::size_per_radius], size);
        }
        const Words own_tint =
            choose(looks.index < ints(Wardrobe::plain_looks), words(std::bit_cast<std::uint32_t>(wardrobe_.plain_tint)),
                   words(detail::untinted));
        return {looks[&Look::sprite],
                x,
                y,
                size * scales_.numbers(row, floats(1)),
                headings_.numbers(row, floats(0)) * looks[&Look::turns],
                bits_of(tints_.numbers(row, hn::BitCast(FloatTag(), own_tint))),
                heights_.numbers(row, floats(0)),
                frames(row, looks) | choose(looks[&Look::additive] != words(0), words(additive_style), words(0))};
    }

private:
    HWY_INLINE Looks looks_of(std::size_t row) const {
        Ints index = ints(headings_ ? 1 : 0);
        if (images_) {
            const hn::Rebind<std::uint16_t, FloatTag> halves;
            const Ints own = hn::PromoteTo(IntTag(), hn::LoadU(halves, images_.at<std::uint16_t>(row))) +
                             ints(Wardrobe::plain_looks);
            index = hn::IfThenElse(own < ints(static_cast<int>(wardrobe_.looks.size())), own, index);
        }
        const int first = hn::GetLane(index);
        const bool same = hn::AllTrue(IntTag(), index == ints(first));
        return {&wardrobe_.looks[same ? first : 0], index, same};
    }

    HWY_INLINE std::array<Floats, 2> places(std::size_t row) const {
        const auto [x, y] = positions_.pairs(row);
        if (!earlier_ || wardrobe_.share == 1) {
            return {x, y};
        }
        const auto [from_x, from_y] = earlier_.pairs(row);
        const Floats dx = from_x - x;
        const Floats dy = from_y - y;
        const auto glides = dx * dx + dy * dy < floats(longest_glide * longest_glide);
        const Floats back = floats(1 - wardrobe_.share);
        return {x + hn::IfThenElseZero(glides, dx * back), y + hn::IfThenElseZero(glides, dy * back)};
    }

    HWY_INLINE Words frames(std::size_t row, const Looks& looks) const {
        if (looks.same && looks.first->frame_rate == 0) {
            return words(0);
        }
        const auto timed = hn::RebindMask(FloatTag(), looks[&Look::timed] != words(0));
        const auto [vx, vy] = velocities_.pairs(row);
        const Ints birth = hn::BitCast(IntTag(), ids_.pairs(row)[0]) & ints(0xff);
        const Floats clock = floats(wardrobe_.seconds) + hn::ConvertTo(FloatTag(), birth) * floats(0.618F);
        const Floats played = hn::IfThenElse(timed, ages_.numbers(row, clock), clock) * looks[&Look::frame_rate];
        const auto plays =
            hn::And(hn::Or(timed, vx * vx + vy * vy > floats(slowest_walk * slowest_walk)), played > floats(0));
        const Floats count = hn::Floor(hn::Min(hn::IfThenElseZero(plays, played), floats(most_frames_played)));
        const Floats frames = looks[&Look::frames];
        return bits_of(whole(count - hn::Floor((count + floats(0.5F)) / frames) * frames));
    }

    Wardrobe wardrobe_;
    Column<Id> ids_;
    Column<Position> positions_;
    Column<PreviousPosition> earlier_;
    Column<Velocity> velocities_;
    Column<Image> images_;
    Column<Body> bodies_;
    Column<Age> ages_;
    Column<Scale> scales_;
    Column<Heading> headings_;
    Column<Tint> tints_;
    Column<Height> heights_;
};

static_assert(sizeof(Id) == 8 && sizeof(Body) == 8 && offsetof(Body, radius) == 0 && sizeof(Image) == 2 &&
              sizeof(Age) == 4 && sizeof(Scale) == 4 && sizeof(Heading) == 4 && sizeof(Tint) == 4 &&
              sizeof(Height) == 4);

void dress_rows(const Rows& rows, const Wardrobe& wardrobe, std::span<Figure> figures) {
    const Dresser dresser(rows, wardrobe);
    std::array<Figure, lanes> rest;
    for (std::size_t row = 0; row < figures.size(); row += lanes) {
        store_figures(dresser.figures(row), row + lanes <= figures.size() ? &figures[row] : rest.data());
    }
    const std::size_t left = figures.size() % lanes;
    std::copy_n(rest.begin(), left, figures.last(left).begin());
}

} // namespace
} // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(dress_rows);

void detail::dress(const Rows& rows, const Wardrobe& wardrobe, std::span<Figure> figures) {
    HWY_DYNAMIC_DISPATCH(dress_rows)(rows, wardrobe, figures);
}

} // namespace throng
#endif
