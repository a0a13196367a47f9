// What a whole frame of the campaign's last level costs at 1280x720, with no creeps and at its peak: the step, the
// picture, the interface, and handing it to the display. Run it from the project's root:
//
//     xvfb-run -s "-screen 0 1280x720x24" build/tests/bench_frame
#include <game/rules/campaign.hpp>
#include <game/view/screens.hpp>
#include <game/view/window.hpp>

#include <throng/behaviours/stock.hpp>

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <unistd.h>

using namespace throng;

namespace {

constexpr int warm_up_frames = 60;
constexpr int timed_frames = 120;

/// Plays on until the crowd of the last wave is the largest of the battle, and has grown no more for half a second.
void play_to_peak(game::Battle& battle, game::Playback& playback) {
    std::int64_t most = 0;
    int since_growth = -1;
    while (battle.outcome() == game::Outcome::running && since_growth < battle.settings().simulation.hz / 2) {
        playback.give_due(battle);
        battle.step();
        if (battle.census().alive > most) {
            most = battle.census().alive;
            since_growth = battle.wave() == battle.wave_count() ? 0 : -1;
        } else if (since_growth >= 0) {
            ++since_growth;
        }
    }
}

/// The median, in milliseconds. Each frame takes exactly one step.
double time_frames(const char* label, view::Session& session, view::Window& window) {
    using Clock = std::chrono::steady_clock;
    const game::Battle& battle = *session.screen().battle();
    std::vector<double> times;
    std::int64_t creeps = 0;
    for (int frame = -warm_up_frames; frame < timed_frames; ++frame) {
        const Clock::time_point start = Clock::now();
        const view::Input& input = window.poll();
        session.frame(window.canvas(), input, 1.0001 / battle.settings().simulation.hz);
        window.present();
        if (frame >= 0) {
            times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
            creeps += battle.census().alive;
        }
    }
    std::sort(times.begin(), times.end());
    std::printf("%-10s %6lld creeps  %6.2f ms median  %6.2f ms at the 95th percentile\n", label,
                static_cast<long long>(creeps / timed_frames), times[timed_frames / 2], times[timed_frames * 95 / 100]);
    return times[timed_frames / 2];
}

void measure(const std::string& profile_folder) {
    Registry registry = stock_registry();
    game::add_rules(registry);
    const game::CampaignLevel level = game::campaign().back();
    view::Window window(1280, 720);
    view::Session session(registry, {}, profile_folder);
    view::BattleChoice choice{level.name, level.file, {session.settings()}};
    const auto open = [&choice](view::Session& opened) { return view::battle_screen(opened, choice); };
    std::printf("%s on %zu threads\n", level.name.c_str(), session.settings().workers->count());

    session.open(open);
    const double empty = time_frames("no creeps", session, window);
    choice.replay = game::load_orders("tests/plans/" + level.name + ".json");
    choice.prepare = play_to_peak;
    session.open(open);
    const double peak = time_frames("peak", session, window);
    std::printf("The peak costs %.2f times as much, and allows %.0f frames a second.\n", peak / empty, 1000 / peak);
}

} // namespace

int main() {
    try {
        measure(std::filesystem::temp_directory_path() / ("throng-bench-" + std::to_string(getpid())));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
