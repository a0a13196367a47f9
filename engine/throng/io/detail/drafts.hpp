// Where an OutputFile's bytes go until they are whole, on any system.
#pragma once

#include <throng/core/file_name.hpp>
#include <throng/core/plain_text.hpp>

namespace throng::detail {

/// Of so many writers at once, each one's draft is found again after a crash.
inline constexpr int swept_drafts = 8;
inline constexpr int most_drafts = 10'000;

/// Also for a link to a file that does not exist yet.
inline std::string past_links(const std::string& name) {
    constexpr int most_links = 40;
    std::filesystem::path file = file_path(name);
    std::error_code failure;
    for (int link = 0; link < most_links && is_symlink(file, failure); ++link) {
        file = file.parent_path() / read_symlink(file, failure);
    }
    return file_name(file);
}

inline std::string draft_name(const std::string& name, int number) {
    // Leaves room for the ending within the 255 bytes that a name may have.
    constexpr std::size_t longest_stem = 200;
    const std::filesystem::path target = file_path(name);
    const std::string stem(first_bytes(file_name(target.filename()), longest_stem));
    return file_name(target.parent_path() / file_path("." + stem + ".throng-draft-" + std::to_string(number)));
}

} // namespace throng::detail
