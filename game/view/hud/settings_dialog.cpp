#include <game/view/hud/settings_dialog.hpp>

#include <game/rules/data_folder.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/profile_export.hpp>
#include <game/view/ui/dialogs.hpp>

#include <filesystem>

namespace throng::view {
namespace {

constexpr std::array interface_scales{0.75F, 0.9F, 1.F, 1.1F, 1.25F};

/// On a page it is only on its way to the browser, and must not fill the player's storage.
std::string export_folder(const Session& session) {
    std::error_code unknown;
    if (!session.page().empty()) {
        return std::filesystem::temp_directory_path(unknown);
    }
    const std::filesystem::path downloads = game::environment("HOME") + "/Downloads";
    if (std::filesystem::is_directory(downloads, unknown)) {
        return downloads;
    }
    std::filesystem::create_directories(session.folder(), unknown);
    return session.folder();
}

void export_save(Session& session) {
    try {
        session.keep();
        const std::string file = game::new_export_file(export_folder(session));
        const std::string what = export_profile(session.profile(), session.registry(), file).text();
        if (session.page().empty()) {
            session.tell("Exported " + what + " to " + file);
        } else {
            session.ui().offer_download(file);
            session.tell("Exported " + what + ". Look among your downloads.");
        }
    } catch (const Error& error) {
        session.complain("Could not export: " + game::in_plain_words(error));
    }
}

void save_buttons(Session& session, const Box& row) {
    if (button(session.ui(), part_of_row(row, 0, 2), {.name = "Export"})) {
        export_save(session);
    }
    if (!button(session.ui(), part_of_row(row, 1, 2), {.name = "Import"})) {
        return;
    }
    if (session.page().empty()) {
        session.tell("Drop a .throngsave file on this window. It adds to what you have, and replaces nothing.");
    } else {
        session.ui().ask_for_file();
    }
}

bool scale_buttons(Ui& ui, const Box& row, float& chosen) {
    const float before = chosen;
    for (std::size_t index = 0; index < interface_scales.size(); ++index) {
        const float scale = interface_scales.at(index);
        if (button(
                ui, part_of_row(row, index, interface_scales.size(), 3),
                {.name = whole_text(std::round(100 * scale)) + "%", .chosen = before == scale, .font = Font::small})) {
            chosen = scale;
        }
    }
    return chosen != before;
}

} // namespace

bool settings_dialog(Session& session) {
    constexpr std::size_t rows = 6;
    constexpr float least_control = 236;
    Ui& ui = session.ui();
    game::Preferences& preferences = session.preferences();
    const bool paired = ui.low() && body_width(ui, 760) >= 680;
    const Tiling tiling{body_width(ui, paired ? 760 : 444), paired ? 2U : 1U, Ui::finger_size, paired ? 24.F : 6.F};
    const auto [body, done] = sheet(ui, "Settings", tiling.size(rows));
    const Vec2 corner = begin_column(ui, "Settings", body, tiling.size(rows).y).min;
    const auto labelled = [&](std::size_t index, std::string_view label) {
        Box row = tiling.cell(corner, index);
        const Box words = cut_left(row, std::min(size_of(row).x - least_control, 140.F));
        ui.text(point_of(words, {0, 0.5F}), label, {.wrap = size_of(words).x - 4});
        return row;
    };
    if (slider(ui, "Sounds", labelled(0, "Sounds"), preferences.volume)) {
        session.speaker().play(Sound::click);
    }
    slider(ui, "Music", labelled(1, "Music"), preferences.music);
    bool changed = scale_buttons(ui, labelled(2, "Interface size"), preferences.ui_scale);
    const bool has_key = !ui.by_finger() && session.page().empty();
    changed = toggle(ui, has_key ? "Fullscreen (F11)" : "Fullscreen", tiling.cell(corner, 3), preferences.fullscreen) ||
              changed;
    changed = toggle(ui, "Shake the screen at big blasts", tiling.cell(corner, 4), preferences.shake) || changed;
    save_buttons(session, labelled(5, "Your save"));
    ui.end_scroll();
    if (changed || done) {
        session.store_preferences();
    }
    return done;
}

} // namespace throng::view
