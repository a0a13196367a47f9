// The Reader's numbers, texts, points, ranges, colours and choices.
#include <throng/reflect/reader.hpp>

#include <throng/core/spelling.hpp>
#include <throng/reflect/bounds.hpp>

#include <charconv>

namespace throng::meta {
namespace {

std::optional<Colour> parse_colour(std::string_view text) {
    text = trimmed(text);
    if (!text.starts_with('#')) {
        return std::nullopt;
    }
    text.remove_prefix(1);
    const std::size_t digits = text.size() > 4 ? 2 : 1;
    if (text.size() != 3 * digits && text.size() != 4 * digits) {
        return std::nullopt;
    }
    std::array<std::uint8_t, 4> channels{255, 255, 255, 255};
    for (std::size_t index = 0; index * digits < text.size(); ++index) {
        const char* const first = text.data() + index * digits;
        if (std::from_chars(first, first + digits, channels[index], 16).ptr != first + digits) {
            return std::nullopt;
        }
        channels[index] = static_cast<std::uint8_t>(channels[index] * (digits == 1 ? 17 : 1));
    }
    return Colour{channels[0], channels[1], channels[2], channels[3]};
}

} // namespace

std::string text_in(const Value& value) {
    return value.kind == Value::Kind::number ? number_text(value.number) : value.text;
}

std::optional<double> number_in(const Value& value) {
    return value.kind == Value::Kind::number ? value.number : parse_number(value.text);
}

std::string mention(const Value& value) {
    switch (value.kind) {
    case Value::Kind::boolean:
        return value.boolean ? "true" : "false";
    case Value::Kind::number:
        return number_text(value.number);
    case Value::Kind::text:
        return in_quotes(value.text);
    case Value::Kind::list:
        return "a list of " + std::to_string(value.items.size());
    case Value::Kind::object:
        return "an object";
    case Value::Kind::null:
        break;
    }
    return "null";
}

void Reader::refuse(const Value& value, const Target& target, std::string_view wanted) {
    std::string subject = target.field.name.empty() ? "this" : in_quotes(target.field.name);
    if (target.field.type->kind == FieldType::Kind::list && target.field.type != &target.type) {
        subject = "each of " + subject;
    }
    report(value.location, subject + " must be " + std::string(wanted) + ", not " + mention(value));
}

/// A number within the field's bounds. With `whole`, it may be written as a percentage of that.
std::optional<double> Reader::number_from(const Value& value, const Target& target, std::optional<float> whole) {
    std::optional<double> number = number_in(value);
    if (const std::string_view text = trimmed(value.text); whole && text.ends_with('%')) {
        const std::optional<double> percent = parse_number(text.substr(0, text.size() - 1));
        number = percent ? std::optional(*percent * *whole / 100) : std::nullopt;
    }
    if (!number) {
        std::string wanted = "a number";
        if (value.text.find(',') != std::string::npos) {
            wanted += " without a comma, as in 1200.5";
        } else if (value.text.ends_with('%') && !whole) {
            wanted += R"( (a percentage is for a point, in a scene that has a "size"))";
        }
        refuse(value, target, wanted);
    } else if (std::string complaint = complaint_about(*number, target.field, target.type); !complaint.empty()) {
        report(value.location, std::move(complaint));
        number.reset();
    }
    return number;
}

/// Two numbers, as a list or as an object with these keys.
std::optional<Vec2> Reader::pair_from(const Value& value, const Target& target, std::array<std::string_view, 2> keys) {
    const bool point = target.type.kind == FieldType::Kind::point;
    Vec2 pair{0, 0};
    bool sound = true;
    for (const int axis : {0, 1}) {
        const Value::Member* const member = value.members.size() == 2 ? find_member(value, keys[axis]) : nullptr;
        if (member == nullptr && value.items.size() != 2) {
            refuse(value, target, point ? R"([x, y] or {"x": x, "y": y})" : "a number or [low, high]");
            return std::nullopt;
        }
        const std::optional<double> number =
            number_from(member != nullptr ? member->value : value.items[axis], target,
                        point && extent_ ? std::optional((*extent_)[axis]) : std::nullopt);
        pair[axis] = static_cast<float>(number.value_or(0));
        sound = sound && number;
    }
    return sound ? std::optional(pair) : std::nullopt;
}

void Reader::read_boolean(const Value& value, const Target& target) {
    if (value.kind == Value::Kind::boolean) {
        as<bool>(target.address) = value.boolean;
    } else if (same_word(value.text, "true") || same_word(value.text, "false")) {
        as<bool>(target.address) = same_word(value.text, "true");
    } else {
        refuse(value, target, "true or false");
    }
}

void Reader::read_integer(const Value& value, const Target& target) {
    if (const std::optional<double> number = number_from(value, target)) {
        if (*number != std::floor(*number)) {
            return refuse(value, target, "a whole number");
        }
        target.type.set_integer(target.address, static_cast<std::int64_t>(*number));
    }
}

void Reader::read_number(const Value& value, const Target& target) {
    if (const std::optional<double> number = number_from(value, target)) {
        if (target.type.size == sizeof(float)) {
            as<float>(target.address) = static_cast<float>(*number);
        } else {
            as<double>(target.address) = *number;
        }
    }
}

void Reader::read_text(const Value& value, const Target& target) {
    if (value.kind != Value::Kind::text && value.kind != Value::Kind::number) {
        return refuse(value, target, "a text in quotes");
    }
    if (target.type.parse != nullptr) {
        if (!target.type.parse(target.address, value.text)) {
            report(value.location, "this text is damaged");
        }
        return;
    }
    as<std::string>(target.address) = text_in(value);
    if (!target.field.names.empty()) {
        read_name(value, target);
    }
}

void Reader::read_point(const Value& value, const Target& target) {
    if (const std::optional<Vec2> pair = pair_from(value, target, {"x", "y"})) {
        as<Vec2>(target.address) = *pair;
    }
}

void Reader::read_range(const Value& value, const Target& target) {
    if (value.kind == Value::Kind::number || value.kind == Value::Kind::text) {
        if (const std::optional<double> only = number_from(value, target)) {
            as<Range>(target.address) = static_cast<float>(*only);
        }
    } else if (const std::optional<Vec2> pair = pair_from(value, target, {"min", "max"})) {
        as<Range>(target.address) = {pair->x, pair->y};
    }
}

void Reader::read_colour(const Value& value, const Target& target) {
    if (const std::optional<Colour> colour = parse_colour(value.text)) {
        as<Colour>(target.address) = *colour;
    } else {
        refuse(value, target, R"(a colour: "#rgb", "#rrggbb" or "#rrggbbaa")");
    }
}

void Reader::read_choice(const Value& value, const Target& target) {
    const std::span<const std::string_view> choices = target.type.choices;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (same_word(value.text, choices[index])) {
            return target.type.set_integer(target.address, static_cast<std::int64_t>(index));
        }
    }
    report(value.location,
           in_quotes(target.field.name) + " cannot be " + mention(value) + suggestion(value.text, choices));
}

} // namespace throng::meta
