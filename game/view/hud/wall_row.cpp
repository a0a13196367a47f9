#include <game/view/hud/wall_row.hpp>

namespace throng::view {
namespace {

/// Places are whole multiples of this, which keeps a record of orders short.
constexpr float row_grain = 0.125F;
/// Between two walls, so that rounding never has them overlap.
constexpr float row_joint = 2 * row_grain;
/// Half the width of the narrowest creep of the campaign.
constexpr float harmless_gap = 1.5F;
/// A longer drag is cut short, as it is laid out again in every frame.
constexpr float most_in_row = 400;

Vec2 straightened(Vec2 span, float radius) {
    const Vec2 nearest = direction_of(45 * std::round(degrees_of(span) / 45));
    return std::abs(cross(nearest, span)) < radius ? nearest * dot(nearest, span) : span;
}

class Mason {
public:
    Mason(const game::Battle& battle, const game::TowerKind& kind, Vec2 from, Vec2 heading)
        : battle_(battle), kind_(kind), from_(from), heading_(heading), pitch_(2 * kind.radius + row_joint) {}

    std::vector<Vec2> lay(float span) {
        const float radius = kind_.radius;
        const auto on_line = [this](float along) { return from_ + heading_ * along; };
        const auto fits_at = [&](float along) { return fits(on_line(along)); };
        // In a cleft too narrow to fit, a wall lies partly in the rock.
        const auto stands_at = [&](float along) {
            return fits_at(along) ||
                   (is_clear_of_rocks(on_line(along), 0) && may_stand(on_line(along)) && !fits_at(along + radius));
        };
        float along = fits_at(0) && !fits_at(-radius) ? last_good(fits_at, 0, -radius) : 0;
        while (along <= span + radius) {
            if (!stands_at(along)) {
                const float farther = along + radius / 4;
                along = stands_at(farther) ? last_good(stands_at, farther, along) : farther;
                continue;
            }
            const float reach = along + pitch_ > span + radius ? radius : pitch_;
            const bool gapes = is_clear_of_rocks(on_line(along + radius + harmless_gap), 0) &&
                               may_stand(on_line(along + harmless_gap)) && !fits_at(along + reach);
            row_.push_back(rounded(on_line(along)));
            if (gapes) {
                plug(on_line(along));
            }
            along += pitch_;
        }
        return std::move(row_);
    }

private:
    static Vec2 rounded(Vec2 at) {
        return Vec2{std::round(at.x / row_grain), std::round(at.y / row_grain)} * row_grain;
    }

    bool is_clear_of_rocks(Vec2 at, float by) const {
        const auto is_near = [&](const Zone& rock) { return rock.edge(rounded(at)).distance < by; };
        return std::ranges::none_of(battle_.level().obstacles, is_near);
    }

    bool fits(Vec2 at) const { return is_clear_of_rocks(at, kind_.radius) && may_stand(at); }

    bool may_stand(Vec2 at) const {
        const auto overlaps = [&](Vec2 other) { return length(other - rounded(at)) < 2 * kind_.radius; };
        return std::ranges::none_of(row_, overlaps) && battle_.has_room(kind_, rounded(at));
    }

    /// Of the numbers from a good one to a bad one.
    static float last_good(const auto& is_good, float good, float bad) {
        constexpr int halvings = 7;
        for (int i = 0; i < halvings; ++i) {
            const float middle = (good + bad) / 2;
            (is_good(middle) ? good : bad) = middle;
        }
        return good;
    }

    /// One more wall goes on into a rock, or else rolls round the last until it lies against what is ahead.
    void plug(Vec2 last) {
        constexpr int stride = 10; // degrees
        constexpr int widest_turn = 120;
        const auto turned = [&](float degrees) { return last + rotated(heading_, direction_of(degrees)) * pitch_; };
        const auto fits_turned = [&](float degrees) { return fits(turned(degrees)); };
        if (may_stand(turned(0))) {
            row_.push_back(rounded(turned(0)));
            return;
        }
        for (int turn = stride; turn <= widest_turn; turn += stride) {
            for (const int side : {1, -1}) {
                if (const auto degrees = static_cast<float>(side * turn); fits_turned(degrees)) {
                    row_.push_back(
                        rounded(turned(last_good(fits_turned, degrees, degrees - static_cast<float>(side * stride)))));
                    return;
                }
            }
        }
    }

    const game::Battle& battle_;
    const game::TowerKind& kind_;
    Vec2 from_;
    Vec2 heading_;
    float pitch_;
    std::vector<Vec2> row_;
};

} // namespace

std::optional<Vec2> place_near(Vec2 at, int rings, float ring_width, const std::function<bool(Vec2)>& fits) {
    constexpr int stride = 30; // degrees
    for (int ring = 1; ring <= rings; ++ring) {
        for (int degrees = 0; degrees < 360; degrees += stride) {
            const Vec2 place = at + direction_of(static_cast<float>(degrees)) * (ring_width * static_cast<float>(ring));
            if (fits(place)) {
                return place;
            }
        }
    }
    return std::nullopt;
}

std::vector<Vec2> wall_row(const game::Battle& battle, const game::TowerKind& kind, Vec2 from, Vec2 to) {
    const Entity joined = battle.tower_at(from);
    from = joined ? battle.tower(joined).at : Vec2{std::round(from.x), std::round(from.y)};
    const Vec2 span = straightened(to - from, kind.radius);
    return Mason(battle, kind, from, unit(span, {1, 0})).lay(std::min(length(span), 2 * kind.radius * most_in_row));
}

} // namespace throng::view
