#include <throng/scene/scene.hpp>

#include <throng/core/file_name.hpp>
#include <throng/core/spelling.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/detail/tracing.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>
#include <throng/scene/scene_file.hpp>

namespace throng {
namespace {

using meta::Field;
using meta::find_member;
using meta::Reader;

void declare_paths(Reader& reader, const Paths& paths) {
    reader.expect_names("path");
    for (const PathRef& path : paths.all()) {
        reader.declare("path", path->name(), path.shared());
    }
}

/// A view from the origin that shows every road.
Vec2 size_to_fit(const Paths& paths) {
    Box all{{limits::magnitude, limits::magnitude}, {1, 1}};
    for (const PathRef& path : paths.all()) {
        all = all.joined(path->bounds());
    }
    const Vec2 margin{std::max(all.min.x, 0.F), std::max(all.min.y, 0.F)}; // the same on both sides
    return paths.all().empty() ? Scene().size : all.max + margin;
}

std::string stem_of(const Location& location) {
    const std::string name = file_name(file_path(location.document ? location.document->name : "").filename());
    return name.substr(0, name.rfind('.'));
}

class SceneReader {
public:
    SceneReader(const Value& root, const Registry& registry)
        : root_(root), registry_(registry), reader_(registry.catalogue()) {}

    Scene read() && {
        if (root_.kind != Value::Kind::object) {
            throw InputError(root_.location, "a scene must be an object, {...}, not " + meta::mention(root_));
        }
        scene_.location = root_.location;
        read_frame();
        read_contents();
        read_sections();
        reader_.finish();
        return std::move(*this).assemble();
    }

private:
    /// Version, size and paths, in that order.
    void read_frame() {
        Parameters frame;
        file_.describe_frame(frame);
        reader_.expect_names("path");
        for (const Field& field : frame.fields()) {
            other_keys_.push_back(field.name);
            const Value::Member* const member = find_member(root_, field.name);
            const bool sound = member == nullptr || reader_.read(member->value, field);
            if (field.address == &file_.version && !sound) {
                refuse_newer(member->value);
            } else if (field.address == &file_.size && file_.size) {
                reader_.set_extent(sound ? *file_.size : scene_.size);
            } else if (field.address == &file_.paths && sound && member != nullptr) {
                build_paths(member->value);
            }
        }
    }

    /// What else is wrong in a file of a later format would only mislead.
    static void refuse_newer(const Value& version) {
        if (version.number > 1 && version.number == std::floor(version.number)) {
            throw InputError(version.location, "this file is of version " + meta::mention(version) +
                                                   ", and this Throng reads version 1: it needs a newer one");
        }
    }

    const detail::Tracing& tracing_of(const std::string& file) {
        if (!tracings_.contains(file)) {
            const detail::Tracing& tracing = tracings_.emplace(file, load_drawing(file)).first->second;
            drawn_points_ += tracing.points();
            if (drawn_points_ > limits::waylines) {
                throw Error("a scene's drawings may have at most " + std::to_string(limits::waylines) +
                            " points in all");
            }
            const Drawing& drawing = tracing.drawing();
            scene_.files.insert(scene_.files.end(), drawing.files.begin(), drawing.files.end());
            scene_.warnings.insert(scene_.warnings.end(), drawing.warnings.begin(), drawing.warnings.end());
        }
        return tracings_.at(file);
    }

    /// Takes the points from the entry's drawing, and whatever else is not `written`.
    void trace(PathEntry& entry, const Value& written) {
        const detail::Tracing& tracing = tracing_of(entry.from);
        const Drawing& drawing = tracing.drawing();
        const DrawnLine& line = tracing.line_for(entry);
        const std::optional<Box>& frame = drawing.pages.empty() ? drawing.frame : drawing.pages[line.page].frame;
        const auto left_out = [&](std::string_view key) { return find_member(written, key) == nullptr; };
        PathDesign& design = entry.design;
        design.points = line.points;
        for (PathPoint& point : design.points) {
            point.width = left_out("width") ? point.width : std::nullopt;
        }
        if (!entry.reverse) {
            takers_.try_emplace({&drawing, line.name}, entry.name);
        }
        if (!entry.reverse && left_out("next") && design.next.empty()) {
            forks_.emplace(entry.name, std::pair(&drawing, &line));
        }
        design.closed = design.closed || (left_out("closed") && line.closed);
        if (left_out("smoothing") && design.smoothing == PathDesign().smoothing) {
            design.smoothing = drawing.smoothing;
        }
        if (entry.stretch) {
            stretch(design.points, frame);
        } else if (left_out("stretch") && frame && file_.size) {
            warn_of_small_page(entry, frame->max - frame->min);
        }
    }

