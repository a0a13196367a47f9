// Zip files, in memory.
#pragma once

#include <map>
#include <string>

namespace throng::game {

/// The bytes of each file, by its name: parts between slashes, none of them empty, "." or "..".
using Archive = std::map<std::string, std::string>;

/// The same files give the same bytes. Throws Error for what `read_archive` would refuse.
std::string zipped(const Archive& files);
/// Throws Error, with only the cause, for a file that is damaged or too large, and for a link or a name that is not
/// plain.
Archive read_archive(const std::string& file);

} // namespace throng::game
