// The pace of a game on machines of several speeds, by a clock that only the test moves.
#include <support/catch.hpp>

#include <game/view/pace.hpp>

using throng::view::Pace;

namespace {

struct Machine {
    static inline double clock = 0;
    static std::chrono::duration<double> now() { return std::chrono::duration<double>(clock); }

    /// Returns the speed at which the game ran.
    double run(double seconds, double step_cost) {
        const double start = clock;
        const double shown_at_start = shown;
        longest_frame = 0;
        while (clock < start + seconds) {
            const double began = clock;
            if (dragging) {
                pace.give_way();
            }
            pace.advance<Machine>(last_frame, 60, [&] {
                clock += step_cost;
                ++steps;
            });
            clock = std::max(clock + drawing_cost, began + 1. / 60);
            last_frame = clock - began;
            longest_frame = std::max(longest_frame, last_frame);
            const double now_shown = (steps + static_cast<double>(pace.share())) / 60;
            stalls += now_shown <= shown ? 1 : 0;
            shown = now_shown;
        }
        return (shown - shown_at_start) / (clock - start);
    }

    Pace pace;
    double drawing_cost = 0.005;
    bool dragging = false;
    int steps = 0;
    double last_frame = 1. / 60;
    double longest_frame = 0;
    double shown = 0; ///< The game's time in the last picture.
    int stalls = 0;   ///< Pictures that showed no later time than the one before.
};

} // namespace

TEST_CASE("The dearer its steps, the slower the game runs, with no cliff and no long frame") {
    const int notches = GENERATE(-2, 0, 4);
    double before = 0;
    for (double cost = 0.0005; cost < 0.3; cost *= 1.1) {
        INFO("a step takes " << cost << " s, " << notches << " notches");
        Machine machine;
        machine.pace.shift(notches);
        machine.run(10, cost);
        const double speed = machine.run(10, cost);
        CHECK(machine.stalls == 0);
        CHECK(machine.longest_frame <= std::max(cost, 0.027) + 0.00501);
        CHECK(speed <= machine.pace.speed() * 1.01);
        CHECK(speed >= 0.65 * std::min(machine.pace.speed(), 1 / (60 * cost)));
        CHECK(speed >= 0.78 * before);
        CHECK(machine.pace.kept() == Approx(speed / machine.pace.speed()).margin(0.05));
        before = speed;
    }
}

TEST_CASE("Where drawing is slow, steps get more of each frame, but not for fast-forward") {
    Machine machine;
    machine.drawing_cost = 0.03;
    machine.run(2, 0.01);
    CHECK(machine.run(2, 0.01) == Approx(1).margin(0.03)); // in 20 ms of steps to 30 of drawing it would be 2 / 3
    machine.run(2, 0.02);
    CHECK(machine.longest_frame < 0.125);
    machine.pace.shift(1);
    machine.run(2, 0.01);
    CHECK(machine.run(2, 0.01) == Approx(2. / 3).margin(0.03));
}

TEST_CASE("After a slow spell the game does not race to catch up") {
    Machine machine;
    CHECK(machine.run(5, 0.1) < 0.2);
    CHECK(machine.run(1, 0.001) == Approx(1).margin(0.1));
    CHECK(machine.run(1, 0.001) == Approx(1).margin(0.001));
}

TEST_CASE("While the map is dragged, steps that would make it jerk wait, and others go on") {
    Machine machine;
    machine.dragging = true;
    CHECK(machine.run(2, 0.005) == Approx(1).margin(0.02));
    machine.run(2, 0.12);
    machine.run(1, 0.12);
    CHECK(machine.longest_frame == Approx(1. / 60));
    machine.dragging = false;
    CHECK(machine.run(2, 0.12) > 0.1);
}
