#include <game/cli/topics.hpp>

#include <game/rules/orders.hpp>

#include <throng/components/particle.hpp>
#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>
#include <throng/game/creep.hpp>
#include <throng/particles/registry.hpp>
#include <throng/reflect/bounds.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene_file.hpp>
#include <throng/script/access.hpp>

#include <fmt/ranges.h>

#include <map>

namespace throng::cli {
namespace {

using meta::Field;
using meta::FieldType;
using Kind = FieldType::Kind;

std::string range_of(const Field& field) {
    const FieldType* type = field.type;
    while (type->item != nullptr) {
        type = &type->item();
    }
    const bool floor = field.low != -limits::magnitude;
    const meta::Bounds bounds = meta::bounds_of(field, *type);
    if (std::abs(bounds.high) >= limits::magnitude) {
        return floor ? (bounds.above_low ? "above " : "from ") + number_text(bounds.low) : "";
    }
    return (bounds.above_low ? "above " : "") + number_text(bounds.low) +
           (bounds.low == bounds.high ? "" : " to " + number_text(bounds.high));
}

/// As it stands in "list of 1 to 100 group".
std::string items_of(const Field& field) {
    if (field.most_items == SIZE_MAX) {
        return field.fewest_items > 0 ? std::to_string(field.fewest_items) + " or more " : "";
    }
    return (field.fewest_items > 0 ? std::to_string(field.fewest_items) + " to " : "up to ") +
           std::to_string(field.most_items) + " ";
}

std::string default_of(const Field& field) {
    const Value usual = meta::write(*field.type, field.address);
    const bool says_nothing = usual.kind == Value::Kind::null || usual.kind == Value::Kind::object ||
                              (usual.kind == Value::Kind::list && usual.items.empty()) ||
                              (usual.kind == Value::Kind::text && usual.text.empty());
    return field.required || says_nothing ? "" : std::string(trimmed(to_json(usual)));
}

class TopicWriter {
public:
    void add(const Topic& topic, const Parameters& parameters) {
        const std::size_t index = topics.size();
        topics.push_back(topic);
        for (const Field& field : parameters.fields()) {
            const std::string type = type_of(field, *field.type, topic, topic.name + "." + std::string(field.name));
            const std::string note = field.shorthand ? ". May stand alone for the whole object" : "";
            topics[index].parameters.push_back({std::string(field.name), type, std::string(field.unit), range_of(field),
                                                default_of(field), field.required, std::string(field.help) + note});
        }
    }

    template <class T>
    void add_file(const std::string& name, const std::string& help) {
        T file;
        Parameters parameters;
        file.describe(parameters);
        add({name, name, help, {}, name}, parameters);
    }

    /// With the fields that scripts see; the others are the engine's.
    template <class T>
    void add_component(const std::string& help) {
        T component;
        Parameters parameters;
        component.describe(parameters);
        add({"component", T::name, help, {}, T::name}, parameters);
        std::vector<ParameterWords> open;
        for (ParameterWords& field : topics.back().parameters) {
            const std::string path = T::name + (parameters.fields().size() > 1 ? "." + field.name : "");
            if (const std::optional<Access> access = access_to(path)) {
                const bool writable = access->writable && !std::is_same_v<T, Id>;
                field.help +=
                    (field.help.empty() ? "" : ". ") + ("In a script, p." + path) + (writable ? "" : ", read only");
                open.push_back(std::move(field));
            }
        }
        topics.back().parameters = std::move(open);
    }

