#include <throng/crowd/immovables.hpp>

#include <throng/crowd/detail/shapes.hpp>
#include <throng/crowd/obstacles.hpp>

namespace throng::crowd {
namespace {

/// The immovable bodies, as a step begins.
class Immovables {
public:
    std::shared_ptr<const Shapes> shapes() const { return shapes_; }

    void gather(std::span<const Batch> batches) {
        seen_.clear();
        for (const Batch& batch : batches) {
            batch.each([&](const Body& body, const Position& position) {
                if (body.inverse_mass == 0 && body.radius > 0) {
                    seen_.push_back({.at = position.value, .radius = body.radius});
                }
            });
        }
        if (seen_ != laid_) {
            laid_.swap(seen_);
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
    std::vector<Block> seen_;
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
    if (!expected.by.expired()) {
        plan.crowd(Phase::want, [&expected](std::span<const Batch> batches) { expected.immovables.gather(batches); })
            .reads<Body>();
        add_solids(plan, expected.immovables.shapes());
    }
}

} // namespace throng::crowd
