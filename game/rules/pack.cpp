#include <game/rules/pack.hpp>

#include <game/rules/archive.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/tryout.hpp>
#include <game/rules/used_files.hpp>

#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>
#include <throng/reflect/pack_folder.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
#include <throng/script/script.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace throng::game {
namespace {

namespace fs = std::filesystem;

constexpr const char* note_name = "throng-pack.json";
constexpr int pack_version = 1;

std::string level_named_in(std::string note_text) {
    const Value note = parse_json(std::move(note_text), note_name);
    const Value* const version = note.find("version");
    const Value* const level = note.find("level");
    if (version != nullptr && version->number > pack_version) {
        throw Error("a newer Throng made this pack");
    }
    return level != nullptr ? level->text : "";
}

std::string new_scratch_folder(const std::string& place) {
    std::error_code failure;
    const fs::path parent = place.empty() ? fs::temp_directory_path(failure) : fs::path(place);
    fs::create_directories(parent, failure);
    std::string folder = fs::weakly_canonical(fs::absolute(parent, failure), failure) / ".throng-XXXXXX";
    if (failure || mkdtemp(folder.data()) == nullptr) {
        throw Error("cannot unpack into " + (place.empty() ? "the temporary folder" : place) + ": " +
                    (failure ? failure.message() : std::generic_category().message(errno)));
    }
    return folder;
}

/// Removes a folder, with all that is in it, unless it has been emptied of its name by then.
struct DoomedFolder {
    explicit DoomedFolder(std::string folder) : name(std::move(folder)) {}
    DoomedFolder(const DoomedFolder&) = delete;
    DoomedFolder& operator=(const DoomedFolder&) = delete;
    ~DoomedFolder() {
        std::error_code ignored;
        fs::remove_all(name, ignored);
    }

    std::string name;
};

std::string pack_folder_in(const std::string& scratch) {
    return scratch + "/files" + std::string(meta::pack_folder_ending);
}

void write_out(const Archive& files, const fs::path& folder) {
    for (const auto& [name, bytes] : files) {
        std::error_code reported_by_the_write;
        fs::create_directories((folder / name).parent_path(), reported_by_the_write);
        save_text(folder / name, bytes);
    }
}

/// Throws InputError unless it is a level that can be played, or a scene that runs.
Scene tried_level(const std::string& file, const Registry& registry) {
    Scene scene = load_scene(file, registry);
    if (std::vector<Diagnostic> faults = script_faults(Tryout(scene, registry).simulation()); !faults.empty()) {
        throw InputError(std::move(faults));
    }
    return scene;
}

fs::path plain_path(const std::string& file) {
    return fs::absolute(file).lexically_normal();
}

bool lies_within(const fs::path& file, const fs::path& folder) {
    const fs::path way = file.lexically_relative(folder);
    return !way.empty() && *way.begin() != "..";
}

void expect_inside(const std::vector<std::string>& files, const std::string& level) {
    const fs::path real_folder = fs::weakly_canonical(fs::absolute(level).parent_path());
    std::vector<std::string> outside;
    for (const std::string& file : files) {
        const fs::path real = fs::weakly_canonical(file);
        if (!lies_within(plain_path(file), plain_path(level).parent_path())) {
            outside.push_back(plain_path(file));
        } else if (!lies_within(real, real_folder)) {
            outside.push_back(fmt::format("{} (by the link {})", real.string(), plain_path(file).string()));
        }
    }
    if (!outside.empty()) {
        throw OutsideFiles(std::move(outside));
    }
}

/// The innermost folder that holds them all. From there, each finds the others by the names that it has for them.
fs::path root_of(const std::vector<std::string>& files) {
    fs::path root = plain_path(files.front()).parent_path();
    for (const std::string& file : files) {
        while (!lies_within(plain_path(file), root)) {
            root = root.parent_path();
        }
    }
    return root;
}

Archive read_pack(const std::string& pack) {
    try {
        return read_archive(pack);
    } catch (const Error& error) {
        throw InputError(whole_file(pack), error.what());
    }
}

void expect_replaceable(const std::string& output) {
    try {
        if (std::error_code unknown; fs::is_regular_file(output, unknown) && !fs::is_empty(output, unknown)) {
            level_among(read_archive(output));
        }
    } catch (const Error&) {
        throw Error(output + " is not a sound pack, so it is left alone; choose another name, or remove it");
    }
}

} // namespace

OutsideFiles::OutsideFiles(std::vector<std::string> outside)
    : Error(fmt::format("the level uses {} from outside its folder: {}. Move {} in, or let `throng pack` take {} with "
                        "--outside",
                        outside.size() == 1 ? "a file" : "files", fmt::join(outside, ", "),
                        outside.size() == 1 ? "it" : "them", outside.size() == 1 ? "it" : "them")),
      files(std::move(outside)) {}

