// A map, a table of points or an SVG drawing loads or is refused. The lines of one that loads can be fitted, joined and
// walked. One function reads both, so their two targets differ in their seeds and words.
#include "yard.hpp"

#include <support/audit.hpp>
#include <support/crowds.hpp>

#include <throng/io/text_file.hpp>
#include <throng/scene/drawing.hpp>
#include <throng/scene/importers/importer.hpp>

namespace throng::test {
namespace {

void expect_finite(const Drawing& drawing) {
    for (const DrawnLine& line : drawing.lines) {
        for (const PathPoint& point : line.points) {
            const Vec2 sum = point.at + point.in.value_or(Vec2{0, 0}) + point.out.value_or(Vec2{0, 0});
            expect(std::isfinite(sum.x + sum.y), "a drawing's points are finite");
        }
    }
}

void walk(const DrawnLine& line, const Drawing& drawing) {
    Simulation simulation({.hz = 10, .threads = 1});
    const auto road = unless_refused([&] {
        return simulation.add_path({.name = line.name,
                                    .points = line.points,
                                    .width = drawing.width.value_or(20),
                                    .smoothing = drawing.smoothing,
                                    .closed = line.closed});
    });
    if (road) {
        add_walkers(simulation, *road, {.count = 4, .zone = PathZone{*road}});
        simulation.step();
        simulation.step();
        Audit().check(simulation);
    }
}

} // namespace

void try_input(const std::string& input) {
    const std::string name = yard() / "input";
    const auto markup = unless_refused([&] { return detail::DrawingFile(make_document(input, name)).tree(); });
    auto drawing =
        markup && may_load(*markup) ? unless_refused([&] { return parse_drawing(input, name); }) : std::nullopt;
    if (!drawing || drawing->lines.empty()) { // all that it has may be in doubt
        return;
    }
    expect_finite(*drawing);
    for (const Diagnostic& warning : drawing->warnings) {
        warning.text();
    }
    std::set<std::string> names;
    for (const DrawnLine& line : drawing->lines) {
        expect(names.insert(line.name).second, "no two lines have one name");
    }
    walk(drawing->lines.front(), *drawing);
    if (unless_refused([&] { return drawing->join(), drawing->reverse(), drawing->fit({800, 600}, 20), true; })) {
        expect_finite(*drawing);
    }
}

} // namespace throng::test
