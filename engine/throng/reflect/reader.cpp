// The Reader's walk over objects, lists and behaviours.
#include <throng/reflect/reader.hpp>

#include <throng/core/spelling.hpp>
#include <throng/reflect/bounds.hpp>

#include <utility>

namespace throng::meta {
namespace {

using Kind = FieldType::Kind;

/// After so many, more would only bury the first.
constexpr std::size_t most_errors = 100;
/// An error that `like` repeats is told once, but costs its search for advice each time.
constexpr std::size_t most_failures = 50 * most_errors;
/// Each is an object on the heap, and may be written in a few bytes.
constexpr std::size_t most_behaviours = 200'000;
/// `like` matches two lists item by item.
constexpr std::size_t most_in_a_list = 1000;

/// Stands for the value of a key that was misspelt, so that its field is not reported as missing too.
const Value* misspelt() {
    static const Value mark;
    return &mark;
}

std::size_t index_of(std::span<const std::string_view> words, std::string_view word) {
    auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end()) {
        found = std::find_if(words.begin(), words.end(), [&](std::string_view own) { return same_word(own, word); });
    }
    return static_cast<std::size_t>(found - words.begin());
}

std::size_t shorthand_of(std::span<const Field> fields) {
    const auto found = std::find_if(fields.begin(), fields.end(), [](const Field& field) { return field.shorthand; });
    return static_cast<std::size_t>(found - fields.begin());
}

/// The value that names a behaviour's type: the "type" of an object, or a bare text.
const Value* type_name_in(const Value& value) {
    if (value.kind == Value::Kind::text) {
        return &value;
    }
    const Value::Member* const member = find_member(value, "type");
    return member != nullptr ? &member->value : nullptr;
}

/// The items of a list, where a single value counts as a list of one.
std::span<const Value> items_in(const Value& value, const FieldType& item) {
    const bool one_point = item.kind == Kind::point && value.items.size() == 2 &&
                           value.items[0].kind != Value::Kind::list && value.items[0].kind != Value::Kind::object;
    return value.kind == Value::Kind::list && !one_point ? std::span(value.items) : std::span(&value, 1);
}

/// Whether it is a point, or a struct that may be written as one.
bool takes_a_point(const FieldType& type, void* address) {
    if (type.kind != Kind::object) {
        return type.kind == Kind::point;
    }
    Parameters parameters;
    type.describe(address, parameters);
    const std::size_t shorthand = shorthand_of(parameters.fields());
    return shorthand < parameters.fields().size() && parameters.fields()[shorthand].type->kind == Kind::point;
}

InputError in_order(std::vector<Diagnostic> errors) {
    std::stable_sort(errors.begin(), errors.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.location.offset < b.location.offset; });
    return InputError(std::move(errors));
}

/// Sets each of the members, in time that follows the size of the two objects.
void overlay(Value& object, std::span<const Value::Member> members) {
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < object.members.size(); ++index) {
        places.emplace(object.members[index].key, index);
    }
    for (const Value::Member& member : members) {
        const auto [place, is_new] = places.emplace(member.key, object.members.size());
        (is_new ? object.members.emplace_back(Value::Member{member.key, {}, {}}) : object.members[place->second])
            .value = member.value;
    }
}

} // namespace

const Value::Member* find_member(const Value& object, std::string_view word) {
    for (const Value::Member& member : object.members) {
        if (same_word(member.key, word)) {
            return &member;
        }
    }
    return nullptr;
}

Reader::Reader(Catalogue catalogue) : catalogue_(catalogue) {
    for (const CatalogueEntry& entry : catalogue) {
        if (entry.stock) {
            declare(entry.family, std::string(entry.name));
        }
    }
}

void Reader::report(const Location& location, std::string message) {
    ++failures_;
    const auto same = [&](const Diagnostic& error) {
        return error.location.offset == location.offset && error.location.document == location.document &&
               error.message == message;
    };
    const bool known = std::any_of(errors_.begin(), errors_.end(), same);
    if (known ? failures_ > most_failures : errors_.size() >= most_errors) {
        give_up(location, "too many errors: stopping here");
    }
    if (!known) {
        errors_.push_back({Diagnostic::Severity::error, location, std::move(message)});
    }
}

