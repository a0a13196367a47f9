// What a whole frame of the campaign's last level costs at 1280x720, with no creeps and at its peak: the step, the
// picture, the interface, and handing it to the display. Frames are timed as the game shows them, 60 a second, and
// also back to back, when an empty one is never out of the cache. Run it from the project's root:
//
//     xvfb-run -s "-screen 0 1280x720x24" build/tests/bench_frame
#include <game/rules/campaign.hpp>
#include <game/view/screens/screens.hpp>
#include <game/view/window.hpp>

#include <throng/behaviours/stock.hpp>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <numeric>
#include <unistd.h>

using namespace throng;

namespace {

constexpr int warm_up_frames = 60;
/// The kinds of frame take turns, so that a machine whose speed wanders treats them alike.
constexpr int turns = 6;
constexpr int frames_a_turn = 30;
/// Untimed, at the start of a turn whose battle stands still: they fill the caches again.
constexpr int settling_frames = 5;

/// Plays on until the last wave has passed its peak by a little, so that the towers are at work on it.
void play_to_peak(game::Battle& battle, game::Playback& playback) {
    constexpr double share_left = 0.985;
    constexpr std::int64_t horde = 50'000; // a vanguard has a peak of its own
    const auto is_past_peak = [&](const Census& census) {
        return census.alive > horde &&
               static_cast<double>(census.alive) < share_left * static_cast<double>(census.peak_alive);
    };
    while (battle.outcome() == game::Outcome::running && !is_past_peak(battle.census())) {
        playback.give_due(battle);
        battle.step();
    }
    if (battle.outcome() != game::Outcome::running) {
        throw Error("the plan's battle ended before its great wave");
    }
}

/// The frames of one session.
class Frames {
public:
    /// `steps` is how many each frame takes: 1 or 0. `paced` frames wait for their time, which is not counted.
    Frames(view::Session& session, view::Window& window, int steps, bool paced)
        : session_(session), window_(window), steps_(steps), paced_(paced) {}

    void show(int untimed, int timed) {
        using Clock = std::chrono::steady_clock;
        const game::Battle& battle = *session_.screen().battle();
        for (int frame = -untimed; frame < timed; ++frame) {
            if (paced_) {
                window_.await_frame();
            }
            const Clock::time_point start = Clock::now();
            const std::clock_t ticks = std::clock();
            const view::Input& input = window_.poll();
            // It returns when both the step and the showing are done.
            session_.frame(window_.canvas(), input, steps_ * 1.0001 / battle.settings().simulation.hz,
                           [this] { window_.present(); });
            if (frame >= 0) {
                times_.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
                ticks_ += std::clock() - ticks;
                creeps_ += battle.census().alive;
            }
        }
    }

    /// Returns the mean, in milliseconds.
    double report(const char* label) {
        std::sort(times_.begin(), times_.end());
        const std::size_t count = times_.size();
        const double mean = std::accumulate(times_.begin(), times_.end(), 0.) / static_cast<double>(count);
        const auto late = times_.end() - std::upper_bound(times_.begin(), times_.end(), 1000. / 60);
        std::printf("  %-14s %6zu creeps  ms: %5.2f mean, %5.2f median, %5.2f at the 95th percentile; "
                    "%td of %zu over a 60th of a second\n",
                    label, creeps_ / count, mean, times_[count / 2], times_[count * 95 / 100], late, count);
        std::printf("%33s%5.2f of processor time\n", "",
                    1000 * static_cast<double>(ticks_) / CLOCKS_PER_SEC / static_cast<double>(count));
        return mean;
    }

private:
    view::Session& session_;
    view::Window& window_;
    int steps_;
    bool paced_;
    std::vector<double> times_;
    std::clock_t ticks_ = 0; ///< Of all threads.
    std::size_t creeps_ = 0;
};

/// Each pace has a battle of its own, so that both time the same steps.
void measure(view::Window& window, const std::string& profile_folder, bool paced) {
    Registry registry = stock_registry();
    game::add_rules(registry);
    const game::CampaignLevel level = game::campaign().back();
    view::Session calm(registry, {}, profile_folder);
    view::Session busy(registry, calm.settings(), profile_folder);
    view::BattleChoice choice{level.name, level.file, {calm.settings()}};
    const auto open = [&choice](view::Session& opened) { return view::battle_screen(opened, choice); };
    std::printf("%s on %zu threads, %s\n", level.name.c_str(), calm.settings().workers->count(),
                paced ? "as the game paces its frames" : "back to back");
    calm.open(open);
    choice.replay = game::load_orders("tests/plans/" + level.name + ".json");
    choice.wind_on = play_to_peak;
    busy.open(open);

    Frames empty(calm, window, 1, paced);
    Frames peak(busy, window, 1, paced);
    Frames still(busy, window, 0, paced);
    empty.show(warm_up_frames, 0);
    peak.show(warm_up_frames, 0);
    for (int turn = 0; turn < turns; ++turn) {
        peak.show(0, frames_a_turn);
        still.show(settling_frames, frames_a_turn);
        empty.show(settling_frames, frames_a_turn);
    }
    const double least = empty.report("no creeps");
    still.report("peak, no step");
    const double most = peak.report("peak");
    std::printf("  The peak costs %.2f times as much, and allows %.0f frames a second.\n", most / least, 1000 / most);
}

} // namespace

int main() {
    try {
        view::Window window(1280, 720, view::Renderer::bitmap);
        for (const bool paced : {true, false}) {
            measure(window, std::filesystem::temp_directory_path() / ("throng-bench-" + std::to_string(getpid())),
                    paced);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
