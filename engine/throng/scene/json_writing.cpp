#include <throng/scene/json.hpp>

#include <throng/core/limits.hpp>
#include <throng/core/plain_text.hpp>
#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr std::size_t line_width = 118;
constexpr std::size_t indent_width = 2;

void append_text(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (size == 0) {
            out += "\\ufffd";
        } else if (code == '"' || code == '\\') {
            out += {'\\', text[0]};
        } else if (code == '\n') {
            out += "\\n";
        } else if (is_unprintable(code)) {
            out += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    out += '"';
}

void append_scalar(std::string& out, const Value& value) {
    if (value.kind == Value::Kind::number) {
        if (!std::isfinite(value.number)) {
            throw Error("JSON cannot hold the number " + number_text(value.number));
        }
        out += number_text(value.number);
    } else if (value.kind == Value::Kind::text) {
        append_text(out, value.text);
    } else if (value.kind == Value::Kind::boolean) {
        out += value.boolean ? "true" : "false";
    } else {
        out += "null";
    }
}

/// Appends the key of a list's or an object's part, if it has one, and returns the part.
const Value& start_part(std::string& out, const Value& whole, std::size_t index) {
    if (whole.kind == Value::Kind::list) {
        return whole.items[index];
    }
    append_text(out, whole.members[index].key);
    out += ": ";
    return whole.members[index].value;
}

/// Gives up, leaving a part written, once `out` is longer than `most`.
bool append_on_one_line(std::string& out, const Value& value, std::size_t most) {
    if (!value.is_nested()) {
        append_scalar(out, value);
        return out.size() <= most;
    }
    const bool list = value.kind == Value::Kind::list;
    out += list ? '[' : '{';
    for (std::size_t index = 0; index < (list ? value.items.size() : value.members.size()); ++index) {
        out += index > 0 ? ", " : "";
        if (!append_on_one_line(out, start_part(out, value, index), most)) {
            return false;
        }
    }
    out += list ? ']' : '}';
    return out.size() <= most;
}

void append(std::string& out, const Value& value, std::size_t indent) {
    const auto line_end = [&out] { return out.rfind('\n') + 1 + line_width; };
    const std::size_t start = out.size();
    if (append_on_one_line(out, value, line_end()) || !value.is_nested()) {
        return;
    }
    out.resize(start);
    const bool list = value.kind == Value::Kind::list;
    const bool fill = list && std::none_of(value.items.begin(), value.items.end(), std::mem_fn(&Value::is_nested));
    out += list ? '[' : '{';
    for (std::size_t index = 0; index < (list ? value.items.size() : value.members.size()); ++index) {
        if (index > 0) {
            out += ", ";
            const std::size_t end = out.size();
            if (fill && append_on_one_line(out, value.items[index], line_end())) {
                continue;
            }
            out.resize(end - 1);
        }
        out.append(1, '\n').append(indent + indent_width, ' ');
        append(out, start_part(out, value, index), indent + indent_width);
    }
    out.append(1, '\n').append(indent, ' ').append(1, list ? ']' : '}');
}

} // namespace

std::string to_json(const Value& value) {
    std::string out;
    append(out, value, 0);
    return out + '\n';
}

void save_json(const std::string& file, const Value& value) {
    const std::string text = to_json(value);
    if (text.size() > limits::file_bytes) {
        throw Error("cannot write " + file + ": at more than " + std::to_string(limits::file_bytes >> 20U) +
                    " MiB, it could not be opened again");
    }
    save_text(file, text);
}

} // namespace throng
