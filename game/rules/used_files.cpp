#include <game/rules/used_files.hpp>

#include <throng/io/text_file.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/linked_pictures.hpp>
#include <throng/scene/scene.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace throng::game {
namespace {

/// Of every text but the `from` of a path, the file that it would name.
void add_mentions(const Value& value, const std::filesystem::path& folder, std::set<std::filesystem::path>& files) {
    std::string name = value.text;
    std::ranges::replace(name, '\\', '/');
    files.insert(folder / name);
    for (const Value& item : value.items) {
        add_mentions(item, folder, files);
    }
    for (const Value::Member& member : value.members) {
        if (meta::find_member(value, "from") != &member) {
            add_mentions(member.value, folder, files);
        }
    }
}

} // namespace

std::vector<std::string> files_used_by(const Scene& scene) {
    const Document& document = *scene.location.document;
    std::set<std::filesystem::path> mentioned;
    add_mentions(parse_json(document.text), std::filesystem::absolute(document.name).parent_path(), mentioned);
    std::set<std::filesystem::path> shown;
    for (const std::filesystem::path& file : mentioned) {
        shown.insert(file.lexically_normal());
    }
    std::vector<std::string> files;
    std::set<std::filesystem::path> seen;
    const auto add = [&](const std::string& file) {
        if (seen.insert(std::filesystem::path(file).lexically_normal()).second) {
            files.push_back(file);
        }
    };
    std::ranges::for_each(scene.files, add);
    const std::size_t named = files.size();
    for (std::size_t index = 0; index < files.size(); ++index) {
        // The photograph that a route was traced over is of no use to a path.
        if (index >= named || shown.contains(std::filesystem::path(files[index]).lexically_normal())) {
            std::ranges::for_each(pictures_linked_by(files[index]), add);
        }
    }
    return files;
}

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

} // namespace throng::game
