#pragma once

#include <game/editor/document/version.hpp>

#include <functional>
#include <utility>

namespace throng::editor {

/// Changes a copy of the file's root. It may throw Error to refuse.
using Edit = std::function<void(Value& root)>;
using VersionRef = std::shared_ptr<const Version>;

/// What the edit makes of it, errors and all: for a change that takes several steps. Throws Error if it has no root.
VersionRef edited(const Version& version, const Edit& edit);

/// A file being edited: its text, the texts that undo and redo lead to, and what is on the disk.
class Draft {
public:
    /// A file that does not exist starts as a small level, not yet saved. Throws Error for one that cannot be read, or
    /// that has no folder to be saved in. The registry must outlive it.
    Draft(std::string file, const Registry& registry);

    const std::string& file() const { return file_; }
    const std::shared_ptr<const Version>& now() const { return now_; }
    /// The last that had no errors; null if there has been none.
    const std::shared_ptr<const Version>& sound() const { return sound_; }

    /// Throws Error, and changes nothing, for an edit that would put an error into a file that has none.
    void change(const Edit& edit);
    /// The same, for a version that was `edited` from `base`.
    void change_to(VersionRef version);
    /// Until `end_gesture`, each change takes the place of the one before, so that a drag is one step to undo.
    void begin_gesture() { gesture_ = base_ = now_; }
    /// Keeps what the gesture has done so far: its further changes start from here.
    void settle() { base_ = now_; }
    /// What the next change starts from.
    const std::shared_ptr<const Version>& base() const { return gesture_ ? base_ : now_; }
    void end_gesture();
    void cancel_gesture();
    bool in_gesture() const { return gesture_ != nullptr; }

    /// What the last change or gesture started from, once; null if an undo, a redo or a load has come since.
    std::shared_ptr<const Version> take_edited() { return std::exchange(edited_, nullptr); }

    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    void undo() { travel(undo_, redo_); }
    void redo() { travel(redo_, undo_); }

    /// Whether closing it would lose something.
    bool modified() const { return now_->text != saved_text_ || deleted_outside(); }
    bool exists() const { return saved_bytes_.has_value(); }
    /// Whether something else has written the file since it was last loaded or saved here.
    bool changed_outside() const;
    bool deleted_outside() const;
    /// Takes the file as it is now, as a step that can be undone. Throws Error if it cannot be read.
    void load();
    /// Reads the same text again, for when a file that it uses has changed.
    void refresh() { show(now_->text); }
    /// All at once, in the encoding that the file has. Throws Error.
    void save();

private:
    void show(std::string text);
    void show(std::shared_ptr<const Version> version);
    void remember(const std::string& text);
    void travel(std::vector<std::string>& from, std::vector<std::string>& to);

    std::string file_;
    const Registry& registry_;
    std::shared_ptr<const Version> now_;
    std::shared_ptr<const Version> sound_;
    std::shared_ptr<const Version> gesture_; ///< What it started from.
    std::shared_ptr<const Version> base_;
    std::shared_ptr<const Version> edited_;
    std::vector<std::string> undo_;
    std::vector<std::string> redo_;
    std::optional<std::string> saved_bytes_;
    std::string saved_text_;
};

} // namespace throng::editor
