#include <throng/crowd/way_map.hpp>

#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/fields/atlas.hpp>
#include <throng/particles/simulation.hpp>

namespace throng {

using crowd::Field, crowd::Reading, crowd::Tier;

std::vector<FieldView> fields_of(const Simulation& simulation) {
    std::vector<FieldView> views;
    if (!simulation.world().has_resource<crowd::Atlas>()) {
        return views;
    }
    for (const crowd::Chart& chart : simulation.world().resource<crowd::Atlas>().charts()) {
        const auto at = [&field = chart.field](Vec2 point) -> std::optional<Lead> {
            const Reading reading = field.read(point, field.gauge().radius, {}, false);
            return reading.status == Reading::way
                       ? std::optional(Lead{reading.direction, field.way_of(reading.time), field.tier() != Tier::open})
                       : std::nullopt;
        };
        if (chart.field.tier() != Tier::nearest) {
            views.push_back({chart.field.gauge().radius, chart.field.gauge().cell, chart.purpose.reach > 0, at});
        }
    }
    return views;
}

std::int64_t Land::digest() const {
    crowd::Digest all;
    for (const Zone& zone : obstacles) {
        all.add(zone);
    }
    for (const Rough& part : rough) {
        all.add(part.zone).add(Vec2{part.pace, 0});
    }
    for (const Block& block : blocks) {
        all.add(block.at).add(block.size).add(Vec2{block.radius, block.toll});
    }
    return all.value();
}

struct WayMap::State {
    Zone goal;
    crowd::Gauge gauge;
    std::array<Field, 3> fields = fields_for(gauge);
    crowd::Shapes obstacles;
    crowd::Shapes rough;
    crowd::Shapes firm_blocks;
    crowd::Shapes breakable_blocks;

    static std::array<Field, 3> fields_for(crowd::Gauge gauge) {
        return {Field(Tier::open, gauge), Field(Tier::breach, gauge),
                Field(Tier::open, crowd::Gauge::close(gauge.radius))};
    }

    crowd::Site site_of(const Field& field) const {
        const crowd::Ground whole{{&obstacles, nullptr, &firm_blocks, &breakable_blocks}, &rough};
        return {crowd::ground_for(field.tier(), whole), {.zone = &goal, .digest = 1}};
    }

    void want(Field& field, Vec2 point) const { field.want(point, crowd::unreached, gauge.radius, 0, 1); }

    void solve(Field& field) const {
        field.work(site_of(field), INT64_MAX, limits::field_cells / crowd::Tile::side / crowd::Tile::side);
    }

    Reading read(Field& field, Vec2 point, bool careful) const {
        const crowd::Site site = site_of(field);
        if (field.tile_count() > 0) {
            solve(field);
        }
        const Reading reading = field.read(point, gauge.radius, site, careful);
        if (field.tile_count() > 0 && reading.status != Reading::pending && field.is_sure_of(reading.time)) {
            return reading;
        }
        if (const Box core = Field::core_round(crowd::box_at(point), site, field.gauge()); crowd::is_nowhere(core)) {
            return {Reading::beyond};
        }
        want(field, point);
        solve(field);
        return field.read(point, gauge.radius, site, careful);
    }

    std::optional<Lead> lead(Vec2 point, bool careful) {
        for (Field& field : fields) {
            const bool breaks = field.tier() == Tier::breach;
            if (breaks ? breakable_blocks.empty()
                       : &field != fields.data() && !fields[0].is_worth_a_closer_look(point, site_of(field).ground)) {
                continue;
            }
            const Reading reading = read(field, point, careful);
            if (reading.status == Reading::way && reading.direction != Vec2{0, 0}) {
                return Lead{reading.direction, field.way_of(reading.time), breaks};
            }
            if (reading.status == Reading::way || reading.status == Reading::beyond) {
                const Edge edge = goal.edge(point);
                return Lead{edge.distance > 0 ? -edge.normal : Vec2{0, 0}, std::max(edge.distance, 0.F), breaks};
            }
        }
        return std::nullopt;
    }
};

WayMap::WayMap(const Land& land, const Zone& goal, float radius) {
    if (!goal || std::isnan(radius) || radius < 0 || radius > limits::magnitude) {
        throw Error("a WayMap needs a goal, and a radius from 0 to 1e9");
    }
    state_ = std::make_unique<State>();
    state_->goal = goal;
    state_->gauge = crowd::Gauge::of(crowd::girth(radius));
    state_->fields = State::fields_for(state_->gauge);
    set_land(land);
}
WayMap::WayMap(WayMap&& other) noexcept = default;
WayMap& WayMap::operator=(WayMap&& other) noexcept = default;
WayMap::~WayMap() = default;

void WayMap::set_land(const Land& land) {
    state_->obstacles.clear();
    state_->rough.clear();
    for (const Zone& zone : land.obstacles) {
        state_->obstacles.add(zone);
    }
    for (const Land::Rough& rough : land.rough) {
        state_->rough.add(rough.zone, std::clamp(rough.pace, 0.01F, 10.F));
    }
    state_->obstacles.arrange();
    state_->rough.arrange();
    set_blocks(land.blocks);
}

void WayMap::set_blocks(std::span<const Block> blocks) {
    crowd::lay_blocks(blocks, state_->firm_blocks, state_->breakable_blocks);
}

void WayMap::cover(const Box& box) {
    const Vec2 tiles = (box.max - box.min) / (cell() * crowd::Tile::side) + 2.F;
    if (!(tiles.x * tiles.y * crowd::Tile::side * crowd::Tile::side <= 2 * limits::field_cells)) {
        throw Error("that is too much ground to find ways over, for bodies so small");
    }
    const crowd::Cell last = crowd::Cell::at(tiles);
    for (int y = 0; y <= last.y; ++y) {
        for (int x = 0; x <= last.x; ++x) {
            state_->want(state_->fields[0], box.min + (box.max - box.min) * crowd::Cell{x, y}.corner() / last.corner());
        }
    }
    state_->solve(state_->fields[0]);
}

std::optional<Lead> WayMap::at(Vec2 point) {
    return state_->lead(point, false);
}

std::vector<Vec2> WayMap::route(Vec2 from) {
    constexpr std::size_t most_points = 1'000'000;
    std::vector<Vec2> points{from};
    const float stride = cell() / 2;
    bool careful = true;
    for (int stalls = 0; points.size() < most_points && stalls < 64;) {
        const std::optional<Lead> lead = state_->lead(points.back(), careful);
        if (!lead) {
            return {};
        }
        if (state_->goal.edge(points.back()).distance <= stride && lead->left <= 2 * cell()) {
            break;
        }
        crowd::Passage passage{points.back(), lead->direction * stride, {0, 0}, state_->gauge.radius};
        crowd::slide(state_->site_of(state_->fields[lead->breaks ? 1 : 0]).ground, passage);
        careful = dot(passage.at - points.back(), lead->direction) < stride / 4;
        stalls = careful ? stalls + 1 : 0;
        points.push_back(passage.at);
    }
    return points;
}

float WayMap::cell() const {
    return state_->gauge.cell;
}

} // namespace throng