void Reader::give_up(const Location& location, std::string message) {
    errors_.push_back({Diagnostic::Severity::error, location, std::move(message)});
    throw in_order(errors_);
}

void Reader::report(const Location& location, const Error& error, const std::string& subject) {
    if (const auto* const located = dynamic_cast<const InputError*>(&error)) {
        for (const Diagnostic& each : located->diagnostics()) {
            report(each.location.document ? each.location : location, each.message);
        }
    } else {
        const std::string message = error.what();
        const bool named = subject.empty() || message.find(subject) != std::string::npos;
        report(location, named ? message : subject + ": " + message);
    }
}

void Reader::finish() {
    if (!errors_.empty()) {
        throw in_order(errors_);
    }
}

bool Reader::read(const Value& value, const Field& field) {
    const std::size_t before = failures_;
    read(value, Target{field, *field.type, field.address});
    return failures_ == before;
}

void Reader::read(const Value& value, const Target& target) {
    // A level of the file may take a list, an optional and a shorthand to read.
    if (++values_read_ > 2 * limits::file_values || depth_ > 4 * limits::nesting) {
        give_up(value.location, "this is too large, or nested too deeply, to read");
    }
    ++depth_;
    switch (target.type.kind) {
        // clang-format off
    case Kind::boolean: read_boolean(value, target); break;
    case Kind::integer: read_integer(value, target); break;
    case Kind::number: read_number(value, target); break;
    case Kind::text: read_text(value, target); break;
    case Kind::point: read_point(value, target); break;
    case Kind::range: read_range(value, target); break;
    case Kind::colour: read_colour(value, target); break;
    case Kind::choice: read_choice(value, target); break;
    case Kind::optional: read_optional(value, target); break;
    case Kind::list: read_list(value, target); break;
    case Kind::behaviour: read_behaviour(value, target); break;
    case Kind::reference: read_reference(value, target); break;
    case Kind::any: read_any(value, target); break;
        // clang-format on
    case Kind::object:
        read_struct(value, target, target.field.name.empty() ? "the file" : in_quotes(target.field.name));
        break;
    }
    --depth_;
}

void Reader::read_optional(const Value& value, const Target& target) {
    const FieldType& type = target.type;
    if (value.kind == Value::Kind::null) {
        type.resize(target.address, 0);
        return;
    }
    const bool held = type.count(target.address) > 0;
    if (!held) {
        type.resize(target.address, 1);
    }
    read(value, {target.field, type.item(), type.at(target.address, 0), target.amend && held});
}

void Reader::read_any(const Value& value, const Target& target) {
    auto& held = as<Value>(target.address);
    if (value.kind != Value::Kind::object) {
        return refuse(value, target, "an object, {...}");
    }
    if (!target.amend || held.kind != Value::Kind::object) {
        held = value;
        return;
    }
    overlay(held, value.members);
}

void Reader::read_list(const Value& value, const Target& target) {
    const FieldType& type = target.type;
    if (type.key != nullptr) {
        return read_named(value, target);
    }
    const std::span<const Value> items = items_in(value, type.item());
    if (target.amend && type.item().kind == Kind::behaviour && items.size() > most_in_a_list) {
        return report(items[most_in_a_list].location, in_quotes(target.field.name) + " may list at most " +
                                                          std::to_string(most_in_a_list) + " " +
                                                          std::string(type.item().family) + R"(s beside "like")");
    }
    if (target.amend && type.item().kind == Kind::behaviour && !items.empty()) {
        return amend_behaviours(items, target);
    }
    if (std::string complaint = complaint_about_items(items.size(), target.field); !complaint.empty()) {
        return report(value.location, std::move(complaint));
    }
    type.resize(target.address, 0);
    type.resize(target.address, items.size());
    const auto bare = std::find_if(items.begin(), items.end(), [](const Value& item) {
        return item.kind == Value::Kind::number || item.text.ends_with('%');
    });
    if (bare != items.end() && takes_a_point(type.item(), type.at(target.address, 0))) {
        return report(bare->location, "each point of " + in_quotes(target.field.name) +
                                          " needs brackets of its own, as in [[0, 0], [100, 0]]");
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        read(items[index], {target.field, type.item(), type.at(target.address, index)});
    }
}

