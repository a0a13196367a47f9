#pragma once

#include <throng/core/value.hpp>
#include <throng/scene/scene.hpp>
#include <throng/scene/scene_file.hpp>

namespace throng::editor {

/// One state of the file's text, and all that can be read from it. It never changes.
struct Version {
    /// The registry must outlive it. What is wrong in the text goes into `errors`.
    Version(std::string text, std::string file, const Registry& registry);

    /// The registry's counter, initializer, action or zone of that name; or null.
    const meta::CatalogueEntry* find_type(std::string_view family, std::string_view name) const;

    std::string text;
    std::string file;
    const Registry& registry;
    std::optional<Value> root;  ///< Nothing unless the text is a JSON object.
    std::optional<Scene> scene; ///< Nothing if there are errors.
    std::vector<Diagnostic> errors;

    /// What the file says, with defaults and `like` filled in, and despite any errors. Nodes point into them.
    SceneFile spelt;
    std::vector<std::unique_ptr<const meta::Object>> sections;
};

/// The errors and warnings that `throng check` has for it, but for those of scripts, pictures and sounds.
std::vector<Diagnostic> findings_in(const Version& version);

} // namespace throng::editor
