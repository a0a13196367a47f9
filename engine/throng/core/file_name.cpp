#include <throng/core/file_name.hpp>

#include <throng/core/error.hpp>
#include <throng/core/plain_text.hpp>

namespace throng {

#ifdef _WIN32

std::filesystem::path file_path(std::string_view name) {
    for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(first_character(rest).size)) {
        if (first_character(rest).size == 0) {
            throw Error("the file name " + printable(name) + " is not UTF-8");
        }
    }
    return std::u8string(name.begin(), name.end());
}

std::string file_name(const std::filesystem::path& path) {
    const std::u8string name = path.generic_u8string();
    return {name.begin(), name.end()};
}

#else

std::filesystem::path file_path(std::string_view name) {
    return name;
}

std::string file_name(const std::filesystem::path& path) {
    return path.string();
}

#endif

} // namespace throng
