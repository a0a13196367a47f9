#include <game/rules/data_folder.hpp>

#include <throng/core/error.hpp>

#include <cstdlib>
#include <filesystem>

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

std::string program_folder() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown).parent_path().string();
}

std::string data_folder() {
    const char* chosen = std::getenv("THRONG_DATA");
    if (chosen != nullptr && *chosen != 0) {
        if (!holds_data(chosen)) {
            throw Error("THRONG_DATA is \"" + std::string(chosen) + "\", which is not Throng's data folder");
        }
        return chosen;
    }
    const fs::path above = fs::path(program_folder()).parent_path();
    for (const fs::path& folder :
         {above / "share/throng", fs::path(package_data()), above / "data", fs::path(THRONG_SOURCE_DATA)}) {
        if (folder.is_absolute() && holds_data(folder)) {
            return folder.string();
        }
    }
    throw Error("cannot find Throng's data folder beside the program: set THRONG_DATA to it");
}

} // namespace throng::game