    std::vector<Topic> topics;

private:
    /// A struct becomes a topic called `name` at its first use.
    std::string type_of(const Field& field, const FieldType& type, const Topic& owner, const std::string& name) {
        static const std::map<Kind, std::string> plain{{Kind::boolean, "true or false"},
                                                       {Kind::integer, "whole number"},
                                                       {Kind::number, "number"},
                                                       {Kind::point, "point"},
                                                       {Kind::range, "range"},
                                                       {Kind::colour, "colour"},
                                                       {Kind::any, "object"}};
        switch (type.kind) {
        case Kind::text:
            return field.names.empty() ? "text" : std::string(field.names) + " name";
        case Kind::choice:
            return fmt::format("one of {}", fmt::join(type.choices, ", "));
        case Kind::optional:
            return type_of(field, type.item(), owner, name);
        case Kind::list:
            return type.key != nullptr ? type_of(field, type.item(), owner, std::string(type.family)) + " by name"
                                       : "list of " + items_of(field) + type_of(field, type.item(), owner, name);
        case Kind::object:
            return add_struct(type, owner, name);
        case Kind::behaviour:
            return std::string(type.family);
        case Kind::reference:
            return std::string(type.family) + " name";
        default:
            return plain.at(type.kind);
        }
    }

    std::string add_struct(const FieldType& type, const Topic& owner, const std::string& name) {
        const auto [known, added] = names_.emplace(&type, name);
        if (added) {
            const std::shared_ptr<void> made = type.make();
            Parameters parameters;
            type.describe(made.get(), parameters);
            add({owner.family, name, "", {}, owner.owner}, parameters);
        }
        return known->second;
    }

    std::map<const FieldType*, std::string> names_;
};

void add_components(TopicWriter& writer) {
    writer.add_component<Age>("The seconds since its birth");
    writer.add_component<Body>(
        "The room that it takes, and how hard it is to shift: an inverse mass of 0 is immovable");
    writer.add_component<game::Burning>("Of a level's creeps: the seconds of fire that are left, and their damage");
    writer.add_component<game::Chill>("Of a level's creeps: the seconds of slowing that are left, and their strength");
    writer.add_component<Desire>("The velocity that it wants. It starts each step at zero, and motives add to it");
    writer.add_component<Heading>("Which way it faces, in degrees: 0 is +x, and 90 is +y");
    writer.add_component<game::Health>("Of a level's creeps. One that has none left dies");
    writer.add_component<Height>(
        "Above the ground, and clear of what is solid. A walker that is given some flies there");
    writer.add_component<Id>("Tells it from the other particles");
    writer.add_component<Inertia>("The share of its steering strength that it lacks");
    writer.add_component<Lifetime>("The seconds that it is meant to live");
    writer.add_component<OnRoad>("The stretch of its lane that a follower of waylines is walking");
    writer.add_component<Position>("Where it is");
    writer.add_component<Pressure>("How hard its neighbours squeeze it, in units/s²");
    writer.add_component<Progress>("Of a follower of waylines: its lane, from -0.5 at the left edge to 0.5");
    writer.add_component<Scale>("A factor on its drawn size");
    writer.add_component<Speed>("The pace at which it wants to walk, in units/s");
    writer.add_component<Spin>("How fast it turns, in degrees/s");
    writer.add_component<Steering>("The most that it can accelerate by itself, in units/s²");
    writer.add_component<Tint>("Multiplies its sprite's colour and alpha");
    writer.add_component<Velocity>("In units/s");
}

} // namespace

std::vector<Topic> topics_of(const Registry& registry) {
    std::vector<meta::CatalogueEntry> entries(registry.catalogue().begin(), registry.catalogue().end());
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    TopicWriter writer;
    writer.add_file<SceneFile>("scene", "The top level of a scene file, beside its sections");
    for (const std::string_view family : {"counter", "initializer", "action", "zone", "section"}) {
        for (const meta::CatalogueEntry& entry : entries) {
            if (entry.family == family && entry.make != nullptr) {
                const std::string name(entry.name);
                writer.add({std::string(family), name, std::string(entry.help), {}, name},
                           meta::members_of(*entry.make()));
            }
        }
    }
    writer.add_file<game::Orders>("orders", "A file of a player's timed orders, for --commands");
    add_components(writer);
    return std::move(writer.topics);
}

} // namespace throng::cli
