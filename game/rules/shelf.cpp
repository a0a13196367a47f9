#include <game/rules/shelf.hpp>

#include <game/rules/pack.hpp>
#include <game/rules/profile_folder.hpp>
#include <game/rules/seal.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/core/spelling.hpp>
#include <throng/reflect/pack_folder.hpp>
#include <throng/scene/scene.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include <fcntl.h>

namespace throng::game {
namespace {

namespace fs = std::filesystem;

/// A title is often the default, so it takes the same roads too.
std::string identity_of(const Scene& scene) {
    std::string identity = scene.name;
    for (const PathRef& path : scene.paths.all()) {
        for (const PathPoint& point : path->design().points) {
            identity += ' ' + number_text(point.at.x) + ',' + number_text(point.at.y);
        }
    }
    return identity;
}

/// What was at `to` ends up at `from`, or beside it.
void put_in_place(const std::string& from, const std::string& to, std::error_code& failure) {
#ifdef RENAME_EXCHANGE
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0) {
        return;
    }
#endif
    std::error_code missing;
    fs::rename(to, from + ".old", missing);
    fs::rename(from, to, failure);
    if (failure) {
        fs::rename(from + ".old", to, missing);
    }
}

} // namespace

Shelf::Shelf(const std::string& profile_folder) {
    std::error_code failure;
    const fs::path folder = fs::path(profile_folder) / "packs";
    const fs::path real = fs::weakly_canonical(fs::absolute(folder, failure), failure);
    folder_ = failure ? folder : real;
}

CampaignLevel Shelf::add(const std::string& pack, const Registry& registry) const {
    constexpr std::size_t longest_stem = 60;
    const Unpacked unpacked(pack, folder_);
    const std::string stem = fs::path(unpacked.level()).stem();
    const std::string name = printable(first_bytes(stem, longest_stem)) + '-' +
                             digest_of(stem + '/' + identity_of(unpacked.try_level(registry)));
    const ProfileFolder::Turn turn{ProfileFolder(folder_)};
    // A saved battle is carried on from the level as it was, which needs the files that it had.
    std::error_code none_before;
    fs::copy(folder_of(name), unpacked.folder(), fs::copy_options::recursive | fs::copy_options::skip_existing,
             none_before);
    std::error_code failure;
    put_in_place(unpacked.folder(), folder_of(name), failure);
    if (failure) {
        throw Error("cannot keep the pack in " + folder_ + ": " + failure.message());
    }
    return {name, level_in(folder_of(name))};
}

std::vector<CampaignLevel> Shelf::levels() const {
    std::vector<CampaignLevel> levels;
    std::error_code missing;
    for (fs::directory_iterator entry(folder_, missing); !missing && entry != end(entry); entry.increment(missing)) {
        if (const fs::path& folder = entry->path(); folder.extension() == meta::pack_folder_ending) {
            try {
                levels.push_back({folder.stem(), level_in(folder)});
            } catch (const Error&) {
                levels.push_back({folder.stem(), folder}); // its card tells that it cannot be read
            }
        }
    }
    std::ranges::sort(levels, {}, &CampaignLevel::name);
    return levels;
}

void Shelf::remove(const std::string& name) const {
    std::error_code failure;
    fs::remove_all(folder_of(name), failure);
    if (failure) {
        throw Error("cannot remove " + folder_of(name) + ": " + failure.message());
    }
}

std::string Shelf::folder_of(const std::string& name) const {
    return folder_ + '/' + name + std::string(meta::pack_folder_ending);
}

} // namespace throng::game
