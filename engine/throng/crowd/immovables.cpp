#include <throng/crowd/immovables.hpp>

#include <throng/core/packed.hpp>
#include <throng/crowd/detail/shapes.hpp>
#include <throng/crowd/obstacles.hpp>
#include <throng/particles/simulation.hpp>

namespace throng::crowd {
namespace {

/// A resource: the immovable bodies, as they were when the last step began. Births meet these.
struct Standing {
    static constexpr auto name = "immovables";
    static constexpr bool hidden = true;
    Packed<Block> discs;
    void describe(Parameters& p) { p("discs", discs); }
};

/// The same as shapes.
class Immovables {
public:
    std::shared_ptr<const Shapes> shapes() const { return shapes_; }

    static void gather(const World& world, std::span<const Batch> batches, std::vector<Block>& discs) {
        discs.clear();
        for (const Batch& batch : batches) {
            batch.each([&](const Body& body, const Position& position) {
                if (body.inverse_mass == 0 && body.radius > 0) {
                    discs.push_back({.at = position.value, .radius = body.radius});
                }
            });
        }
        world.for_tables([&](const Rows& rows) {
            if (rows.table().group() != detail::no_group || !rows.has<Position>()) {
                return;
            }
            const Position* position = rows.column<const Position>().data();
            for (const Body& body : rows.column<const Body>()) {
                if (body.radius > 0) {
                    discs.push_back({.at = position->value, .radius = body.radius});
                }
                ++position;
            }
        });
    }

    void lay(const std::vector<Block>& discs) {
        if (discs != laid_) {
            laid_ = discs;
            shapes_->clear();
            for (const Block& disc : laid_) {
                shapes_->add(disc);
            }
            shapes_->arrange();
        }
    }

private:
    std::shared_ptr<Shapes> shapes_ = std::make_shared<Shapes>();
    std::vector<Block> laid_;
};

struct Expected {
    Immovables immovables;
    std::weak_ptr<Expected*> by; ///< The plans of the emitters that may bear one keep this alive.
};

} // namespace

void expect_immovables(Plan& plan) {
    auto& expected = plan.lasting<Expected>();
    auto& hold = plan.own<std::shared_ptr<Expected*>>();
    hold = expected.by.expired() ? std::make_shared<Expected*>(&expected) : expected.by.lock();
    expected.by = hold;
}

void plan_immovables(Plan& plan) {
    auto& expected = plan.lasting<Expected>();
    plan.again_if([&expected, none = expected.by.expired()] { return expected.by.expired() != none; });
    plan.declare<Standing>();
    if (expected.by.expired() && !plan.host_bodies()) {
        return;
    }
    auto& standing = plan.resource<Standing>();
    const auto lay = [&expected, &standing] { expected.immovables.lay(standing.discs); };
    const auto gather = [lay, &standing, of_particles = !expected.by.expired()](Simulation& simulation,
                                                                                std::span<const Batch> batches) {
        Immovables::gather(simulation.world(), batches.first(of_particles ? batches.size() : 0), standing.discs);
        lay();
    };
    lay();
    plan.after_restore(lay);
    plan.bursts(Phase::want, gather).reads<Body>();
    add_solids(plan, expected.immovables.shapes());
}

} // namespace throng::crowd
