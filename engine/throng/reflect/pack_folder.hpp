#pragma once

#include <string_view>

namespace throng::meta {

/// A folder whose name ends so holds files that came from someone else. `file_beside`, through which every file finds
/// those that it names, throws InputError if one of them names anything outside that folder.
inline constexpr std::string_view pack_folder_ending = ".throng-pack";

} // namespace throng::meta
