// The names of files are UTF-8. On Windows, std::filesystem would take them in the system's code page.
#pragma once

#include <filesystem>

namespace throng {

/// On Windows, throws Error for a name that is not UTF-8.
std::filesystem::path file_path(std::string_view name);
/// With / between its parts on any system.
std::string file_name(const std::filesystem::path& path);

} // namespace throng
