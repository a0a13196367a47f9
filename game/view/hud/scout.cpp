#include <game/view/hud/scout.hpp>

namespace throng::view {

const Scout::Findings& Scout::ask(const game::Battle& battle, int wave, std::vector<Block> imagined) {
    constexpr std::chrono::milliseconds worth_waiting{2}; // enough for a small change to show in the same frame
#ifdef __EMSCRIPTEN__ // which has no threads, and waits for ever for one that it could not start
    constexpr std::launch manner = std::launch::deferred;
#else
    constexpr std::launch manner = std::launch::async;
#endif
    static const Findings none;
    take_findings({});
    Question question{wave, game::blocks_of(battle), std::move(imagined)};
    if (battle.has_maze() && !work_.valid() && question != asked_) {
        const bool known = question.wave == asked_.wave && question.standing == asked_.standing;
        tracks_.follow(battle, wave);
        asked_ = std::move(question);
        work_ = std::async(manner, [this, known, before = found_.before] {
            return Findings{asked_.wave, known ? before : tracks_.round(asked_.standing),
                            tracks_.round(asked_.imagined)};
        });
        take_findings(worth_waiting);
    }
    return found_.wave == wave ? found_ : none;
}

void Scout::take_findings(std::chrono::milliseconds patience) {
    if (work_.valid() && work_.wait_for(patience) != std::future_status::timeout) {
        found_ = work_.get();
    }
}

} // namespace throng::view
