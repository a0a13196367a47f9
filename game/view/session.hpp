#pragma once

#include <game/rules/profile.hpp>
#include <game/view/sound/speaker.hpp>
#include <game/view/ui/ui.hpp>

#include <throng/particles/registry.hpp>
#include <throng/render/camera.hpp>

#include <functional>

namespace throng::view {

/// Where a screen has room for the session's notices. They are stacked from `at`, away from the anchor's side.
struct NoticePlace {
    Vec2 at;
    Vec2 anchor; ///< As in TextStyle.
    float widest;
};

/// What fills the window.
class Screen {
public:
    Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    virtual ~Screen() = default;

    /// Takes the player's input, fills the canvas and lays out its interface. `seconds` have passed since the last.
    virtual void frame(const Canvas& canvas, double seconds) = 0;
    /// Takes the steps that are due, on another thread while the frame is painted and shown: it must leave the Ui, the
    /// canvas and the window alone.
    virtual void advance(double /*seconds*/) {}
    /// Saves what the player would lose if the program were killed now, and goes on.
    virtual void keep() {}
    /// It is about to be replaced, or the game to end.
    virtual void leave() {}
    /// The window is being closed. One that has unsaved work refuses, asks, and calls Session::quit itself.
    virtual bool may_quit() { return true; }
    /// Whether a level that is dropped on it may be played at once, as no work would be lost.
    virtual bool gives_way() { return false; }
    /// The game must end with nobody to ask. Puts unsaved work somewhere safe, and returns a sentence that says where.
    virtual std::string rescue() { return {}; }
    virtual NoticePlace notice_place(Vec2 size) const { return {{size.x / 2, 104}, {0.5F, 0}, 648}; }

    /// What it shows, and how; null if it has none.
    virtual const Simulation* simulation() const { return nullptr; }
    virtual const game::Battle* battle() const { return nullptr; }
    virtual Camera camera() const { return {}; }
};

/// One sitting at the game: the screen that is open, and what all screens share. It needs no window.
class Session {
public:
    using Opener = std::function<std::unique_ptr<Screen>(Session&)>;
    using TakeDrop = std::function<Opener(Session&, std::span<const std::string> files)>;

    /// `settings` are those that each scene and battle starts from.
    Session(Registry registry, Settings settings, std::string profile_folder);

    /// Replaces the screen now. Throws what the opener throws.
    void open(const Opener& opener);
    /// Replaces it at the start of the next frame. If that fails, the player is told and the screen stays.
    void go(Opener opener) { next_ = std::move(opener); }
    /// `take` gets the files of each drop, puts what they hold into the menu, and returns how to open that, which is
    /// done in the next frame. If either throws Error, its problems are shown until the player closes them.
    void on_drop(TakeDrop take) { take_drop_ = std::move(take); }
    /// Calls `show` when the canvas is complete.
    void frame(const Canvas& canvas, const Input& given, double seconds, const std::function<void()>& show = {});
    /// Between frames: saves the battle, in mid-wave too, if it has changed; and the settings.
    void keep();
    /// The same, and pauses it: the player has turned away, and may not come back.
    void suspend();
    void quit();
    /// For a signal. What the user should know goes to stderr.
    void quit_unasked();
    bool ended() const { return ended_; }

    /// Reads those of the files again that are its sprites or its stock creeps, towers and powers, and calls `then`.
    /// Throws Error from either, and the registry then stays as it was.
    void reload(std::span<const std::string> files, const std::function<void()>& then);

    /// Shows a sentence for a few seconds.
    void notify(std::string text, double seconds = 3);
    /// The same, for long enough to read a fault or to decide something.
    void complain(std::string text);
    void complain(const std::exception& error);
    /// The same for good news.
    void tell(std::string text);
    /// Settles the preferences that `preferences()` has changed, and stores them.
    void store_preferences() { profile_.set_preferences(preferences_); }

    /// The address of the web page that the game runs in, without a fragment; empty on a desktop.
    const std::string& page() const { return page_; }
    void set_page(std::string address) { page_ = std::move(address); }
    const Registry& registry() const { return registry_; }
    const Settings& settings() const { return settings_; }
    /// Of the player's files.
    const std::string& folder() const { return folder_; }
    game::Profile& profile() { return profile_; }
    game::Preferences& preferences() { return preferences_; }
    Sprites& sprites() { return sprites_; }
    Ui& ui() { return ui_; }
    Speaker& speaker() { return speaker_; }
    /// What was wrong with the last drop, for as long as that is shown.
    std::span<const Diagnostic> refusals() const { return refusals_; }
    const Screen& screen() const { return *screen_; }
    double frame_rate() const { return 1 / frame_seconds_; }

private:
    struct Message {
        std::string text;
        double seconds_left;
        Colour colour = theme::bad;
    };

    void take_drop(std::span<const std::string> files);
    void open_next();
    void conduct_music(bool hidden);
    void tell_problems();
    void tell_if_full();
    void show_messages(double seconds);

    Registry registry_;
    Settings settings_;
    std::string folder_;
    game::Profile profile_;
    game::Preferences preferences_;
    Sprites sprites_;
    Ui ui_;
    Speaker speaker_;
    std::unique_ptr<Screen> screen_;
    Opener next_;
    bool next_was_dropped_ = false;
    TakeDrop take_drop_;
    std::vector<Diagnostic> refusals_; ///< Of the last drop. They take the screen's place until they are closed.
    std::string page_;
    bool suspended_ = false; ///< Since the last frame.
    std::vector<Message> messages_;
    bool was_full_ = false; ///< Whether the screen's world had refused a birth by the last frame.
    double frame_seconds_ = 1. / 60;
    bool ended_ = false;
};

class Window;

/// Waits for the window's next frame, and draws it.
void show_frame(Session& session, Window& window);

} // namespace throng::view
