#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/pack.hpp>
#include <game/rules/warnings.hpp>
#include <game/view/sound/sound_file.hpp>

#include <throng/reflect/reader.hpp>
#include <throng/render/sprites.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/warnings.hpp>
#include <throng/script/script.hpp>

#include <set>

namespace throng::cli {
namespace {

/// The first text in the scene that ends with the file's name, or else the scene's start.
Location mention_of(const std::string& file, const Scene& scene) {
    const std::string& text = scene.location.document->text;
    const std::string name = file.substr(file.rfind('/') + 1) + '"';
    for (std::size_t at = text.find(name, 1); at != std::string::npos; at = text.find(name, at + 1)) {
        if (text.find_first_of("\"/\\", at - 1) == at - 1) {
            return {scene.location.document, static_cast<std::uint32_t>(text.rfind('"', at))};
        }
    }
    return scene.location;
}

/// The reader has seen that the files are there, but not that they are pictures and sounds.
void check_art(const Scene& scene, const Simulation& simulation, const game::Rulebook& rulebook,
               std::vector<Diagnostic>& findings) {
    std::set<std::string> used{scene.background.picture};
    std::set<std::string> sounds;
    for (const game::CreepKind& kind : rulebook.creeps) {
        used.insert(kind.sprite);
    }
    for (const game::Art& art : game::art_of(rulebook)) {
        used.emplace(art.sprite);
        used.emplace(art.shot);
        sounds.emplace(art.sound);
    }
    for (const Scenery& item : scene.scenery) {
        used.insert(item.sprite);
    }
    for (const Sprite& sprite : simulation.sprites()) {
        used.insert(sprite.name);
    }
    Sprites sprites(game::data_folder() + "/sprites");
    for (const std::string& file : scene.files) {
        try {
            if (used.contains(file)) {
                sprites.load(file);
            }
            if (sounds.contains(file)) {
                view::load_sound(file);
            }
        } catch (const InputError& error) {
            findings.insert(findings.end(), error.diagnostics().begin(), error.diagnostics().end());
        } catch (const Error& error) {
            findings.push_back({Diagnostic::Severity::error, mention_of(file, scene), error.what()});
        }
    }
    sprites.define(scene.sprites);
    sprites.load_defined();
}

std::vector<Diagnostic> check_scene(const Scene& scene, const Registry& registry) {
    std::vector<Diagnostic> findings = scene_warnings(scene);
    const auto add = [&](const std::vector<Diagnostic>& more) {
        findings.insert(findings.end(), more.begin(), more.end());
    };
    try {
        if (scene.section<game::Level>() != nullptr) {
            const game::Battle battle(scene, registry, {.simulation = {.threads = 1}});
            add(game::level_warnings(battle));
            add(script_faults(battle.simulation()));
            check_art(scene, battle.simulation(), battle.rulebook(), findings);
        } else {
            const Simulation simulation = make_simulation(scene, {.threads = 1});
            add(script_faults(simulation));
            check_art(scene, simulation, {}, findings);
        }
    } catch (const InputError& error) {
        add(error.diagnostics());
    }
    std::stable_sort(findings.begin(), findings.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.location.offset < b.location.offset; });
    return findings;
}

/// Reads the value as the data folder's file of such kinds, if that is what it is called, and it is no scene.
template <class Kind>
bool check_kinds(const std::string& file, const Value& value, const Registry& registry) {
    const auto has = [&](std::string_view key) { return meta::find_member(value, key) != nullptr; };
    if (!("/" + file).ends_with("/" + std::string(Kind::family) + "s.json") || has("emitters") || has("paths")) {
        return false;
    }
    from_value<Named<Kind>>(value, registry);
    return true;
}

/// Throws InputError for a file that cannot be loaded.
std::vector<Diagnostic> check_file(const std::string& file, const Value& value, const Registry& registry) {
    if (meta::find_member(value, "orders") != nullptr) {
        from_value<game::Orders>(value);
        return {};
    }
    if (value.kind == Value::Kind::list && file.ends_with("campaign.json")) {
        from_value<std::vector<std::string>>(value);
        return {};
    }
    if (check_kinds<game::CreepKind>(file, value, registry) || check_kinds<game::TowerKind>(file, value, registry) ||
        check_kinds<game::PowerKind>(file, value, registry)) {
        return {};
    }
    return check_scene(read_scene(value, registry), registry);
}

struct Findings {
    std::vector<Diagnostic> all;
    /// What follows a fault of syntax cannot be read with any certainty, so guesses about it would mislead.
    bool cut_short = false;
};

Findings findings_in(const std::string& file, const Registry& registry) {
    bool parsed = false;
    try {
        const Value value = load_json(file);
        parsed = true;
        return {check_file(file, value, registry)};
    } catch (const InputError& error) {
        const Location& place = error.diagnostics().front().location;
        return {error.diagnostics(), !parsed && place.document && !place.document->text.empty()};
    }
}

Findings findings_in_pack(const std::string& file, const Registry& registry) {
    try {
        const game::Unpacked pack(file);
        pack.try_level(registry);
        return {pack.in_pack(findings_in(pack.level(), registry).all)};
    } catch (const InputError& error) {
        return {error.diagnostics()};
    }
}

Value entry_of(const Diagnostic& diagnostic, const std::string& checked) {
    const Location& place = diagnostic.location;
    Value entry = Value::of_object();
    entry.set("file", Value::of_text(place.document ? place.document->name : checked));
    entry.set("line", Value::of_number(place.line()));
    entry.set("column", Value::of_number(place.column()));
    entry.set("message", Value::of_text(diagnostic.message));
    return entry;
}

} // namespace

int check(const CheckOptions& options, const Registry& registry) {
    Value errors = Value::of_list();
    Value warnings = Value::of_list();
    for (const std::string& file : options.files) {
        const auto [findings, cut_short] = (game::is_pack(file) ? findings_in_pack : findings_in)(file, registry);
        report(findings);
        std::int64_t error_count = 0;
        for (const Diagnostic& finding : findings) {
            const bool error = finding.severity == Diagnostic::Severity::error;
            error_count += error ? 1 : 0;
            (error ? errors : warnings).items.push_back(entry_of(finding, file));
        }
        if (!options.json) {
            const std::int64_t warning_count = std::ssize(findings) - error_count;
            print(file + ": " + (error_count > 0 ? counted(error_count, "error") : "ok") +
                  (warning_count > 0 ? ", with " + counted(warning_count, "warning") : "") +
                  (cut_short ? " of syntax; the rest is checked once that is mended" : "") + "\n");
        }
    }
    const bool passed = errors.items.empty() && (!options.strict || warnings.items.empty());
    if (options.json) {
        Value results = Value::of_object();
        results.set("errors", std::move(errors));
        results.set("warnings", std::move(warnings));
        print_json(results);
    }
    return passed ? done : bad_input;
}

} // namespace throng::cli
