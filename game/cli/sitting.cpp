#include <game/cli/sitting.hpp>

#include <game/cli/interruption.hpp>
#include <game/view/screens/screens.hpp>
#include <game/view/window.hpp>

namespace throng::cli {

void sit_at_window(const view::Session::Opener& opener, const Registry& registry, const Settings& settings,
                   std::string_view renderer) {
    constexpr int window_width = 1280;
    constexpr int window_height = 720;
    const InterruptionWatch watch; // before the window, or SDL would take the signals for a click on its close button
    view::Window window(window_width, window_height, view::renderer_named(renderer));
    view::Session session(registry, settings, game::user_folder());
    session.on_drop(view::take_dropped_files);
    session.open(opener);
    while (!session.ended() && !interrupted()) {
        try {
            view::show_frame(session, window);
        } catch (const std::exception&) {
            session.quit_unasked();
            throw;
        }
    }
    if (!session.ended()) {
        session.quit_unasked();
    }
}

} // namespace throng::cli