void Reader::amend_behaviours(std::span<const Value> items, const Target& target) {
    const FieldType& type = target.type;
    std::vector<std::string_view> inherited;
    for (std::size_t index = 0; index < type.count(target.address); ++index) {
        const Object* const held = type.item().held(type.at(target.address, index));
        inherited.push_back(held != nullptr ? held->type() : "?");
    }
    for (const Value& item : items) {
        const Value* const name = type_name_in(item);
        std::size_t index = name != nullptr ? index_of(inherited, name->text) : inherited.size();
        const bool amend = index < inherited.size();
        if (amend) {
            inherited[index] = "?"; // a second of the same type is another behaviour
        } else {
            index = type.count(target.address);
            type.resize(target.address, index + 1);
        }
        read(item, {target.field, type.item(), type.at(target.address, index), amend});
    }
}

void Reader::read_struct(const Value& value, const Target& target, const std::string& subject,
                         std::span<const std::string_view> elsewhere, bool validate) {
    Parameters parameters;
    target.type.describe(target.address, parameters);
    if (target.type.locate != nullptr) {
        target.type.locate(target.address, value.location);
    }
    // A bare value is known by the key that it was written under, and not by the member that it stands for.
    std::vector<Field> renamed;
    const std::size_t shorthand = shorthand_of(parameters.fields());
    const bool is_item = target.field.type->kind == Kind::list;
    if (value.kind != Value::Kind::object && shorthand < parameters.fields().size() && !is_item &&
        !target.field.name.empty()) {
        renamed = parameters.fields();
        renamed[shorthand].name = target.field.name;
    }
    if (read_members(value, renamed.empty() ? parameters.fields() : renamed, subject, elsewhere, target.amend) &&
        validate) {
        passes([&] { target.type.validate(target.address); }, value.location, subject);
    }
}

bool Reader::read_members(const Value& object, std::span<const Field> fields, const std::string& subject,
                          std::span<const std::string_view> elsewhere, bool amend) {
    const std::size_t before = failures_;
    Value loose_point = Value::of_object();
    std::vector<const Value*> given(fields.size());
    if (object.kind == Value::Kind::object) {
        given = match(object, fields, subject, elsewhere, loose_point);
    } else if (const std::size_t shorthand = shorthand_of(fields); shorthand < fields.size()) {
        given[shorthand] = &object;
    } else {
        report(object.location, subject + " must be an object, {...}, not " + mention(object));
        return false;
    }
    // Names first, so that members may name each other in any order.
    for (std::size_t index = 0; index < fields.size(); ++index) {
        declare_items(given[index], *fields[index].type);
    }
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const Field& field = fields[index];
        if (given[index] == nullptr && field.required && !amend) {
            report(object.location, subject + " needs " + in_quotes(field.name));
        } else if (given[index] != nullptr && given[index] != misspelt()) {
            read(*given[index], {field, *field.type, field.address, amend});
        }
    }
    return failures_ == before;
}

