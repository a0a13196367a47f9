#include <game/rules/shelf.hpp>

#include <game/rules/pack.hpp>
#include <game/rules/profile_folder.hpp>
#include <game/rules/seal.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>
#include <throng/reflect/pack_folder.hpp>
#include <throng/scene/json.hpp>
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

/// Adds the file that each text in `value` may name: the one in the level's folder, or else the one of that name among
/// the companions, which have lost their folders.
void add_named_files(const Value& value, const fs::path& folder, const Archive& companions, Archive& files) {
    std::string written = value.text;
    std::replace(written.begin(), written.end(), '\\', '/');
    if (const fs::path name = fs::path(written).lexically_normal();
        name.has_filename() && name.is_relative() && *name.begin() != "..") {
        if (std::error_code unknown; fs::is_regular_file(fs::symlink_status(folder / name, unknown))) {
            files[name] = read_bytes(folder / name);
        } else if (const auto found = companions.find(name.filename()); found != companions.end()) {
            files[name] = found->second;
        }
    }
    for (const Value& item : value.items) {
        add_named_files(item, folder, companions, files);
    }
    for (const Value::Member& member : value.members) {
        add_named_files(member.value, folder, companions, files);
    }
}

/// What was at `to` ends up at `from`, or beside it.
void put_in_place(const std::string& from, const std::string& to) {
#ifdef RENAME_EXCHANGE
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE) == 0) {
        return;
    }
#endif
    std::error_code missing;
    fs::rename(to, from + ".old", missing);
    std::error_code failure;
    fs::rename(from, to, failure);
    if (failure) {
        fs::rename(from + ".old", to, missing);
        throw Error("cannot keep the pack in " + fs::path(to).parent_path().string() + ": " + failure.message());
    }
}

} // namespace

Shelf::Shelf(const std::string& profile_folder) {
    std::error_code failure;
    const fs::path folder = fs::path(profile_folder) / "packs";
    const fs::path real = fs::weakly_canonical(fs::absolute(folder, failure), failure);
    folder_ = failure ? folder : real;
}

std::string shelf_name(const std::string& level, const std::string& identity) {
    constexpr std::size_t longest_stem = 60;
    const std::string stem = fs::path(level).stem();
    return printable(first_bytes(stem, longest_stem)) + '-' + digest_of(stem + '/' + identity);
}

bool tells_of_missing_file(const Diagnostic& problem) {
    return problem.message.find("there is no file ") != std::string::npos ||
           problem.message.find(std::generic_category().message(ENOENT)) != std::string::npos;
}

Shelved Shelf::add(const std::string& pack, const Registry& registry) const {
    const Unpacked unpacked(pack, folder_);
    return put(unpacked, shelf_name(unpacked.level(), identity_of(unpacked.try_level(registry))));
}

Shelved Shelf::add_loose(const std::string& level, std::span<const std::string> companions,
                         const Registry& registry) const {
    const Value written = load_json(level);
    const Value* const title = written.find("name");
    const std::string name = shelf_name(level, "loose/" + (title != nullptr ? title->text : ""));
    const fs::path folder = fs::path(level).parent_path();
    try {
        return put(Unpacked(pack_contents(level, registry), folder, folder_), name);
    } catch (const InputError& error) {
        if (std::none_of(error.diagnostics().begin(), error.diagnostics().end(), tells_of_missing_file)) {
            throw;
        }
    }
    Archive loose;
    for (const std::string& file : companions) {
        loose[fs::path(file).filename()] = read_bytes(file);
    }
    Archive files = pack_contents(level, read_bytes(level), {});
    add_named_files(written, folder, loose, files);
    files.merge(loose);
    files.merge(contents(name));
    const Unpacked gathered(files, folder, folder_);
    gathered.try_level(registry);
    return put(Unpacked(pack_contents(gathered.level(), registry), folder, folder_), name);
}

void Shelf::take_back(const Shelved& level) const {
    if (level.replaced.empty()) {
        return remove(level.name);
    }
    const Unpacked before(level.replaced, level.name, folder_);
    const ProfileFolder::Turn turn{ProfileFolder(folder_)};
    put_in_place(before.folder(), folder_of(level.name));
}

std::string Shelf::adopt(const std::string& name, const Archive& files) const {
    const Archive own = contents(name);
    std::string all;
    bool differs = false;
    for (const auto& [file, bytes] : files) {
        const auto found = own.find(file);
        differs = differs || (found != own.end() && found->second != bytes);
        all += digest_of(file) + digest_of(bytes);
    }
    if (differs) {
        return adopt(name.substr(0, name.rfind('-')) + '-' + digest_of(name + all), files);
    }
    return put(Unpacked(files, name, folder_), name).name;
}

Archive Shelf::contents(const std::string& name) const {
    Archive files;
    std::error_code missing;
    for (fs::recursive_directory_iterator entry(folder_of(name), missing); !missing && entry != end(entry);
         entry.increment(missing)) {
        if (std::error_code unknown; fs::is_regular_file(entry->symlink_status(unknown))) {
            files[entry->path().lexically_relative(folder_of(name))] = read_bytes(entry->path());
        }
    }
    return files;
}

std::string Shelf::level_file(const std::string& name) const {
    try {
        return level_in(folder_of(name));
    } catch (const Error&) {
        return folder_of(name); // its card tells that it cannot be read
    }
}

Shelved Shelf::put(const Unpacked& unpacked, const std::string& name) const {
    const ProfileFolder::Turn turn{ProfileFolder(folder_)};
    // A saved battle is carried on from the level as it was, which needs the files that it had.
    std::error_code none_before;
    fs::copy(folder_of(name), unpacked.folder(), fs::copy_options::recursive | fs::copy_options::skip_existing,
             none_before);
    Archive replaced = contents(name);
    put_in_place(unpacked.folder(), folder_of(name));
    return {{name, level_in(folder_of(name))}, std::move(replaced)};
}

std::vector<CampaignLevel> Shelf::levels() const {
    std::vector<CampaignLevel> levels;
    std::error_code missing;
    for (fs::directory_iterator entry(folder_, missing); !missing && entry != end(entry); entry.increment(missing)) {
        if (const fs::path& folder = entry->path(); folder.extension() == meta::pack_folder_ending) {
            levels.push_back({folder.stem(), level_file(folder.stem())});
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
