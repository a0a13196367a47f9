#include <throng/behaviours/detail/stock_parts.hpp>

#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/source.hpp>
#include <throng/behaviours/initializers/speed.hpp>
#include <throng/behaviours/initializers/traits.hpp>

namespace throng::detail {

void add_crowd_behaviours(Registry& registry) {
    registry.add<SetBody>().add<SetSpeed>().add<SetTraits>().add<SetSource>();
    registry.add<Move>();
}

} // namespace throng::detail
