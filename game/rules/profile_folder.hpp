#pragma once

#include <throng/core/value.hpp>

#include <functional>
#include <optional>

namespace throng::game {

/// Whether anything has that name, be it a link to nothing.
bool is_taken(const std::string& file);

/// A folder of JSON files that each have a `version`, which several copies of the game may share. Nothing here throws
/// for a bad file or a full disk, and nothing that could not be read is overwritten or removed.
class ProfileFolder {
public:
    /// Other copies of the game wait while one lives, so that a file can be read, changed and written back.
    class Turn {
    public:
        explicit Turn(const ProfileFolder& folder);
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

    private:
        int descriptor_;
    };

    enum class Found {
        nothing, ///< Or a damaged file, which now has another name.
        sound,
        untouchable, ///< It is of a newer version, or could not be opened.
    };
    /// It throws Error for a damaged file.
    using Take = std::function<void(const Value& file)>;

    explicit ProfileFolder(std::string path) : path_(std::move(path)) {}

    Found read(std::string_view name, const Take& take);
    /// Has `save` write the file at its path. Call it in a turn in which `read` did not find the file untouchable.
    bool write(std::string_view name, const std::function<void(const std::string& path)>& save);
    /// The same for an object, which gets its version.
    bool write(std::string_view name, Value content);
    void remove(std::string_view name);
    /// Renames it to NAME.`state`, and says so. Returns `nothing`, or `untouchable` if that fails.
    Found set_aside(std::string_view name, const std::string& state, const std::string& reason);
    bool has(std::string_view name) const;
    /// The `std::hash` of its bytes, if they can be read.
    std::optional<std::size_t> fingerprint(std::string_view name) const;
    /// Of the JSON files in a folder within this one, in order.
    std::vector<std::string> names_in(std::string_view folder) const;
    std::string path_of(std::string_view name) const;

    void report(std::string problem) { problems_.push_back(std::move(problem)); }
    std::vector<std::string> take_problems();

private:
    Found leave_alone(std::string_view name, const std::string& reason);

    std::string path_;
    std::vector<std::string> problems_;
};

} // namespace throng::game
