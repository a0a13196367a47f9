#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>

#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>

namespace throng::cli {
namespace {

/// Returns the warnings, and throws InputError for the errors.
std::vector<Diagnostic> check_file(const std::string& file, const Registry& registry) {
    const Value value = load_json(file);
    const Scene scene = read_scene(value, registry);
    make_simulation(scene, {.threads = 1});
    return scene.warnings;
}

std::vector<Diagnostic> findings_in(const std::string& file, const Registry& registry) {
    try {
        return check_file(file, registry);
    } catch (const InputError& error) {
        return error.diagnostics();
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
        const std::vector<Diagnostic> findings = findings_in(file, registry);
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
                  (warning_count > 0 ? ", with " + counted(warning_count, "warning") : "") + "\n");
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
