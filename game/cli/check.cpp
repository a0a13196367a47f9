#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/rules/pack.hpp>
#include <game/view/paint/art_faults.hpp>

#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>
#include <throng/scene/scene.hpp>
#include <throng/script/script.hpp>

namespace throng::cli {
namespace {

std::vector<Diagnostic> check_scene(const Scene& scene, const Registry& registry) {
    std::vector<Diagnostic> findings = game::findings_in(scene, registry, [&](const game::Tryout& tryout) {
        std::vector<Diagnostic> faults = script_faults(tryout.simulation());
        std::ranges::copy(view::art_faults(scene, tryout), std::back_inserter(faults));
        return faults;
    });
    std::ranges::stable_sort(findings, {}, [](const Diagnostic& finding) { return finding.location.offset; });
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
