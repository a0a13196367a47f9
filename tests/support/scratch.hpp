#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace throng::test {

inline std::string text_of(const std::string& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

/// An empty folder, which is removed with all that it holds.
class Scratch {
public:
    Scratch() : folder_((std::filesystem::temp_directory_path() / "throng-XXXXXX").string()) {
        if (mkdtemp(folder_.data()) == nullptr) {
            throw std::runtime_error("cannot make " + folder_);
        }
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code failure;
        std::filesystem::remove_all(folder_, failure);
    }

    std::string operator/(const std::string& name) const { return folder_ + "/" + name; }

    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories(std::filesystem::path(*this / name).parent_path());
        std::ofstream(*this / name, std::ios::binary) << text;
        return *this / name;
    }

private:
    std::string folder_;
};

} // namespace throng::test
