// Two peers fight one battle of 10,000 over a slow line. Each obeys its own player at once, and rolls back when it
// learns what the other had ordered. Only orders cross the line.
#include <throng/throng.hpp>

#include <cstdio>
#include <deque>
#include <map>

using namespace throng;

constexpr int army_size = 5000;
constexpr std::int64_t delay = 6; // in steps, each way
constexpr std::int64_t last_step = 300;

struct Health {
    static constexpr auto name = "health";
    float value = 100;
    void describe(Parameters& p) { p("value", value); }
};

/// A resource.
struct Score {
    static constexpr auto name = "score";
    int fallen = 0;
    int walls_lost = 0;
    void describe(Parameters& p) {
        p("fallen", fallen);
        p("walls_lost", walls_lost);
    }
};

struct Melee {
    static constexpr auto name = "melee";
    static constexpr auto phase = Phase::interact;
    float reach = 8, damage = 150;

    void describe(Parameters& p) {
        p("reach", reach).above(0);
        p("damage", damage).unit("/s");
    }
    void operator()(const Health& /*its own*/, const Neighbours<>& near, const Step& step, const Particle& self) const {
        if (const auto foe = near.enemies().nearest(reach)) {
            self.affect(foe->entity, [blow = damage * step.dt](Health& health, const Particle& victim) {
                health.value -= blow;
                if (health.value <= 0) {
                    victim.kill();
                }
            });
        }
    }
};

/// A system: walls crumble under the enemies who touch them.
void besiege(Entity wall, const Block& block, const Team& owner, Health& health, Simulation& simulation) {
    World& world = simulation.world();
    const auto is_enemy = [&](Entity other) { return world.get<Team>(other).value != owner.value; };
    health.value -= static_cast<float>(find_within(simulation, block.at, block.radius + 6, is_enemy).size());
    if (health.value <= 0) {
        world.destroy(wall);
        ++world.resource<Score>().walls_lost;
    }
}

/// Another: whoever falls is made up for at home.
void reinforce(Simulation& simulation, Resource<Score> score) {
    for (const Died& death : simulation.events<Died>()) {
        ++score->fallen;
        simulation.emitter(death.emitter).spawn({.count = 1});
    }
}

Simulation make_battle(int threads) {
    Simulation simulation({.seed = 7, .threads = threads});
    for (const int team : {0, 1}) {
        const Vec2 home{team == 0 ? -260 : 260, 0};
        Emitter& army = simulation.add_emitter({
            .name = team == 0 ? "reds" : "blues",
            .initializers = {SetPosition{Disc{.center = home, .radius = 240}}, SetBody{.radius = 2}, SetSpeed{{56, 64}},
                             SetTeam{team}},
            .actions = {GoTo{}, Resistance{}, Move{}, MinimumDistance{}, Melee{}},
        });
        army.spawn({.count = army_size});
    }
    simulation.world().set_resource(Score{});
    simulation.systems().add("besiege", besiege);
    simulation.systems().add("reinforce", reinforce);
    return simulation;
}

struct Order {
    enum Kind { march, build, sharpen };
    std::int64_t step;
    int team;
    Kind kind;
    Vec2 at{0, 0};
};

void obey(Simulation& simulation, const Order& order) {
    Emitter& army = simulation.emitter(order.team == 0 ? "reds" : "blues");
    if (order.kind == Order::march) {
        simulation.world().each([&](const Team& team, Destination& destination) {
            destination = team.value == order.team ? Destination{order.at, true} : destination;
        });
    } else if (order.kind == Order::build) {
        simulation.world().create(Block{.at = order.at, .radius = 12}, Team{order.team}, Health{300});
    } else {
        army.actions().edit<Melee>().damage *= 1.5F;
    }
}

struct Peer {
    Simulation simulation;
    std::map<std::pair<std::int64_t, int>, Order> orders{}; ///< By step and team, so that both obey in one order.
    std::array<Snapshot, delay + 1> past{};
    int rollbacks = 0;

    void step() {
        const std::int64_t now = simulation.now().number;
        simulation.save(past.at(now % past.size()));
        for (auto next = orders.lower_bound({now, 0}); next != orders.lower_bound({now + 1, 0}); ++next) {
            obey(simulation, next->second);
        }
        simulation.step();
    }

    void learn(const Order& order) {
        orders.emplace(std::pair(order.step, order.team), order);
        if (const std::int64_t now = simulation.now().number; order.step < now) {
            simulation.restore(past.at(order.step % past.size()));
            while (simulation.now().number < now) {
                step();
            }
            ++rollbacks;
        }
    }
};

/// What the two players do.
const std::vector<Order> commands{
    {0, 0, Order::march, {200, 0}},   {3, 1, Order::march, {-200, 0}},   {10, 0, Order::build, {0, 90}},
    {12, 1, Order::build, {0, -90}},  {40, 0, Order::build, {0, 150}},   {40, 1, Order::build, {0, -150}},
    {90, 1, Order::sharpen},          {150, 0, Order::march, {260, 90}}, {200, 0, Order::sharpen},
    {240, 1, Order::build, {500, 0}},
};

int main() try {
    std::array<Peer, 2> peers{{{make_battle(1)}, {make_battle(2)}}};
    std::deque<Order> on_the_line;
    for (std::int64_t now = 0; now < last_step; ++now) {
        for (const Order& order : commands) {
            if (order.step == now) {
                peers.at(order.team).learn(order);
                on_the_line.push_back(order);
            }
        }
        for (; !on_the_line.empty() && on_the_line.front().step + delay == now; on_the_line.pop_front()) {
            peers.at(1 - on_the_line.front().team).learn(on_the_line.front());
        }
        for (Peer& peer : peers) {
            peer.step();
        }
    }

    const Simulation& here = peers[0].simulation;
    const Simulation& there = peers[1].simulation;
    if (here.hash() != there.hash()) {
        for (const Difference& difference : differences(here, there)) {
            std::printf("%s\n", difference.text.c_str());
        }
        return 1;
    }
    const Score& score = here.world().resource<Score>();
    std::printf("one hash after %d rollbacks: %d fell, and %d walls\n", peers[0].rollbacks + peers[1].rollbacks,
                score.fallen, score.walls_lost);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
