#include <game/view/screens/reloader.hpp>

#include <game/rules/rulebook.hpp>
#include <game/view/hud/problem_banner.hpp>
#include <game/view/ui/widgets.hpp>

#include <cstdio>

namespace throng::view {
namespace {

/// In seconds.
constexpr double between_retries = 1;
constexpr double news_lasts = 1.5;

} // namespace

std::vector<std::string> files_of(const Scene& scene) {
    std::vector<std::string> files = scene.files;
    if (scene.location.document) {
        files.push_back(scene.location.document->name);
    }
    return files;
}

Reloader::Reloader(Session& session, std::vector<std::string> files) : session_(session), files_(std::move(files)) {
    watch();
}

void Reloader::watch() {
    std::vector<std::string> all = session_.sprites().files();
    sprites_watched_ = all.size();
    const std::vector<std::string> kinds = game::stock_kind_files();
    all.insert(all.end(), kinds.begin(), kinds.end());
    all.insert(all.end(), files_.begin(), files_.end());
    watch_.watch(all);
}

void Reloader::update(double seconds, const Load& load) {
    if (session_.sprites().count() != sprites_watched_) {
        watch();
    }
    const std::vector<std::string> saved = watch_.saved(seconds);
    for (const std::string& file : saved) {
        std::erase(unread_, file);
        unread_.push_back(file);
    }
    news_seconds_ -= std::min(seconds, 0.1);
    until_retry_ -= seconds;
    if (!saved.empty() || (!unread_.empty() && until_retry_ <= 0)) {
        reload(load);
    }
}

void Reloader::reload(const Load& load) {
    until_retry_ = between_retries;
    try {
        session_.reload(unread_, [&] { files_ = load(); });
    } catch (const Error& error) {
        return note(error);
    }
    news_ = "Reloaded " + unread_.back().substr(unread_.back().rfind('/') + 1);
    news_seconds_ = news_lasts;
    unread_.clear();
    problems_.clear();
    halted_ = false;
    watch();
}

void Reloader::guard(const std::function<void()>& steps) {
    try {
        if (!halted_) {
            steps();
        }
    } catch (const Error& error) {
        halted_ = true;
        note(error);
    }
}

void Reloader::note(const Error& error) {
    std::vector<Diagnostic> problems = game::problems_of(error);
    const auto same = [](const Diagnostic& a, const Diagnostic& b) { return a.text() == b.text(); };
    if (!std::equal(problems.begin(), problems.end(), problems_.begin(), problems_.end(), same)) {
        for (const Diagnostic& problem : problems) {
            std::fputs((problem.text() + '\n').c_str(), stderr); // all of them, for an editor to jump to
        }
    }
    problems_ = std::move(problems);
}

void Reloader::show(const Box& room, std::span<const Diagnostic> faults) {
    Ui& ui = session_.ui();
    if (!session_.page().empty() && !(problems_.empty() && faults.empty())) { // where nothing is saved in place
        problem_banner(ui, room, problems_.empty() ? faults : problems_, "Mend it, and drop the level here again.");
    } else if (!problems_.empty()) {
        problem_banner(ui, room, problems_,
                       halted_ ? "It stands still until the next save."
                               : "The last good version runs on until the next save.");
    } else if (!faults.empty()) {
        problem_banner(ui, room, faults, "The rest runs on. Save the file to try again.");
    } else if (news_seconds_ > 0) {
        banner(ui, point_of(room, {0.5F, 1}) - Vec2(0, 56), {0.5F, 1}, news_, theme::good);
    }
}

} // namespace throng::view
