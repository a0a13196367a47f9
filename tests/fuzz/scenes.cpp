// A scene loads or is refused. One that loads gives its warnings, and steps soundly.
#include "yard.hpp"

#include <support/audit.hpp>
#include <support/skirmish.hpp>

#include <throng/scene/scene.hpp>
#include <throng/scene/warnings.hpp>

void throng::test::try_input(const std::string& input) {
    const auto written = json_in_yard(input);
    const auto scene = written ? unless_refused([&] { return read_scene(*written, game_registry()); }) : std::nullopt;
    if (!scene) {
        return;
    }
    for (const Diagnostic& warning : scene_warnings(*scene)) {
        warning.text();
    }
    auto simulation = unless_refused([&] { return make_simulation(*scene, skirmish_settings().simulation); });
    Audit audit;
    for (int step = 0; simulation && step < 12; ++step) {
        simulation->step();
        audit.check(*simulation);
    }
}
