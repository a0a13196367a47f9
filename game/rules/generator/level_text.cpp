#include <game/rules/generator/plan.hpp>

namespace throng::game {

std::string level_text(const Challenge& challenge) {
    // Each part has a stream of its own, so that a modifier moves nothing on the map.
    const Random random(challenge.map);
    const generator::Map map = generator::lay_out(random.keyed(1));
    const generator::Siege siege = generator::plan_siege(map, challenge, random.keyed(2));
    return generator::written(map, siege, random.keyed(3));
}

} // namespace throng::game
