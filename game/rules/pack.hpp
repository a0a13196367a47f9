// A pack is a zip file of a level, or a plain scene, and all that it uses, each under its own name, and of a note that
// names the level.
#pragma once

#include <game/rules/archive.hpp>

#include <throng/core/error.hpp>

#include <optional>

namespace throng {
class Registry;
struct Scene;
} // namespace throng

namespace throng::game {

inline constexpr std::string_view pack_ending = ".throng";

/// With `from` replaced at the start of each file's name.
std::vector<Diagnostic> relocated(std::vector<Diagnostic> diagnostics, const std::string& from, const std::string& to);

struct PackSettings {
    std::string output;   ///< Without it, NAME.throng beside the level.
    bool outside = false; ///< Whether files from outside the level's folder may be taken.
};

struct PackReport {
    std::string file;
    std::vector<std::string> contents; ///< The level and what it uses, as they are called in the pack.
    std::size_t bytes = 0;
};

/// The level uses these files from outside its folder, and nobody has allowed that.
class OutsideFiles : public Error {
public:
    explicit OutsideFiles(std::vector<std::string> outside);

    std::vector<std::string> files;
};

/// The files of a pack of the level, with this text, and of those that it uses. Throws Error.
Archive pack_contents(const std::string& level, const std::string& text, std::vector<std::string> used);
/// Of the level as it is on the disk, having seen that it loads from them alone. Throws OutsideFiles, InputError for a
/// fault of the level, or Error.
Archive pack_contents(const std::string& level, const Registry& registry, bool outside = false);
/// Writes those, and throws likewise. Replaces nothing but a pack.
PackReport pack_level(const std::string& level, const Registry& registry, const PackSettings& settings = {});

/// By its ending or its first bytes. It may yet be damaged.
bool is_pack(const std::string& file);

/// A pack's files, in a folder that goes when this does. Loading them reads nothing outside it.
class Unpacked {
public:
    /// The folder is made in `place`, or else among the temporary files. Throws InputError, or Error if it cannot
    /// write.
    explicit Unpacked(const std::string& pack, const std::string& place = "");
    /// Messages call the pack `name`.
    Unpacked(const Archive& files, std::string name, const std::string& place = "");
    Unpacked(const Unpacked&) = delete;
    Unpacked& operator=(const Unpacked&) = delete;
    ~Unpacked();

    std::string folder() const;
    std::string level() const { return folder() + '/' + level_; }
    /// Throws InputError if the level cannot be played.
    Scene try_level(const Registry& registry) const;
    /// With the files called PACK/NAME, since nobody will find the folder.
    std::vector<Diagnostic> in_pack(std::vector<Diagnostic> diagnostics) const;

private:
    std::string pack_;
    std::string scratch_;
    std::string level_;
};

/// The name of the level among a pack's files. Throws Error if it has none.
std::string level_among(const Archive& files);
/// The level of a pack's folder. Throws Error if it has none.
std::string level_in(const std::string& folder);

/// A file to load a scene from: the one given, or for as long as this lives, the level of that pack.
class SceneSource {
public:
    SceneSource(const std::string& file, const Registry& registry);

    const std::string& file() const { return file_; }

private:
    std::optional<Unpacked> unpacked_;
    std::string file_;
};

} // namespace throng::game
