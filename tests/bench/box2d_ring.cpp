#include <bench/ring_peer.hpp>

#include <box2d/box2d.h>

namespace throng::test {
namespace {

/// Its margins are fixed in metres. Of six scales from 1 to 1/30, this one is the fastest.
constexpr float metres_in_a_unit = 1.F / 3;
constexpr float strength = 400;
constexpr int velocity_rounds = 1;
constexpr int position_rounds = 1;

b2Vec2 in_metres(Vec2 units) {
    return {units.x * metres_in_a_unit, units.y * metres_in_a_unit};
}

Vec2 in_units(b2Vec2 metres) {
    return Vec2{metres.x, metres.y} / metres_in_a_unit;
}

class Box2dRing final : public RingPeer {
public:
    Box2dRing(const Simulation& simulation, Vec2 centre) : RingPeer(simulation, centre) {
        world_.SetContinuousPhysics(false);
        for (const Seen& creep : creeps()) {
            b2BodyDef body;
            body.type = b2_dynamicBody;
            body.fixedRotation = true;
            body.position = in_metres(creep.position);
            body.linearVelocity = in_metres(creep.velocity);
            b2CircleShape disc;
            disc.m_radius = creep.radius * metres_in_a_unit;
            bodies_.push_back(world_.CreateBody(&body));
            bodies_.back()->CreateFixture(&disc, 1)->SetFriction(0);
        }
    }

    void steer(float dt) override {
        for (int number = 0; number < size(); ++number) {
            b2Body& body = *bodies_[number];
            const Vec2 velocity = in_units(body.GetLinearVelocity());
            const Vec2 change = wanted_velocity(number, in_units(body.GetPosition())) - velocity;
            body.SetLinearVelocity(in_metres(velocity + limited(change, strength * dt)));
        }
    }

    void step(float dt) override { world_.Step(dt, velocity_rounds, position_rounds); }

    std::vector<Seen> look() const override {
        std::vector<Seen> crowd;
        crowd.reserve(bodies_.size());
        for (const b2Body* body : bodies_) {
            crowd.push_back({.position = in_units(body->GetPosition()),
                             .velocity = in_units(body->GetLinearVelocity()),
                             .radius = body->GetFixtureList()->GetShape()->m_radius / metres_in_a_unit});
        }
        return crowd;
    }

private:
    b2World world_{b2Vec2{0, 0}};
    std::vector<b2Body*> bodies_;
};

} // namespace

std::unique_ptr<RingPeer> box2d_ring(const Simulation& simulation, Vec2 centre) {
    return std::make_unique<Box2dRing>(simulation, centre);
}

} // namespace throng::test
