#include <game/editor/document/fresh.hpp>

#include <game/editor/document/names.hpp>

#include <throng/core/described.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/scene/json.hpp>

// NOLINTBEGIN(misc-no-recursion): as deep as the types are nested
namespace throng::editor {
namespace {

using meta::Field;
using meta::FieldType;

constexpr Vec2 usual_reach{70, 50};

Vec2 whole(Vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

class Maker {
public:
    Maker(const Node& place, Vec2 middle) : file_(&place), middle_(whole(middle)) {
        for (; file_->parent() != nullptr; file_ = file_->parent()) {
            // What an emitter starts its particles with is relative to it.
            if (file_->key() == "initializers" && file_->parent()->child("at")) {
                const Vec2 origin = (*file_->parent())["at"].point();
                middle_ = origin == Vec2(0, 0) ? middle_ : Vec2(0, 0);
            }
        }
    }

    Value behaviour(std::string_view family, std::string_view type) {
        if (std::optional<Value> zone = zone_filling(type, {middle_ - usual_reach, middle_ + usual_reach});
            zone && family == "zone") {
            return *zone;
        }
        middle_ = type == "velocity" ? Vec2(0, 0) : middle_;
        Value made = Value::of_object();
        made.set("type", Value::of_text(std::string(type)));
        if (const meta::CatalogueEntry* const entry = file_->version().find_type(family, type)) {
            const std::unique_ptr<meta::Object> object = entry->make();
            const Parameters parameters = meta::members_of(*object);
            add_required(parameters, made);
            satisfy(*entry, parameters, made);
        }
        return made;
    }

    Value value(const Field& field, const FieldType& type, void* address) {
        switch (type.kind) {
        case Kind::integer:
        case Kind::number:
        case Kind::range:
            return number(field, meta::write(type, address));
        case Kind::point:
            if (field.name == "min" || field.name == "max") {
                return point_value(field.name == "min" ? Vec2(0, 0)
                                                       : file_->version().spelt.size.value_or(Scene().size));
            }
            return point_value(field.unit.empty() ? middle_ : usual_reach);
        case Kind::text:
            if (field.names == "creep") {
                return stock_creep();
            }
            return field.names.empty() ? Value::of_text(std::string(field.name)) : name(field.names);
        case Kind::reference:
            return name(type.family);
        case Kind::optional:
            return item(field, type);
        case Kind::list:
            return Value::of_list({item(field, type)});
        case Kind::behaviour:
            return behaviour(type.family, usual_type(type.family));
        case Kind::object:
            return object(type, address);
        default:
            return meta::write(type, address);
        }
    }

    Value item(const Field& field, const FieldType& list) {
        return value(field, list.item(), list.item().make().get());
    }

    Value named_item(const Node& list) {
        const std::string_view family = list.type().family;
        const bool has_paths = (*file_)["paths"].count() > 0;
        Value made = Value::of_object();
        if (family == "path") {
            const Vec2 half{3 * usual_reach.x, 0};
            made.set("points", Value::of_list({point_value(middle_ - half), point_value(middle_ + half)}));
        } else if (family == "emitter" && has_paths) {
            made.set("walkers", name("path"));
        } else if (family == "emitter") {
            made = parse_json(R"({"at": [0, 0], "counter": {"type": "steady", "rate": 60},
                "initializers": [{"type": "velocity", "zone": {"type": "disc", "radius": 80}},
                                 {"type": "lifetime", "value": 2}], "actions": ["move", "age"]})");
            made.set("at", point_value(middle_));
        } else if (family == "sprite") {
            const std::string first = names_of(*file_, family).at(0).name;
            made.set("file", Value::of_text(first.find('.') != std::string::npos ? first : "grunt"));
        } else if (!names_of(*file_, family).empty()) {
            made.set("like", name(family));
        } else {
            made = item(list.field(), list.type());
        }
        return made;
    }

    Value scenery() const {
        Value made = parse_json(R"({"sprite": "tree"})");
        made.set("at", point_value(middle_));
        return made;
    }

private:
    std::string usual_type(std::string_view family) const {
        for (const auto& [of, type] : {std::pair{"zone", "disc"}, {"counter", "steady"}, {"action", "move"}}) {
            if (family == of) {
                return type;
            }
        }
        return types_of(file_->version().registry, family).at(0).name;
    }

    static Value number(const Field& field, const Value& usual) {
        const bool plenty = field.unit.starts_with("units") || field.name == "count" || field.name == "rate";
        const double wanted = usual.number != 0 ? usual.number : (plenty ? 50 : 1);
        return usual.items.empty() ? Value::of_number(std::clamp(wanted, field.low, field.high)) : usual;
    }

    /// One of the level's own might be the very kind that is to split into it.
    Value stock_creep() const {
        const Node own = file_->nearest("level/creeps");
        for (const Candidate& choice : names_of(*file_, "creep")) {
            if (!own.child(choice.name)) {
                return Value::of_text(choice.name);
            }
        }
        return name("creep");
    }

    Value name(std::string_view family) const {
        const std::vector<Candidate> names = names_of(*file_, family);
        if (family == "sprite") {
            return Value::of_text("dot");
        }
        // A file is most likely meant to be one that is no scene.
        const auto usable = std::find_if(names.begin(), names.end(), [&](const Candidate& choice) {
            return family != "file" || choice.name.ends_with(".lua");
        });
        if (usable == names.end()) {
            throw Error("this needs a " + std::string(family) + ", and there is none yet");
        }
        return Value::of_text(usable->name);
    }

    Value object(const FieldType& type, void* address) {
        Parameters parameters;
        type.describe(address, parameters);
        Value made = Value::of_object();
        add_required(parameters, made);
        if (!parameters.fields().empty()) {
            const Field& first = parameters.fields().front();
            if (made.members.size() == 1 && first.shorthand) {
                return made.members[0].value;
            }
            if (Value usual = meta::write(*first.type, first.address);
                made.members.empty() && usual.kind != Value::Kind::null) {
                made.set(first.name, std::move(usual)); // {} would say nothing to whoever reads the file
            }
        }
        return made;
    }

    bool loads(const meta::CatalogueEntry& entry, const Value& made) const {
        Value fields = made;
        fields.members.erase(fields.members.begin()); // its type
        return meta::Reader(file_->version().registry.catalogue()).read_object(fields, *entry.make());
    }

    /// Some need one of several fields, none of which is required.
    void satisfy(const meta::CatalogueEntry& entry, const Parameters& parameters, Value& made) {
        for (const Field& field : parameters.fields()) {
            const bool unset = field.type->kind == Kind::optional || field.type->kind == Kind::list;
            if (unset && !field.required && field.names.empty() && !loads(entry, made)) {
                Value more = made;
                more.set(field.name, value(field, *field.type, field.address));
                made = loads(entry, more) ? more : made;
            }
        }
    }

    void add_required(const Parameters& parameters, Value& made) {
        for (const Field& field : parameters.fields()) {
            if (field.required) {
                made.set(field.name, value(field, *field.type, field.address));
            }
        }
    }

    const Node* file_;
    Vec2 middle_;
};

} // namespace

Value fresh_behaviour(const Node& place, std::string_view family, std::string_view type, Vec2 middle) {
    return Maker(place, middle).behaviour(family, type);
}

Value fresh_item(const Node& list, Vec2 middle) {
    Maker maker(list, middle);
    if (list.is_named_list()) {
        return maker.named_item(list);
    }
    if (list.key() == "phases" && list.id().starts_with("level/creeps/") && list.count() > 0) {
        Value phase = Value::of_object(); // each must begin later than the one before
        phase.set("below", number_value(list.item(list.count() - 1)["below"].number() / 2));
        return phase;
    }
    return list.id() == "scenery" ? maker.scenery() : maker.item(list.field(), list.type());
}

Value fresh_field(const Node& field, Vec2 middle) {
    return Maker(field, middle).value(field.field(), field.type(), field.type().make().get());
}

std::optional<Value> zone_filling(std::string_view type, const Box& box) {
    const Vec2 middle = whole(box.middle());
    const Vec2 half = whole((box.max - box.min) / 2.F);
    const Vec2 radii{std::max(half.x, 1.F), std::max(half.y, 1.F)};
    const float radius = std::round((radii.x + radii.y) / 2);
    Value zone = Value::of_object();
    zone.set("type", Value::of_text(std::string(type)));
    if (type == "rectangle" || type == "line") {
        zone.set(type == "line" ? "from" : "min", point_value(whole(box.min)));
        zone.set(type == "line" ? "to" : "max", point_value(whole(box.max)));
    } else if (type == "polygon") {
        Value& points = zone.set("points", Value::of_list());
        for (int corner = 0; corner < 6; ++corner) {
            points.items.push_back(point_value(whole(middle + radii * direction_of(60 * static_cast<float>(corner)))));
        }
    } else if (type == "ellipse") {
        zone.set("center", point_value(middle));
        zone.set("radii", point_value(radii));
    } else if (type == "disc" || type == "ring" || type == "sector") {
        zone.set("center", point_value(middle));
        if (type == "ring") {
            zone.set("inner_radius", number_value(std::floor(radius / 2)));
        }
        zone.set("radius", number_value(radius));
    } else {
        return std::nullopt;
    }
    return zone;
}

} // namespace throng::editor
// NOLINTEND(misc-no-recursion)
