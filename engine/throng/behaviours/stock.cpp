#include <throng/behaviours/stock.hpp>

#include <throng/behaviours/detail/stock_parts.hpp>

namespace throng {

Registry stock_registry() {
    Registry registry;
    detail::add_births(registry);
    detail::add_crowd_behaviours(registry);
    detail::add_particle_actions(registry);
    return registry;
}

} // namespace throng
