#pragma once

#include <throng/particles/registry.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/scene/scenery.hpp>
#include <throng/scene/sprite_design.hpp>

namespace throng {

/// A registered top-level part of a scene file, such as `level`.
class Section : public meta::Polymorphic<detail::SectionInterface> {
public:
    template <meta::Described T>
    Section(T section) : Polymorphic(new detail::SectionModel<T>(std::move(section))) {}
    /// A registered one, with its defaults. Throws Error if the entry is of another family.
    explicit Section(const meta::CatalogueEntry& entry);
};

/// What a scene file holds. Any number of simulations can be made from it, and none affects another.
struct Scene {
    std::string name;
    std::string about;
    Vec2 size{800, 600}; ///< Frames the view, and confines nobody.
    Paths paths;
    std::vector<EmitterDesign> emitters;
    std::vector<Action> actions; ///< For the particles of every emitter.
    Background background;
    std::vector<Scenery> scenery;
    std::vector<SpriteDesign> sprites; ///< For Sprites::define.
    std::vector<Section> sections;

    /// The pictures and drawings that it uses.
    std::vector<std::string> files;
    /// What reading it found doubtful. `scene_warnings` adds what is doubtful in the design.
    std::vector<Diagnostic> warnings;
    /// Where it was written. Empty for a scene made in code.
    Location location;
    /// Where its paths and emitters were written, in their order. Those that code adds after them need no place.
    std::vector<Location> path_locations;
    std::vector<Location> emitter_locations;

    /// Where the path of this name was written, or else the scene.
    Location path_location(std::string_view path) const;

    /// Null if it has no such section.
    template <class T>
    const T* section() const {
        for (const Section& each : sections) {
            if (const T* found = each.get<T>()) {
                return found;
            }
        }
        return nullptr;
    }
    template <class T>
    T* section() {
        return const_cast<T*>(static_cast<const Scene&>(*this).section<T>());
    }
};

/// These throw InputError, with everything that is wrong in the file.
Scene load_scene(const std::string& file, const Registry& registry);
/// Messages call the text `name`, and the files that it names are relative to that.
Scene parse_scene(std::string text, const Registry& registry, std::string name = "<text>");
Scene read_scene(const Value& value, const Registry& registry);

/// A simulation of the scene, ready to step. Its emitters are numbered as they are listed, and take their turns in a
/// step by name. Throws InputError, at its place, for a behaviour that cannot work.
Simulation make_simulation(const Scene& scene, const Settings& settings = {});

} // namespace throng
