#include <throng/crowd/obstacles.hpp>

#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/country.hpp>
#include <throng/crowd/detail/looking_round.hpp>

#include <list>

namespace throng::crowd {
namespace {

/// What holds only for the particles that an action picks. No field knows of it.
struct Exception {
    std::shared_ptr<const Shapes> shapes;
    Ground ground;
};

Exception& exception_for(Plan& plan, std::shared_ptr<const Shapes> shapes) {
    return plan.own<std::list<Exception>>().emplace_back(Exception{std::move(shapes)});
}

std::shared_ptr<const Shapes> shapes_of(const Zone& zone, float weight) {
    auto shapes = std::make_shared<Shapes>();
    shapes->add(zone, weight);
    shapes->arrange();
    return shapes;
}

} // namespace

void add_solids(Plan& plan, std::shared_ptr<const Shapes> shapes) {
    if (!plan.picked()) {
        terrain_of(plan).immovables = std::move(shapes);
        return;
    }
    Exception& own = exception_for(plan, std::move(shapes));
    own.ground.solids[Ground::obstacles] = own.shapes.get();
    add_barriers(plan, std::array{Barrier{.ground = &own.ground}});
    plan_looking_round(plan, own.ground, nullptr);
}

void add_obstacle(Plan& plan, const Zone& zone) {
    if (plan.picked()) {
        return add_solids(plan, shapes_of(zone, 0));
    }
    terrain_of(plan).obstacles->add(zone);
}

void add_avoided_ground(Plan& plan, const Zone& zone) {
    if (plan.picked()) {
        throw Error("'avoid' cannot hold for only some of an emitter's walkers, since they share their ways");
    }
    terrain_of(plan).avoided->add(zone);
}

void add_rough_ground(Plan& plan, const Zone& zone, float pace) {
    if (!plan.picked()) {
        return terrain_of(plan).rough->add(zone, pace);
    }
    Exception& own = exception_for(plan, shapes_of(zone, pace));
    own.ground.rough = own.shapes.get();
    plan_slowing(plan, own.ground);
}

} // namespace throng::crowd
