// What only the playground calls: see playground/studio.js. None of it is promised.
#include "scene_picture.hpp"
#include "written_points.hpp"

#include <game/rules/archive.hpp>
#include <game/rules/click_blast.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/used_files.hpp>
#include <web/binding/instance.hpp>
#include <web/binding/reports.hpp>

#include <throng/io/text_file.hpp>
#include <throng/scene/json.hpp>

namespace throng::web {
namespace {

struct Studio {
    std::unique_ptr<ScenePicture> picture;
    game::Archive unzipped;
};

Studio& studio() {
    static Studio only;
    return only;
}

} // namespace

extern "C" {

/// Takes the data folder.
EMSCRIPTEN_KEEPALIVE Status open_studio(int capacity) {
    return answer([&](Instance& own) {
        own.settings.capacity = capacity;
        own.settings.interpolate = true;
        game::set_package_data(own.argument);
        game::add_stock_sprites(own.registry);
    });
}

/// The next scene starts at 0.
EMSCRIPTEN_KEEPALIVE Status drop_simulation() {
    return answer([](Instance& own) { own.simulation.reset(); });
}

/// As `load_text`, and it refuses a scene whose pictures cannot be read.
EMSCRIPTEN_KEEPALIVE Status show_text(bool has_new_pictures) {
    return answer([&](Instance& own) {
        load(own, [&](const Scene& scene, const Simulation& simulation) {
            if (studio().picture && !has_new_pictures) {
                return studio().picture->show(scene, simulation);
            }
            auto picture = std::make_unique<ScenePicture>(game::data_folder() + "/sprites");
            picture->show(scene, simulation);
            studio().picture = std::move(picture);
        });
    });
}

/// Replies with the address of the pixels.
EMSCRIPTEN_KEEPALIVE Status draw_frame(int width, int height, float share) {
    return answer([&](Instance& own) { put(own, studio().picture->draw(*own.simulation, width, height, share)); });
}

/// Replies with its radius.
EMSCRIPTEN_KEEPALIVE Status click_blast(float x, float y) {
    return answer([&](Instance& own) { put(own, game::set_off_click_blast(*own.simulation, own.scene.size, {x, y})); });
}

EMSCRIPTEN_KEEPALIVE Status read_points() {
    return answer([](Instance& own) { own.reply = to_json(written_points(own.written)); });
}

EMSCRIPTEN_KEEPALIVE Status read_used_files() {
    return answer([](Instance& own) { own.reply = to_json(list_of(game::files_used_by(own.scene), Value::of_text)); });
}

/// Takes an object with the file that each entry is read from, and replies with a zip file.
EMSCRIPTEN_KEEPALIVE Status zip_files() {
    return answer([](Instance& own) {
        const Value sources = parse_json(own.argument, "");
        game::Archive files;
        for (const Value::Member& entry : sources.members) {
            files[entry.key] = read_bytes(entry.value.text);
        }
        own.reply = game::zipped(files);
    });
}

/// Takes the name of a zip file, and replies with the name, the address and the size of each entry.
EMSCRIPTEN_KEEPALIVE Status unzip_file() {
    return answer([](Instance& own) {
        studio().unzipped = game::read_archive(own.argument);
        own.reply = to_json(list_of(studio().unzipped, [](const auto& entry) {
            const auto address = reinterpret_cast<std::uintptr_t>(entry.second.data());
            return Value::of_list({Value::of_text(entry.first), Value::of_number(static_cast<double>(address)),
                                   Value::of_number(static_cast<double>(entry.second.size()))});
        }));
    });
}

} // extern "C"

} // namespace throng::web
