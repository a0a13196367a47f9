#include <throng/scene/scene_file.hpp>

#include <throng/behaviours/actions/follow_waylines.hpp>
#include <throng/behaviours/actions/go_to.hpp>
#include <throng/behaviours/actions/minimum_distance.hpp>
#include <throng/behaviours/actions/move.hpp>
#include <throng/behaviours/actions/resistance.hpp>
#include <throng/behaviours/actions/rotate_to_direction.hpp>
#include <throng/behaviours/counters/steady.hpp>
#include <throng/behaviours/initializers/body.hpp>
#include <throng/behaviours/initializers/image.hpp>
#include <throng/behaviours/initializers/position.hpp>
#include <throng/behaviours/initializers/speed.hpp>
#include <throng/geometry/zones/path_start.hpp>

namespace throng {
namespace {

/// The implied behaviours, and then those that were written, each of which takes the place of one of its type.
template <class Behaviour>
std::vector<Behaviour> joined(std::vector<Behaviour> implied, const std::vector<Behaviour>& written,
                              const Location& location) {
    std::erase_if(implied, [&](const Behaviour& each) {
        return std::any_of(written.begin(), written.end(), [&](auto& own) { return own.type() == each.type(); });
    });
    for (Behaviour& each : implied) {
        each.model().location = location;
    }
    implied.insert(implied.end(), written.begin(), written.end());
    return implied;
}

} // namespace

void PathEntry::describe(Parameters& p) {
    design.describe(p);
    p("from", from, "A file of Tiled, LDtk or Godot, an SVG, a CSV table or JSON to take the points from")
        .names("file");
    p("name", line,
      "Which of its lines, by name, layer or class; without it, the only one, or the one called as the path is");
    p("layer", layer, "Look only in this layer, class or level");
    p("stretch", stretch, "Stretch the drawing's page or map over the scene's size, as a background picture is");
    p("reverse", reverse, "Walk the points from the last to the first");
}

void PathEntry::validate() const {
    if (from.empty() == design.points.empty()) {
        throw Error(R"(give either "points", or "from" with a drawing to take them from)");
    }
    if (from.empty()) {
        design.validate();
    }
}

void Walkers::describe(Parameters& p) {
    p("path", path, "The path that they start on").shorthand();
    p("from", from, "In place of a path: the zone in which they are born");
    p("to", to, "With `from`: the zone that they take the quickest way to. Without it, they wait to be sent somewhere");
    p("stay", stay, "They do not arrive at `to`, but gather round it and rest");
    p("rate", rate, "Walkers a second").at_least(0);
    p("count", count, "Stop after this many").at_least(0);
    p("speed", speed, "Walking speed").unit("units/s").at_least(0);
    p("radius", radius, "Of each body").unit("units").between(0, 1e6);
    p("mass", mass, "The lighter of two gives way, and is thrown farther").between(1e-6, 1e9);
    p("sprite", sprite, "A stock name, a PNG, JPEG or SVG file, or a list of these to pick from").names("sprite");
}

void Walkers::validate() const {
    if (static_cast<bool>(path) == static_cast<bool>(from) || (path && to)) {
        throw Error(R"(give either a "path" to follow, or "from" and "to" with the zones to walk between)");
    }
    if (path && stay) {
        throw Error(R"("stay" is for walkers with "from" and "to": those on a path arrive at its end)");
    }
}

void EmitterEntry::describe(Parameters& p) {
    design.describe(p);
    p("walkers", walkers,
      "Stands for the counter, initializers and actions of a crowd that marches down a path, or to a goal");
}

EmitterDesign EmitterEntry::expanded() const {
    EmitterDesign whole = design;
    whole.name = name;
    if (walkers) {
        if (!whole.counter) {
            whole.counter = Steady{.rate = walkers->rate, .count = walkers->count};
        }
        whole.initializers =
            joined<Initializer>({SetPosition{.zone = walkers->path ? PathStart{walkers->path} : walkers->from},
                                 SetBody{.radius = walkers->radius, .mass = walkers->mass}, SetSpeed{walkers->speed},
                                 SetImage{.sprite = walkers->sprite}},
                                design.initializers, walkers->location);
        const Action motive = walkers->path ? Action(FollowWaylines{.path = walkers->path})
                                            : Action(GoTo{.zone = walkers->to, .stay = walkers->stay});
        whole.actions = joined<Action>({motive, Resistance{}, Move{}, MinimumDistance{}, RotateToDirection{}},
                                       design.actions, walkers->location);
    }
    return whole;
}

void SceneFile::describe_frame(Parameters& p) {
    p("version", version, "Of the file format").between(1, 1);
    p("size", size, "Frames the view and confines nobody; without it, the view fits the paths").unit("units").above(0);
    p("paths", paths, "The roads, by name");
}

void SceneFile::describe_contents(Parameters& p) {
    p("name", name, "The title; without it, the file's name");
    p("about", about, "A line on what it shows");
    p("emitters", emitters, "The sources of particles");
    p("actions", actions, "What the particles of every emitter do");
    p("background", background, "The ground under everything");
    p("scenery", scenery, "Pictures and fills, which never touch the simulation");
    p("sprites", sprites, "Sheets of frames, by names that serve wherever a stock sprite's does");
}

void SceneFile::describe(Parameters& p) {
    describe_frame(p);
    describe_contents(p);
}

} // namespace throng
