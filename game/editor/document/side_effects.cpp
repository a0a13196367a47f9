#include <game/editor/document/side_effects.hpp>

#include <game/editor/document/network_edits.hpp>

#include <throng/core/spelling.hpp>
#include <throng/geometry/network.hpp>

#include <set>

namespace throng::editor {
namespace {

constexpr std::size_t most_waves_named = 6;

std::vector<std::string> entrance_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const PathRef& path : entrances_of(scene.paths)) {
        names.push_back(path->name());
    }
    return names;
}

/// It is not, if the road was only renamed, or has got another before it.
bool is_elsewhere(const Path& was, const Path& is) {
    return was.name() != is.name() && was.at(0).at != is.at(0).at && !leads_to(is, was.name());
}

/// "wave 2", "waves 1, 3 and 4"
std::string waves_text(const std::set<std::size_t>& waves) {
    if (waves.size() > most_waves_named) {
        return std::to_string(waves.size()) + " waves";
    }
    std::string text = waves.size() == 1 ? "wave" : "waves";
    for (const std::size_t wave : waves) {
        const bool last = wave == *waves.rbegin();
        text += (wave == *waves.begin() ? " " : (last ? " and " : ", ")) + std::to_string(wave + 1);
    }
    return text;
}

} // namespace

const Path& entrance_of(const game::Group& group, const Scene& scene) {
    if (!group.path.empty()) {
        return *scene.paths[group.path];
    }
    const std::vector<PathRef> entrances = entrances_of(scene.paths);
    return *(entrances.empty() ? scene.paths.all().front() : entrances.front());
}

std::string side_effect(const Scene& before, const Scene& after) {
    const auto* const was = before.section<game::Level>();
    const auto* const is = after.section<game::Level>();
    if (was == nullptr || is == nullptr) {
        return {};
    }
    const bool roads_changed =
        !before.paths.all().empty() && !after.paths.all().empty() &&
        (after.paths.all().size() != before.paths.all().size() || entrance_names(before) != entrance_names(after));
    const bool kinds_went = is->creeps.size() < was->creeps.size();
    std::set<std::size_t> waves;
    std::string change;
    for (std::size_t wave = 0; wave < std::min(was->waves.size(), is->waves.size()); ++wave) {
        const std::vector<game::Group>& old = was->waves[wave].groups;
        const std::vector<game::Group>& now = is->waves[wave].groups;
        for (std::size_t index = 0; index < std::min(old.size(), now.size()); ++index) {
            if (roads_changed && is_elsewhere(entrance_of(old[index], before), entrance_of(now[index], after))) {
                change = " would enter by " + in_quotes(entrance_of(now[index], after).name()) + ", and no longer by " +
                         in_quotes(entrance_of(old[index], before).name());
                waves.insert(wave);
            } else if (kinds_went && old[index].creep != now[index].creep) {
                change = " would be of the kind " + in_quotes(now[index].creep) + ", and no longer " +
                         in_quotes(old[index].creep);
                waves.insert(wave);
            }
        }
    }
    return waves.empty() ? "" : "Creeps of " + waves_text(waves) + change + ".";
}

} // namespace throng::editor
