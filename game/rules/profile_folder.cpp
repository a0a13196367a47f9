#include <game/rules/profile_folder.hpp>

#include <game/rules/detail/part_of.hpp>
#include <game/rules/plain_words.hpp>

#include <throng/core/described.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace throng::game {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
/// A copy that was suspended in its turn must not hang the others. Without a turn, files are still replaced whole.
constexpr int longest_wait_ms = 3000;

void make_folder(const fs::path& folder) {
    std::error_code reported_by_the_write;
    fs::create_directories(folder, reported_by_the_write);
}

int open_folder(const std::string& folder) {
    make_folder(folder);
    return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

} // namespace

bool is_taken(const std::string& file) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(file, ignored));
}

ProfileFolder::Turn::Turn(const ProfileFolder& folder) : descriptor_(open_folder(folder.path_)) {
    for (int ms = 0; ms < longest_wait_ms && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; ++ms) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

ProfileFolder::Turn::~Turn() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

ProfileFolder::Found ProfileFolder::read(std::string_view name, const Take& take) {
    if (!has(name)) {
        return Found::nothing;
    }
    std::string bytes;
    try {
        bytes = read_bytes(path_of(name));
    } catch (const Error& error) {
        return leave_alone(name, problems_of(error).front().message);
    }
    try {
        const Value file = parse_json(std::move(bytes), path_of(name));
        if (from_value<double>(part_of(file, "version")) > format_version) {
            return leave_alone(name, "a newer Throng wrote it");
        }
        take(file);
        return Found::sound;
    } catch (const Error& error) {
        return set_aside(name, "damaged", problems_of(error).front().message);
    }
}

bool ProfileFolder::write(std::string_view name, Value content) {
    content.members.insert(content.members.begin(), {"version", {}, Value::of_number(format_version)});
    return write(name, [&](const std::string& path) { save_json(path, content); });
}

bool ProfileFolder::write(std::string_view name, const std::function<void(const std::string& path)>& save) {
    try {
        make_folder(fs::path(path_of(name)).parent_path());
        save(path_of(name));
        return true;
    } catch (const Error& error) {
        report(std::string("Could not save: ") + error.what());
        return false;
    }
}

void ProfileFolder::remove(std::string_view name) {
    std::error_code failure;
    fs::remove(path_of(name), failure);
    if (failure) {
        report("Could not remove " + path_of(name) + ": " + failure.message());
    }
}

bool ProfileFolder::has(std::string_view name) const {
    return is_taken(path_of(name));
}

std::optional<std::size_t> ProfileFolder::fingerprint(std::string_view name) const {
    try {
        return std::hash<std::string>()(read_bytes(path_of(name)));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::vector<std::string> ProfileFolder::names_in(std::string_view folder) const {
    std::vector<std::string> names;
    std::error_code missing;
    for (fs::directory_iterator entry(path_of(folder), missing); !missing && entry != end(entry);
         entry.increment(missing)) {
        if (entry->path().extension() == ".json") {
            names.push_back((folder / entry->path().filename()).string());
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::string ProfileFolder::path_of(std::string_view name) const {
    return (fs::path(path_) / name).string();
}

std::vector<std::string> ProfileFolder::take_problems() {
    return std::exchange(problems_, {});
}

ProfileFolder::Found ProfileFolder::leave_alone(std::string_view name, const std::string& reason) {
    report("Could not read " + path_of(name) + ": " + reason + ". It is left as it is, and nothing is saved in it");
    return Found::untouchable;
}

ProfileFolder::Found ProfileFolder::set_aside(std::string_view name, const std::string& state,
                                              const std::string& reason) {
    const std::string file = path_of(name);
    std::string aside = file + '.' + state;
    for (int number = 2; is_taken(aside); ++number) {
        aside = fmt::format("{}.{}-{}", file, state, number);
    }
    std::error_code failure;
    fs::rename(file, aside, failure);
    if (failure) {
        return leave_alone(name, reason);
    }
    report(std::string(name) + " is " + state + " (" + reason + "). It is kept as " + aside);
    return Found::nothing;
}

} // namespace throng::game
