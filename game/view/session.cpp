#include <game/view/session.hpp>

#include <game/rules/data_folder.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/rulebook.hpp>
#include <game/view/hud/problem_banner.hpp>
#include <game/view/ui/widgets.hpp>
#include <game/view/window.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/core/workers.hpp>

#include <cstdio>
#include <utility>

namespace throng::view {
namespace {

constexpr std::size_t most_messages = 3;
constexpr double problem_seconds = 12;
constexpr double news_seconds = 8;

void warn(const std::string& sentence) {
    static_cast<void>(std::fputs(("warning: " + printable(sentence) + "\n").c_str(), stderr));
}

Settings for_drawing(Settings settings) {
    settings.interpolate = true;
    if (!settings.workers) {
        settings.workers = make_thread_pool(settings.threads);
    }
    return settings;
}

} // namespace

Session::Session(Registry registry, Settings settings, std::string profile_folder)
    : registry_(std::move(registry)), settings_(for_drawing(std::move(settings))), folder_(std::move(profile_folder)),
      profile_(folder_), preferences_(profile_.preferences()), sprites_(game::data_folder() + "/sprites"),
      ui_(sprites_, *settings_.workers) {
    try {
        speaker_.set_music(load_score(game::data_folder() + "/music.json"));
    } catch (const Error& error) {
        complain(error);
    }
}

void Session::open(const Opener& opener) {
    if (screen_) {
        screen_->leave();
    }
    screen_ = opener(*this);
}

void Session::take_drop(std::span<const std::string> files) {
    refusals_.clear();
    try {
        if (Opener opener = take_drop_(*this, files); screen_->gives_way()) {
            go(std::move(opener));
            next_was_dropped_ = true;
        } else {
            complain("It is not opened now. A level waits in the menu, under Play and then Packs.");
        }
    } catch (const Error& error) {
        refusals_ = game::problems_of(error);
        suspend();
    }
}

void Session::open_next() {
    const bool dropped = std::exchange(next_was_dropped_, false);
    try {
        open(std::exchange(next_, nullptr));
    } catch (const Error& error) {
        if (dropped) {
            refusals_ = game::problems_of(error);
            suspend();
        } else {
            complain(error);
        }
    }
}

void Session::frame(const Canvas& canvas, const Input& given, double seconds, const std::function<void()>& show) {
    if (next_) {
        open_next();
    }
    if (take_drop_ && !given.dropped.empty()) {
        take_drop(given.dropped);
    }
    Input input = given;
    input.hidden = input.hidden || (refusals_.empty() && std::exchange(suspended_, false)); // which pauses any screen
    frame_seconds_ += (std::min(seconds, 1.) - frame_seconds_) * 0.05;
    seconds = input.hidden ? 0 : seconds;
    speaker_.set_volume(preferences_.volume);
    ui_.begin(canvas, input, preferences_.ui_scale, seconds);
    if (ui_.take_key(fullscreen_key)) {
        preferences_.fullscreen = !preferences_.fullscreen;
        store_preferences();
    }
    const bool refusing = !refusals_.empty();
    if (!refusing) {
        screen_->frame(canvas, seconds);
    } else if (problem_page(ui_, refusals_)) {
        refusals_.clear();
    }
    conduct_music(input.hidden);
    if (ui_.clicked()) {
        speaker_.play(Sound::click);
    }
    if (input.quit && screen_->may_quit()) {
        quit();
    }
    tell_problems();
    tell_if_full();
    show_messages(seconds);
    const auto finish = [&] {
        ui_.paint(canvas);
        if (show) {
            show();
        }
    };
    settings_.workers->run_beside(finish, [&] {
        if (!ended_ && !next_ && !refusing) { // what it has saved on leaving must stay true
            screen_->advance(seconds);
        }
    });
}

void Session::keep() {
    if (screen_ && !ended_) {
        screen_->keep();
    }
    store_preferences();
}

void Session::suspend() {
    keep();
    suspended_ = true;
}

void Session::quit() {
    screen_->leave();
    store_preferences();
    ended_ = true;
}

void Session::quit_unasked() {
    if (const std::string rescued = screen_->rescue(); !rescued.empty()) {
        warn(rescued);
    }
    quit();
    tell_problems();
}

void Session::conduct_music(bool hidden) {
    const game::Battle* const battle = screen_->battle();
    const bool silent = hidden || (battle == nullptr && screen_->simulation() != nullptr); // a scene, or the editor
    const bool in_wave = battle != nullptr && battle->outcome() == game::Outcome::running && battle->fighting();
    speaker_.conduct(in_wave ? Mood::wave : Mood::calm, silent ? 0 : preferences_.music);
}

void Session::tell_problems() {
    for (std::string& problem : profile_.take_problems()) {
        warn(problem); // the window may be about to close
        complain(std::move(problem));
    }
}

void Session::reload(std::span<const std::string> files, const std::function<void()>& then) {
    const std::vector<std::string> kinds = game::stock_kind_files();
    Registry before = registry_;
    try {
        if (std::find_first_of(files.begin(), files.end(), kinds.begin(), kinds.end()) != files.end()) {
            game::reload_stock_kinds(registry_);
        }
        for (const std::string& file : files) {
            sprites_.reload(file);
        }
        ui_.forget_icons();
        then();
    } catch (const Error&) {
        registry_ = std::move(before);
        throw;
    }
}

void Session::notify(std::string text, double seconds) {
    std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
    if (messages_.size() == most_messages) {
        messages_.erase(messages_.begin());
    }
    messages_.push_back({std::move(text), seconds});
}

void Session::complain(std::string text) {
    notify(std::move(text), problem_seconds);
}

void Session::complain(const std::exception& error) {
    complain(game::in_plain_words(error));
}

void Session::tell(std::string text) {
    notify(std::move(text), news_seconds);
    messages_.back().colour = theme::good;
}

void Session::tell_if_full() {
    const Simulation* const simulation = screen_->simulation();
    const bool full = simulation != nullptr && simulation->census().refused > 0;
    if (!std::exchange(was_full_, full) && full) {
        complain("The world is full, with " + counted(simulation->settings().capacity, "particle") +
                 ". No more are born until there is room.");
    }
}

void Session::show_messages(double seconds) {
    constexpr float between = 6;
    NoticePlace place = screen_->notice_place(ui_.size());
    ui_.set_layer(Layer::front);
    for (Message& message : messages_) {
        const Box box = banner(ui_, place.at, place.anchor, message.text, message.colour, place.widest);
        place.at.y = place.anchor.y > 0 ? box.min.y - between : box.max.y + between;
        message.seconds_left -= std::min(seconds, 0.1);
    }
    std::erase_if(messages_, [](const Message& message) { return message.seconds_left <= 0; });
}

void show_frame(Session& session, Window& window) {
    const double seconds = window.await_frame();
    window.set_fullscreen(session.preferences().fullscreen);
    const Input& input = window.poll();
    session.frame(window.canvas(), input, seconds, [&window] { window.present(); });
    window.grant(session.ui().wishes());
}

} // namespace throng::view