    /// A path goes on as its line does, by the paths that take the lines after that.
    void follow_forks(PathDesign& design, const Location& location) {
        const auto [drawing, line] = forks_.at(design.name);
        for (const std::string& next : line->next) {
            if (const auto taker = takers_.find({drawing, next}); taker != takers_.end()) {
                design.next.push_back({taker->second});
            } else {
                scene_.warnings.push_back(
                    {Diagnostic::Severity::warning, location,
                     "the line " + in_quotes(line->name) + " goes on as " + in_quotes(next) +
                         R"(, which no path takes: add a path with that "name", or give this one its "next")"});
            }
        }
    }

    void stretch(std::vector<PathPoint>& points, const std::optional<Box>& page) const {
        if (!page || !file_.size) {
            throw Error(page ? R"("stretch" needs the scene to have a "size")"
                             : R"("stretch" needs a drawing with a page, and this one states no size: a map's )"
                               "comes from its tiles, and an SVG's from its viewBox, or its width and height");
        }
        const Vec2 scale = *file_.size / (page->max - page->min);
        for (PathPoint& point : points) {
            point.at = (point.at - page->min) * scale;
            for (std::optional<Vec2>* handle : {&point.in, &point.out}) {
                *handle = *handle ? std::optional(**handle * scale) : std::nullopt;
            }
        }
    }

    /// Inkscape counts in millimetres, whatever size it gives the picture in pixels.
    void warn_of_small_page(const PathEntry& entry, Vec2 page) {
        if (page.x < file_.size->x / 2 && page.y < file_.size->y / 2) {
            scene_.warnings.push_back(
                {Diagnostic::Severity::warning, entry.location,
                 "the drawing of path " + in_quotes(entry.name) + " is only " + number_text(std::round(page.x)) +
                     " by " + number_text(std::round(page.y)) +
                     R"( units, a corner of the scene: add "stretch": true to fill it, or false)"});
        }
    }

    void build_paths(const Value& written) {
        const std::vector<meta::NamedValue> items = meta::items_of(written, PathEntry::family);
        std::vector<PathDesign> designs;
        std::size_t points = 0;
        std::size_t lines = 0;
        for (PathEntry& entry : file_.paths) {
            try {
                if (!entry.from.empty()) {
                    trace(entry, *items[designs.size()].value);
                }
            } catch (const Error& error) {
                return reader_.report(entry.location, error, "");
            }
            points += entry.design.points.size();
            lines += entry.design.waylines.value_or(0);
            if (std::max(points, lines) > limits::waylines) {
                return reader_.report(entry.location, "a scene's paths may have at most " +
                                                          std::to_string(limits::waylines) +
                                                          " points or waylines in all");
            }
            if (entry.reverse) {
                detail::reverse_points(entry.design.points, entry.design.closed);
            }
            entry.design.name = entry.name;
            designs.push_back(std::move(entry.design));
            scene_.path_locations.push_back(entry.location);
        }
        for (std::size_t index = 0; index < designs.size(); ++index) {
            if (forks_.contains(designs[index].name)) {
                follow_forks(designs[index], scene_.path_locations[index]);
            }
        }
        try {
            scene_.paths = Paths(std::move(designs));
            declare_paths(reader_, scene_.paths);
        } catch (const Error& error) {
            const auto named = std::find_if(file_.paths.begin(), file_.paths.end(), [&](const auto& entry) {
                return std::string_view(error.what()).starts_with("path '" + entry.name + "'");
            });
            reader_.report(named != file_.paths.end() ? named->location : root_.location, error, "");
        }
    }

    void read_contents() {
        for (const meta::CatalogueEntry& entry : registry_.catalogue()) {
            if (entry.family == Section::family) {
                other_keys_.push_back(entry.name);
            }
        }
        Parameters contents;
        file_.describe_contents(contents);
        reader_.read_members(root_, contents.fields(), "a scene", other_keys_);
    }

