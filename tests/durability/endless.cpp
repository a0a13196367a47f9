// A long battle in the endless mode, with the live heap measured as it goes.
#include <support/desk.hpp>

#include <malloc.h>
#include <numeric>

using namespace throng;
using namespace throng::game;
using testing::Playground;

namespace {

constexpr double two_hours = 7200;
/// Its replay is all that a battle must keep. A list may have room for twice what it holds.
constexpr double bytes_an_order = 2 * sizeof(Order);

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Its lives and its one great gun let it last, however tough the waves get.
void write_level(const Playground& ground) {
    std::ofstream(ground.level("first"))
        << R"({"size": [600, 400], "paths": {"road": {"points": [[0, 200], [500, 200]]}},
        "level": {"gold": 1e6, "lives": 1e8, "pits": [{"type": "disc", "center": [300, 290], "radius": 45}],
        "towers": {"great": {"like": "gun", "reload": 1, "effects": [{"damage": 1e9}]}},
        "waves": [{"groups": [{"count": 40, "over": 10}]}, {"groups": [{"creep": "runner", "count": 30, "over": 10}]},
                  {"groups": [{"creep": "berserker", "count": 2}, {"creep": "drummer", "count": 1}, {"creep": "boss", "count": 1}]}]}})";
}

void fortify(Battle& battle) {
    float x = 40;
    for (const TowerKind& kind : battle.rulebook().towers) {
        REQUIRE_FALSE(battle.give({.build = kind.name, .at = Vec2{x += 45, 135}}));
    }
    battle.give({.call = true});
}

/// The least that the heap held in each ten minutes, since a crowd comes and goes.
class HeapWatch {
public:
    void look(const Battle& battle) {
        double& least =
            least_.at(std::min(static_cast<std::size_t>(battle.statistics().seconds / 600), least_.size() - 1));
        least = least > 0 ? std::min(least, heap_bytes()) : heap_bytes();
    }

    /// Compares the end with what follows the first twenty minutes, in which caches and pools fill. Each is the mean of
    /// so many `spans` of ten minutes.
    void expect_level(const Battle& battle, double slack, int spans) const {
        std::ostringstream kilobytes;
        for (const double bytes : least_) {
            kilobytes << std::lround(bytes / 1024) << ' ';
        }
        const auto orders = static_cast<double>(battle.record().orders.size());
        INFO("KiB in each ten minutes: " << kilobytes.str() << "; orders: " << orders);
        REQUIRE(least_.at(2) > 0);
        const auto mean_from = [spans](auto first) { return std::accumulate(first, first + spans, 0.) / spans; };
        CHECK(mean_from(least_.end() - spans) - mean_from(least_.begin() + 2) < orders * bytes_an_order + slack);
        CHECK(battle.outcome() == Outcome::running);
        CHECK(battle.wave() > 100);
        CHECK(battle.statistics().killed > 2000);
        const std::vector<Sample>& chart = battle.statistics().chart;
        CHECK(chart.front().seconds < 20);
        CHECK(chart.back().seconds > two_hours - 20);
    }

private:
    std::array<double, 12> least_{};
};

} // namespace

TEST_CASE("Two hours of the endless mode, in coarse steps, keep nothing but their orders") {
    const Playground ground;
    write_level(ground);
    const Scene scene = load_scene(ground.level("first"), ground.registry);
    Battle battle(scene, ground.registry, {{.hz = 4, .threads = 1}, {}, true});
    fortify(battle);
    HeapWatch heap;
    while (battle.outcome() == Outcome::running && battle.statistics().seconds < two_hours) {
        if (!battle.fighting()) {
            battle.give({.call = true});
            heap.look(battle);
        }
        battle.give({.power = "bomb", .at = Vec2{300, 180}});
        battle.give({.power = "boulder", .at = Vec2{300, 200}});
        battle.step();
    }
    heap.expect_level(battle, 64 << 10, 3); // a checkpoint may hold creeps that a wave has left over
}

TEST_CASE("Two hours of the endless mode, drawn, heard and saved after each wave, keep nothing but their orders",
          "[.heavy]") {
    const Playground ground;
    write_level(ground);
    testing::Desk desk(ground);
    desk.session.preferences().auto_start = true;
    desk.session.open([&](view::Session& session) {
        const auto prepare = [](Battle& battle, Playback& /*playback*/) { fortify(battle); };
        return view::battle_screen(session, {"first", ground.level("first"), {{.hz = 15}, {}, true}, {}, prepare});
    });
    desk.press(" ++");
    desk.seconds = 0.1;
    HeapWatch heap;
    while (desk.battle().outcome() == Outcome::running && desk.battle().statistics().seconds < two_hours) {
        const std::int64_t step = desk.battle().simulation().now().number;
        desk.frame();
        if (desk.battle().simulation().now().number == step) {
            FAIL("the battle stands still");
        }
        heap.look(desk.battle());
    }
    heap.expect_level(desk.battle(), 256 << 10, 3); // the stamps in use vary from wave to wave
    CHECK(Profile(ground.home()).saved_battles().at(0).wave >= desk.battle().wave() - 1);
}
