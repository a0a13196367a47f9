#include <game/editor/document/version.hpp>

#include <game/rules/tryout.hpp>

#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>

namespace throng::editor {
namespace {

void read_leniently(Version& version, const Value& root) {
    meta::Reader reader(version.registry.catalogue());
    for (const PathRef& path : version.scene ? version.scene->paths.all() : std::span<const PathRef>()) {
        reader.declare("path", path->name(), path.shared());
    }
    Parameters fields;
    version.spelt.describe(fields);
    for (const meta::Field& field : fields.fields()) {
        if (const Value::Member* const member = meta::find_member(root, field.name)) {
            reader.read(member->value, field);
        }
        if (version.spelt.size) {
            reader.set_extent(*version.spelt.size);
        }
    }
    for (PathEntry& entry : version.spelt.paths) {
        if (version.scene) { // a drawing may have decided these
            entry.design.smoothing = version.scene->paths[entry.name]->design().smoothing;
            entry.design.closed = version.scene->paths[entry.name]->design().closed;
        }
    }
    for (const meta::CatalogueEntry& entry : version.registry.catalogue()) {
        const bool section = entry.family == Section::family;
        if (const Value::Member* const member = section ? meta::find_member(root, entry.name) : nullptr) {
            std::unique_ptr<meta::Object> made = entry.make();
            reader.read_object(member->value, *made);
            version.sections.push_back(std::move(made));
        }
    }
}

} // namespace

Version::Version(std::string given_text, std::string given_file, const Registry& given_registry)
    : text(std::move(given_text)), file(std::move(given_file)), registry(given_registry) {
    try {
        root = parse_json(text, file);
        scene = read_scene(*root, registry);
    } catch (const InputError& error) {
        errors = error.diagnostics();
    }
    try {
        if (root && root->kind == Value::Kind::object) {
            read_leniently(*this, *root);
            return;
        }
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): too many errors, which are known already
    }
    root.reset();
}

const meta::CatalogueEntry* Version::find_type(std::string_view family, std::string_view name) const {
    const meta::Catalogue all = registry.catalogue();
    const auto found = std::find_if(all.begin(), all.end(), [&](const meta::CatalogueEntry& entry) {
        return entry.make != nullptr && entry.family == family && entry.name == name;
    });
    return found != all.end() ? &*found : nullptr;
}

std::vector<Diagnostic> findings_in(const Version& version) {
    return version.scene ? game::findings_in(*version.scene, version.registry) : version.errors;
}

} // namespace throng::editor
