#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/editor/draft.hpp>
#include <game/editor/editor.hpp>
#include <game/view/window.hpp>

namespace throng::cli {

int edit(const EditOptions& options, const Registry& registry) {
    constexpr int window_width = 1280;
    constexpr int window_height = 720;
    // The file comes first, so that one that cannot be read is reported before a window opens.
    report(editor::Draft(options.file, registry).now()->errors);
    view::Window window(window_width, window_height, view::renderer_named(options.renderer));
    view::Session session(registry, {}, game::user_folder());
    session.open([&](view::Session& opened) { return editor::editor_screen(opened, options.file); });
    while (!session.ended()) {
        view::show_frame(session, window);
    }
    return done;
}

} // namespace throng::cli
