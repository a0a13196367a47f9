#pragma once

#include <game/view/screens/file_watch.hpp>
#include <game/view/session.hpp>

#include <throng/scene/scene.hpp>

namespace throng::view {

/// The scene's own file, if it has one, and those that it names.
std::vector<std::string> files_of(const Scene& scene);

/// Keeps a screen up to date with its files, with the session's sprites, and with the stock creeps, towers and powers.
class Reloader {
public:
    /// Reads everything again and returns the files now used; or throws Error, and leaves what was there.
    using Load = std::function<std::vector<std::string>()>;

    /// The session must outlive it.
    Reloader(Session& session, std::vector<std::string> files);

    /// Calls `load` after a save. While that fails it is tried again now and then, because the cure may be a file that
    /// is not watched yet.
    void update(double seconds, const Load& load);
    /// For a `load`: puts `fresh` in the place of the battle or simulation that others refer to, and gives it a new
    /// view. If that throws Error, both stay as they were.
    template <class Subject, class View>
    void swap_in(Subject& subject, Subject fresh, const Scene& scene, std::unique_ptr<View>& view) {
        std::swap(subject, fresh);
        try {
            view = std::make_unique<View>(scene, subject, session_.sprites());
        } catch (const Error&) {
            std::swap(subject, fresh);
            throw;
        }
    }
    /// Calls `steps` unless they have thrown Error since the last good save. Such an error is shown, too.
    void guard(const std::function<void()>& steps);
    /// Call it after saving a file yourself, so that it is not loaded again.
    void accept(const std::string& file) { watch_.accept(file); }

    /// Shows what is wrong, with the screen's own `faults`, or else for a moment that a save was taken in.
    void show(const Box& room, std::span<const Diagnostic> faults = {});
    std::span<const Diagnostic> problems() const { return problems_; }

private:
    void watch();
    void reload(const Load& load);
    void note(const Error& error);

    Session& session_;
    std::vector<std::string> files_;
    FileWatch watch_;
    std::size_t sprites_watched_ = 0;
    std::vector<std::string> unread_; ///< Saved since the last load that worked.
    std::vector<Diagnostic> problems_;
    bool halted_ = false;
    double until_retry_ = 0;
    std::string news_;
    double news_seconds_ = 0;
};

} // namespace throng::view
