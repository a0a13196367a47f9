#include <throng/crowd/decks.hpp>

#include <throng/components/flight.hpp>
#include <throng/crowd/roads.hpp>
#include <throng/crowd/way.hpp>
#include <throng/geometry/bridges.hpp>
#include <throng/particles/simulation.hpp>

namespace throng::crowd {
namespace {

struct Decks {
    Bridges bridges;
    const Roads* roads = nullptr;

    float floor_at(Vec2 position, const Progress* progress, bool is_above) const {
        if (progress != nullptr && progress->wayline < roads->gate_count()) {
            if (const Roads::Gate& gate = roads->gate(progress->wayline); gate.is_bridge) {
                is_above = true;
            } else if (!gate.is_place && !is_above) {
                return 0;
            }
        }
        const std::optional<Bridges::Spot> spot = bridges.near(position, Roads::rounding);
        return !spot ? 0 : spot->is_ramp ? Height::of_deck / 2 : is_above ? Height::of_deck : 0;
    }
};

void plan_floors(Plan& plan, const Decks& decks) {
    plan_way(plan);
    const auto stand = [&decks](Height& height, const Position& position, const Progress* progress,
                                const Flight* flight) {
        if (storey_of(&height, flight) <= Storey::deck) {
            height.value = decks.floor_at(position.value, progress, height.value > 0);
        }
    };
    // Before it can meet what lies beneath.
    const auto land = [&decks](Height& height, const Way& way, const Position& position, const Progress* progress) {
        if (way.flown && height.value <= 0) {
            height.value = decks.floor_at(position.value, progress, true);
        }
    };
    plan.rows(Phase::spawn, stand);
    plan.rows(Phase::move, land).last();
    plan.rows(Phase::finish, stand).first();
}

} // namespace

void plan_decks(Plan& plan) {
    auto& decks = plan.own<Decks>();
    if (decks.bridges.empty()) {
        decks.bridges = Bridges(plan.simulation().paths());
    }
    if (decks.roads == nullptr && !decks.bridges.empty()) {
        decks.roads = &roads_of(plan);
        plan.afterwards("bridges", [&decks](Plan& later) { plan_floors(later, decks); });
    }
}

} // namespace throng::crowd