    void read_sections() {
        for (const meta::CatalogueEntry& entry : registry_.catalogue()) {
            const bool section = entry.family == Section::family;
            if (const Value::Member* const member = section ? find_member(root_, entry.name) : nullptr) {
                auto& made = scene_.sections.emplace_back(entry).model();
                made.locate(member->value.location);
                reader_.read_object(member->value, made);
            }
        }
    }

    Scene assemble() && {
        scene_.name = file_.name.empty() ? stem_of(root_.location) : file_.name;
        scene_.about = std::move(file_.about);
        scene_.size = file_.size ? *file_.size : size_to_fit(scene_.paths);
        for (const EmitterEntry& entry : file_.emitters) {
            scene_.emitters.push_back(entry.expanded());
            scene_.emitter_locations.push_back(entry.location);
        }
        scene_.actions = std::move(file_.actions);
        scene_.background = std::move(file_.background);
        scene_.scenery = std::move(file_.scenery);
        scene_.sprites = std::move(file_.sprites);
        scene_.files.insert(scene_.files.begin(), reader_.files().begin(), reader_.files().end());
        return std::move(scene_);
    }

    const Value& root_;
    const Registry& registry_;
    Reader reader_;
    SceneFile file_;
    std::vector<std::string_view> other_keys_;
    std::map<std::string, detail::Tracing> tracings_;
    std::map<std::pair<const Drawing*, std::string>, std::string> takers_;     ///< The first path to take each line.
    std::map<std::string, std::pair<const Drawing*, const DrawnLine*>> forks_; ///< Of the paths with no `next`.
    std::size_t drawn_points_ = 0;
    Scene scene_;
};

Location place_of(const SetupError::Culprit& culprit, const Simulation& simulation) {
    if (!culprit.emitter) {
        return simulation.actions().all()[culprit.index].action.model().location;
    }
    const Emitter& emitter = simulation.emitter(*culprit.emitter);
    return culprit.initializer ? emitter.initializers()[culprit.index].model().location
                               : emitter.actions().all()[culprit.index].action.model().location;
}

/// Runs `work`, and gives an Error from it a place: that of the behaviour that it blames, or else `location`.
void at_place(Location location, const Simulation& simulation, const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError&) {
        throw;
    } catch (const Error& error) {
        const auto* const setup = dynamic_cast<const SetupError*>(&error);
        if (setup != nullptr && place_of(setup->culprit(), simulation).document) {
            location = place_of(setup->culprit(), simulation);
        }
        if (location.document) {
            throw InputError(location, error.what());
        }
        throw;
    }
}

} // namespace

Section::Section(const meta::CatalogueEntry& entry) {
    if (entry.family != family || entry.make == nullptr) {
        throw Error(in_quotes(entry.name) + " is " + with_article(entry.family) + ", not a section");
    }
    field_type_of<Section>().hold(this, entry.make());
}

Location Scene::path_location(std::string_view path) const {
    for (std::size_t index = 0; index < std::min(path_locations.size(), paths.all().size()); ++index) {
        if (paths.all()[index]->name() == path) {
            return path_locations[index];
        }
    }
    return location;
}

Scene read_scene(const Value& value, const Registry& registry) {
    return SceneReader(value, registry).read();
}

Scene load_scene(const std::string& file, const Registry& registry) {
    return read_scene(load_json(file), registry);
}

Scene parse_scene(std::string text, const Registry& registry, std::string name) {
    return read_scene(parse_json(std::move(text), std::move(name)), registry);
}

Simulation make_simulation(const Scene& scene, const Settings& settings) {
    Simulation simulation(settings, scene.paths);
    for (std::size_t index = 0; index < scene.emitters.size(); ++index) {
        at_place(index < scene.emitter_locations.size() ? scene.emitter_locations[index] : Location(), simulation,
                 [&] { simulation.add_emitter(scene.emitters[index]); });
    }
    simulation.rank_by_name();
    for (const Action& action : scene.actions) {
        at_place(action.model().location, simulation, [&] { simulation.add(action); });
    }
    at_place(scene.location, simulation, [&] { simulation.make_plans(); });
    return simulation;
}

void meta::read(const Value& value, const FieldType& type, void* address, const Registry& registry,
                const Paths* paths) {
    Reader reader(registry.catalogue());
    if (paths != nullptr) {
        declare_paths(reader, *paths);
    }
    reader.read(value, {.type = &type, .address = address});
    reader.finish();
}

} // namespace throng
