#include <throng/behaviours/actions/bounding_box.hpp>

#include <throng/crowd/barriers.hpp>

namespace throng {

void BoundingBox::plan(Plan& plan) const {
    crowd::add_barriers(plan, std::array{crowd::Barrier{.box = Box{min, max}, .bounce = bounce}});
}

} // namespace throng