/// The value of each field, or null. The "x" and "y" of a point that is a shorthand are gathered in `loose_point`.
std::vector<const Value*> Reader::match(const Value& object, std::span<const Field> fields, const std::string& subject,
                                        std::span<const std::string_view> elsewhere, Value& loose_point) {
    std::vector<std::string_view> keys;
    keys.reserve(fields.size() + elsewhere.size());
    for (const Field& field : fields) {
        keys.push_back(field.name);
    }
    keys.insert(keys.end(), elsewhere.begin(), elsewhere.end());
    const std::size_t shorthand = shorthand_of(fields);
    const bool takes_point = shorthand < fields.size() && fields[shorthand].type->kind == Kind::point;

    std::vector<const Value*> given(keys.size());
    for (const Value::Member& member : object.members) {
        std::size_t index = index_of(keys, member.key);
        const Value* value = &member.value;
        if (index == keys.size() && takes_point && (same_word(member.key, "x") || same_word(member.key, "y"))) {
            loose_point.location = object.location;
            loose_point.members.push_back(member);
            index = shorthand;
            value = &loose_point;
        }
        if (is_remark(member.key)) {
            continue;
        }
        if (index == keys.size()) {
            report(member.location, subject + " has no key " + in_quotes(member.key) + suggestion(member.key, keys));
            index = index_of(keys, nearest_word(member.key, keys));
            if (index < keys.size() && given[index] == nullptr) {
                given[index] = misspelt();
            }
        } else if (given[index] != nullptr && given[index] != misspelt() && given[index] != value) {
            report(member.location, in_quotes(keys[index]) + " is given twice; keep one");
        } else {
            given[index] = value;
        }
    }
    return given;
}

void Reader::read_behaviour(const Value& value, const Target& target) {
    const FieldType& type = target.type;
    if (value.kind == Value::Kind::null && !target.field.required && target.field.type == &type) {
        return type.hold(target.address, nullptr);
    }
    const Value* const name = type_name_in(value);
    Object* const held = target.amend ? type.held(target.address) : nullptr;
    if (held != nullptr && (name != nullptr ? same_word(name->text, held->type()) : !value.members.empty())) {
        return read_parameters(value, *held, true);
    }
    if (name == nullptr || name->kind != Value::Kind::text) {
        report(value.location, with_article(type.family) + R"( is written {"type": "NAME", ...}, and this )" +
                                   (value.kind == Value::Kind::object ? "names no type" : "is " + mention(value)));
    } else if (const CatalogueEntry* const entry = find_type(*name, type.family)) {
        if (++behaviours_ > most_behaviours) {
            give_up(value.location, "a file may have at most " + std::to_string(most_behaviours) +
                                        " counters, initializers, actions and zones");
        }
        std::unique_ptr<Object> made = entry->make();
        read_parameters(value, *made, false);
        type.hold(target.address, std::move(made));
    }
}

void Reader::read_parameters(const Value& value, Object& object, bool amend) {
    static constexpr std::array<std::string_view, 1> type_key{"type"};
    const Value bare{.kind = Value::Kind::object, .location = value.location};
    const std::string subject(object.type());
    object.location = value.location;
    Parameters parameters;
    object.describe(parameters);
    if (read_members(value.kind == Value::Kind::text ? bare : value, parameters.fields(), subject, type_key, amend)) {
        passes([&] { object.validate(); }, value.location, subject);
    }
}

bool Reader::read_object(const Value& value, Object& object) {
    object.location = value.location;
    Parameters parameters;
    object.describe(parameters);
    return read_members(value, parameters.fields(), in_quotes(object.type())) &&
           passes([&] { object.validate(); }, value.location, "");
}

bool Reader::passes(const std::function<void()>& check, const Location& location, const std::string& subject) {
    try {
        check();
        return true;
    } catch (const Error& error) {
        report(location, error, subject);
        return false;
    }
}

const CatalogueEntry* Reader::find_type(const Value& name, std::string_view family) {
    std::vector<std::string_view> names;
    const CatalogueEntry* elsewhere = nullptr;
    for (const CatalogueEntry& entry : catalogue_) {
        if (entry.make != nullptr && same_word(entry.name, name.text)) {
            if (entry.family == family) {
                return &entry;
            }
            elsewhere = &entry;
        } else if (entry.make != nullptr && entry.family == family) {
            names.push_back(entry.name);
        }
    }
    report(name.location,
           elsewhere != nullptr
               ? in_quotes(name.text) + " is " + with_article(elsewhere->family) + ", not " + with_article(family)
               : "there is no " + std::string(family) + " " + in_quotes(name.text) + suggestion(name.text, names));
    return nullptr;
}

} // namespace throng::meta
