#include <throng/behaviours/stock.hpp>

#include <throng/behaviours/detail/stock_parts.hpp>

namespace throng {

Registry stock_registry() {
    Registry registry;
    detail::add_crowd_behaviours(registry);
    return registry;
}

} // namespace throng
