#include <throng/crowd/detail/fields/tile.hpp>

namespace throng::crowd {

void Tile::describe(Parameters& p) {
    constexpr int farthest = 1 << 25;
    p("x", cell.x).between(-farthest, farthest);
    p("y", cell.y).between(-farthest, farthest);
    p("ground", ground).between(0, limits::state);
    p("nodes", nodes);
    p("costs", costs);
    p("shown", shown);
    p("next", next);
    p("due", due).between(0, 2 * unreached);
    p("wanted", wanted).between(-unreached, unreached);
    p("wanted_time", wanted_time).between(0, 2 * unreached);
    p("wanted_step", wanted_step).between(-1, limits::state);
}

void Tile::validate() const {
    const auto is_sound = [](const std::vector<float>& numbers, float least) {
        return (numbers.empty() || numbers.size() == size) &&
               std::all_of(numbers.begin(), numbers.end(), [least](float x) { return x >= least && x <= unreached; });
    };
    if ((!nodes.empty() && nodes.size() != size) || !is_sound(costs, 0.01F) || !is_sound(shown, 0) ||
        !is_sound(next, 0)) {
        throw Error("the saved state is damaged: a field has a tile that cannot be");
    }
}

} // namespace throng::crowd
