#include <throng/scene/scenery.hpp>

#include <throng/core/error.hpp>

namespace throng {

void Scenery::validate() const {
    if (sprite.empty() && !zone) {
        throw Error("scenery needs a \"sprite\" to show or a \"zone\" to fill");
    }
    if (count > 1 && (sprite.empty() || !zone)) {
        throw Error("a \"count\" of scenery needs a \"sprite\" and a \"zone\" to scatter it over");
    }
}

} // namespace throng