Archive pack_contents(const std::string& level, const std::string& text, std::vector<std::string> used) {
    used.push_back(level);
    const fs::path root = root_of(used);
    const std::string level_name = plain_path(level).lexically_relative(root);
    Value note = Value::of_object();
    note.set("version", Value::of_number(pack_version));
    note.set("level", Value::of_text(level_name));
    Archive files{{note_name, to_json(note)}};
    const auto add = [&](const std::string& name, const std::string& bytes) {
        if (files.emplace(name, bytes).first->second != bytes) {
            throw Error("two files would be called " + in_quotes(name) + " in the pack; rename one");
        }
    };
    add(level_name, text);
    used.pop_back();
    for (const std::string& file : used) {
        add(plain_path(file).lexically_relative(root), read_bytes(file));
    }
    return files;
}

Archive pack_contents(const std::string& level, const Registry& registry, bool outside) {
    std::vector<std::string> used = files_used_by(tried_level(level, registry));
    if (!outside) {
        expect_inside(used, level);
    }
    Archive files = pack_contents(level, read_bytes(level), used);
    used.push_back(level);
    Unpacked(files, root_of(used)).try_level(registry);
    return files;
}

PackReport pack_level(const std::string& level, const Registry& registry, const PackSettings& settings) {
    if (is_pack(level)) {
        throw Error(level + " is a pack already");
    }
    const Archive files = pack_contents(level, registry, settings.outside);
    PackReport packed{settings.output.empty() ? fs::path(level).replace_extension(pack_ending).string()
                                              : settings.output};
    for (const auto& file : files) {
        if (file.first != note_name) {
            packed.contents.push_back(file.first);
        }
    }
    const std::string bytes = zipped(files);
    expect_replaceable(packed.file);
    save_text(packed.file, bytes);
    packed.bytes = bytes.size();
    return packed;
}

bool is_pack(const std::string& file) {
    std::string start(2, 0);
    if (std::error_code unknown; fs::is_regular_file(file, unknown)) { // a pipe can be read only once
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return start == "PK" || file.ends_with(pack_ending);
}

Unpacked::Unpacked(const std::string& pack, const std::string& place) : Unpacked(read_pack(pack), pack, place) {}

Unpacked::Unpacked(const Archive& files, std::string name, const std::string& place) : pack_(std::move(name)) {
    try {
        level_ = level_among(files);
    } catch (const Error& error) {
        throw InputError(whole_file(pack_), error.what());
    }
    DoomedFolder scratch(new_scratch_folder(place));
    write_out(files, pack_folder_in(scratch.name));
    scratch_ = std::exchange(scratch.name, "");
}

Unpacked::~Unpacked() {
    const DoomedFolder scratch(scratch_);
}

std::string Unpacked::folder() const {
    return pack_folder_in(scratch_);
}

Scene Unpacked::try_level(const Registry& registry) const {
    try {
        Scene scene = tried_level(level(), registry);
        files_used_by(scene);
        return scene;
    } catch (const InputError& error) {
        throw InputError(in_pack(error.diagnostics()));
    }
}

std::vector<Diagnostic> Unpacked::in_pack(std::vector<Diagnostic> diagnostics) const {
    return relocated(std::move(diagnostics), folder() + '/', fs::path(pack_) / "");
}

std::vector<Diagnostic> relocated(std::vector<Diagnostic> diagnostics, const std::string& from, const std::string& to) {
    std::map<const Document*, std::shared_ptr<const Document>> renamed;
    const std::vector<Diagnostic> originals = diagnostics; // keeps their documents, and so the keys, alive
    for (Diagnostic& each : diagnostics) {
        if (auto& document = each.location.document; document && document->name.starts_with(from)) {
            auto& copy = renamed[document.get()];
            if (!copy) {
                copy = std::make_shared<Document>(Document{to + document->name.substr(from.size()), document->text});
            }
            document = copy;
        }
    }
    return diagnostics;
}

std::string level_among(const Archive& files) {
    if (!files.contains(note_name)) {
        throw Error(fmt::format("this zip file is no pack, as it has no {}; `throng pack LEVEL` makes one", note_name));
    }
    std::string level = level_named_in(files.at(note_name));
    if (!files.contains(level)) {
        throw Error("this pack does not hold its level, " + in_quotes(level));
    }
    return level;
}

std::string level_in(const std::string& folder) {
    return folder + '/' + level_named_in(read_bytes(folder + '/' + note_name));
}

SceneSource::SceneSource(const std::string& file, const Registry& registry) : file_(file) {
    if (is_pack(file)) {
        unpacked_.emplace(file).try_level(registry);
        file_ = unpacked_->level();
    }
}

} // namespace throng::game
