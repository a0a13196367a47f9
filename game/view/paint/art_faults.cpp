#include <game/view/paint/art_faults.hpp>

#include <game/rules/data_folder.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/used_files.hpp>
#include <game/view/paint/scene_view.hpp>
#include <game/view/sound/sound_file.hpp>

#include <set>

namespace throng::view {

std::vector<Diagnostic> art_faults(const Scene& scene, const game::Tryout& tryout) {
    const game::Rulebook rulebook = tryout.battle() != nullptr ? tryout.battle()->rulebook() : game::Rulebook{};
    std::set<std::string> pictures{scene.background.picture};
    std::set<std::string> sounds;
    for (const game::CreepKind& kind : rulebook.creeps) {
        pictures.insert(kind.sprite);
    }
    for (const game::Art& art : game::art_of(rulebook)) {
        pictures.emplace(art.sprite);
        pictures.emplace(art.shot);
        sounds.emplace(art.sound);
    }
    for (const Scenery& item : scene.scenery) {
        pictures.insert(item.sprite);
    }
    for (const Sprite& sprite : tryout.simulation().sprites()) {
        pictures.insert(sprite.name);
    }
    std::vector<Diagnostic> faults;
    const auto attempt = [&](const Location& place, const auto& load) {
        try {
            load();
        } catch (const Error& error) {
            const std::vector<Diagnostic> more = game::problems_of(error, place);
            faults.insert(faults.end(), more.begin(), more.end());
        }
    };
    Sprites sprites(game::data_folder() + "/sprites");
    for (const std::string& file : scene.files) {
        if (pictures.contains(file)) {
            attempt(game::mention_of(file, scene), [&] { sprites.load(file); });
        }
        if (sounds.contains(file)) {
            attempt(game::mention_of(file, scene), [&] { load_sound(file); });
        }
    }
    attempt(scene.location, [&] { with_sprites_of(scene, sprites); });
    return faults;
}

} // namespace throng::view
