#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/cli/sitting.hpp>
#include <game/editor/document/draft.hpp>
#include <game/editor/editor.hpp>
#include <game/rules/pack.hpp>

namespace throng::cli {

int edit(const EditOptions& options, const Registry& registry) {
    if (game::is_pack(options.file)) {
        throw Error("a pack cannot be edited. It is a zip file: unzip it, edit its level, and pack that again");
    }
    // The file comes first, so that one that cannot be read is reported before a window opens.
    report(editor::Draft(options.file, registry).now()->errors);
    sit_at_window([&](view::Session& session) { return editor::editor_screen(session, options.file); }, registry, {},
                  options.renderer);
    return done;
}

} // namespace throng::cli
