#include <support/catch.hpp>

#include <support/growth.hpp>

using namespace throng::test;

TEST_CASE("Ten times the size takes about ten times the instructions, to load and to step", "[.heavy]") {
    // There is room for a logarithm, but not for a square root.
    constexpr double most = 15;
    const double start = work_of("{}").load;
    for (const Subject& subject : growing_subjects()) {
        INFO(subject.name);
        const Work small = work_of(subject.scene(subject.count / 10));
        const Work large = work_of(subject.scene(subject.count));
        if (subject.file_grows()) {
            CHECK(large.load - start < most * (small.load - start));
        }
        CHECK(large.steps < most * small.steps);
        CHECK(large.steps > 2 * small.steps);
    }
}
