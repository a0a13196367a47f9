#include <throng/crowd/detail/country.hpp>

#include <throng/crowd/barriers.hpp>
#include <throng/crowd/detail/looking_round.hpp>
#include <throng/particles/simulation.hpp>

#include <cstring>
#include <list>

namespace throng::crowd {
namespace {

/// What all emitters' terrains have in common.
class Country {
public:
    Patrons patrons;
    Shapes firm_blocks;
    Shapes breakable_blocks;

    /// The same shapes, arranged, and shared with any emitter that has them too.
    std::shared_ptr<Shapes> shared(const std::shared_ptr<Shapes>& shapes) {
        if (layers_.size() > 2 * kept_layers_) {
            std::erase_if(layers_, [](const auto& entry) { return entry.second.expired(); });
            kept_layers_ = layers_.size();
        }
        std::weak_ptr<Shapes>& known = layers_[shapes->digest()];
        if (known.expired()) {
            shapes->arrange();
            known = shapes;
        }
        return known.lock();
    }

    void open(Atlas& atlas, std::int64_t step) {
        atlas.open(step);
        if (std::exchange(atlas_, &atlas) == nullptr || atlas.blocks.empty()) {
            lay();
        }
    }

    /// It is called for each emitter, after the atlas has gone back to another step.
    void go_back() {
        prepared_ = -1;
        atlas_->forget_post();
        if (!is_same(laid_, atlas_->blocks)) {
            lay();
        }
    }

    /// It is called for each emitter, and acts once in a step.
    void prepare(const Simulation& simulation) {
        if (std::exchange(prepared_, simulation.now().number) == simulation.now().number) {
            return;
        }
        patrons.elect();
        seen_.clear();
        simulation.world().each_table([this](const Rows& rows) {
            const std::span<const Block> blocks = rows.column<const Block>();
            seen_.insert(seen_.end(), blocks.begin(), blocks.end());
        });
        if (!is_same(seen_, atlas_->blocks)) {
            atlas_->blocks.swap(seen_);
            lay();
        }
    }
    void finish(const Step& step) { atlas_->work(patrons, plots_, step); }

private:
    static bool is_same(std::span<const Block> a, std::span<const Block> b) {
        return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
    }
    void lay() {
        laid_ = atlas_->blocks;
        lay_blocks(laid_, firm_blocks, breakable_blocks);
    }

    std::map<std::int64_t, std::weak_ptr<Shapes>> layers_;
    std::size_t kept_layers_ = 0; ///< When those that had expired were last swept out.
    Atlas* atlas_ = nullptr;
    Plots plots_;
    std::vector<Block> seen_;
    std::vector<Block> laid_;
    std::int64_t prepared_ = -1;
};

void plan_fields(Plan& plan, Terrain& terrain, Country& country) {
    auto& atlas = plan.resource<Atlas>();
    country.open(atlas, plan.simulation().now().number);
    terrain.atlas = &atlas;
    plan.declare<Block>();
    Patron& patron = *terrain.patron;
    patron.name = Digest().add(plan.emitter().name()).value();
    patron.digest = Digest()
                        .add(terrain.obstacles->digest())
                        .add(terrain.rough->digest())
                        .add(Vec2{terrain.immovables != nullptr, terrain.finds_ways})
                        .value();
    if (!terrain.avoided->empty()) {
        patron.digest = Digest().add(patron.digest).add(terrain.avoided->digest()).value();
    }
    country.patrons.enrol(terrain.patron);
    plan.before_step([&country](const Simulation& simulation) { country.prepare(simulation); });
    plan.after_restore([&country] { country.go_back(); });
    plan.bursts(Phase::finish, [&country](Simulation& simulation,
                                          std::span<const Batch> /*batches*/) { country.finish(simulation.now()); })
        .last();
}

void plan_terrain(Plan& plan, Terrain& terrain) {
    auto& country = plan.lasting<Country>();
    terrain.obstacles = country.shared(terrain.obstacles);
    terrain.rough = country.shared(terrain.rough);
    terrain.avoided = country.shared(terrain.avoided);
    Ground& ground = terrain.solid;
    const bool has_solids = !terrain.obstacles->empty() || terrain.immovables != nullptr;
    ground.solids[Ground::obstacles] = terrain.obstacles->empty() ? nullptr : terrain.obstacles.get();
    ground.solids[Ground::immovables] = terrain.immovables.get();
    if (terrain.finds_ways) {
        ground.solids[Ground::firm_blocks] = &country.firm_blocks;
        ground.solids[Ground::breakable_blocks] = &country.breakable_blocks;
    }
    ground.rough = terrain.rough->empty() ? nullptr : terrain.rough.get();
    terrain.patron->ground = ground;
    terrain.patron->ground.solids[Ground::avoided] = terrain.avoided->empty() ? nullptr : terrain.avoided.get();
    if (terrain.finds_ways || (has_solids && terrain.guide)) {
        plan_fields(plan, terrain, country);
    }
    if (has_solids || terrain.finds_ways) {
        add_barriers(plan, std::array{Barrier{.ground = &ground}});
    }
    if (has_solids && (!terrain.only_finds_ways || terrain.guide)) {
        plan_looking_round(plan, ground, terrain.guide ? &terrain : nullptr);
    }
    if (!terrain.rough->empty()) {
        plan_slowing(plan, ground);
    }
}

} // namespace

Terrain& terrain_of(Plan& plan) {
    auto& terrain = plan.own<std::optional<Terrain>>();
    if (!terrain) {
        plan.afterwards("ground", [&made = terrain.emplace()](Plan& later) { plan_terrain(later, made); });
    }
    return *terrain; // NOLINT(bugprone-unchecked-optional-access)
}

const Patron& enrol_goal(Plan& plan, const Zone& zone, bool follows_pointer, int number) {
    const auto patron =
        std::make_shared<Patron>(Patron{.name = Digest().add(plan.emitter().name()).add(-std::int64_t{number}).value(),
                                        .digest = Digest().add(zone).add(std::int64_t{follows_pointer ? 1 : 0}).value(),
                                        .zone = &zone,
                                        .follows_pointer = follows_pointer});
    plan.lasting<Country>().patrons.enrol(patron);
    return *plan.own<std::list<std::shared_ptr<Patron>>>().emplace_back(patron);
}

void plan_slowing(Plan& plan, const Ground& ground) {
    const auto slow = [&ground](Desire* desire, const Position& position, const Height* height) {
        if (desire != nullptr && !is_off_ground(height)) {
            desire->value *= ground.pace_at(position.value);
        }
    };
    plan.batches(Phase::want, [slow](const Batch& batch) { batch.each(slow); }).uses(slow).last();
}

} // namespace throng::crowd
