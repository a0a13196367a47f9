#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/cli/outputs.hpp>
#include <game/rules/profile_export.hpp>

#include <fmt/format.h>

namespace throng::cli {

int save(const SaveOptions& options, const Registry& registry) {
    expect_format("--output", options.output, game::export_ending.substr(1));
    game::Profile profile;
    const bool imports = !options.input.empty();
    const std::string file =
        imports ? options.input : (options.output.empty() ? game::new_export_file("") : options.output);
    const game::Carried carried = imports ? import_profile(profile, file) : export_profile(profile, registry, file);
    std::vector<Diagnostic> warnings;
    for (std::string& problem : profile.take_problems()) {
        warnings.push_back({Diagnostic::Severity::warning, {}, std::move(problem)});
    }
    report(warnings);
    if (options.json) {
        Value results = Value::of_object();
        results.set("file", Value::of_text(file));
        results.set("stars", Value::of_number(carried.stars));
        results.set("battles", Value::of_number(carried.battles));
        results.set("packs", Value::of_number(carried.packs));
        print_json(results);
    } else if (imports) {
        print(fmt::format("Added {} from {}\n", carried.text(), file));
    } else {
        print(fmt::format("Wrote {} to {}\nDrop it on the game, in a window or on its web page.\n", carried.text(),
                          file));
    }
    return done;
}

} // namespace throng::cli
