#include <game/rules/data_folder.hpp>

#include <game/rules/detail/source_data.hpp>

#include <throng/core/error.hpp>
#include <throng/core/value.hpp>
#include <throng/particles/registry.hpp>

#include <cstdlib>
#include <filesystem>
#include <set>

namespace throng::game {
namespace {

namespace fs = std::filesystem;

bool holds_data(const fs::path& folder) {
    std::error_code unreadable;
    return fs::is_regular_file(folder / "creeps.json", unreadable) || fs::is_directory(folder / "sprites", unreadable);
}

std::string& package_data() {
    static std::string folder;
    return folder;
}

} // namespace

void set_package_data(std::string folder) {
    package_data() = std::move(folder);
}

std::string environment(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing here sets any
    return value != nullptr ? value : "";
}

std::string program_folder() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown).parent_path().string();
}

std::string data_folder() {
    if (std::string chosen = environment("THRONG_DATA"); !chosen.empty()) {
        if (!holds_data(chosen)) {
            throw Error("THRONG_DATA is \"" + chosen + "\", which is not Throng's data folder");
        }
        return chosen;
    }
    const fs::path above = fs::path(program_folder()).parent_path();
    for (const fs::path& folder :
         {above / "share/throng", fs::path(package_data()), above / "data", fs::path(source_data())}) {
        if (folder.is_absolute() && holds_data(folder)) {
            return folder.string();
        }
    }
    throw Error("cannot find Throng's data folder beside the program: set THRONG_DATA to it");
}

void add_stock_sprites(Registry& registry) {
    std::set<std::string> names;
    std::error_code failure;
    for (const auto& entry : std::filesystem::directory_iterator(data_folder() + "/sprites", failure)) {
        if (entry.path().extension() == ".svg") {
            names.insert(entry.path().stem().string());
        }
    }
    Value designs = Value::of_object();
    for (const std::string& name : names) {
        designs.set(name, Value::of_object()).set("file", Value::of_text(name));
    }
    registry.add_stock("sprite", designs);
}

} // namespace throng::game
