#include <throng/scene/detail/markup.hpp>

#include <throng/core/detail/spelling.hpp>
#include <throng/core/limits.hpp>
#include <throng/scene/json.hpp>

#ifndef THRONG_NO_XML
#include <pugixml.hpp>
#endif

#include <algorithm>

namespace throng::detail {

#ifdef THRONG_NO_XML

Value parse_xml(const std::shared_ptr<const Document>& document) {
    throw InputError(
        {document, 0},
        "this build cannot read XML, having no pugixml; bring the paths into the scene with `throng import`");
}

#else

namespace {

/// Lower than for JSON, since the parser's tree and the Values are in memory together.
constexpr std::size_t most_parts = 5'000'000;

/// Counts what starts an element or an attribute's value, before the parser spends memory on them.
void expect_few_parts(const std::shared_ptr<const Document>& document) {
    const std::string& text = document->text;
    std::size_t parts = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '<' && text[at] != '=') {
            continue;
        }
        const std::size_t next = std::min(text.find_first_not_of(" \t\r\n", at + 1), text.size());
        const bool starts_part = text[at] == '<' ? text[next] != '/' : text[next] == '"' || text[next] == '\'';
        if (starts_part && ++parts > most_parts) {
            throw InputError({document, static_cast<std::uint32_t>(at)},
                             "the file has more than " + std::to_string(most_parts) + " elements and attributes");
        }
    }
}

class Converter {
public:
    explicit Converter(const std::shared_ptr<const Document>& document) : document_(document) {}

    Location place(std::ptrdiff_t offset) const {
        return {document_,
                static_cast<std::uint32_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(document_->text)))};
    }

    Value convert(const pugi::xml_node& node, int depth) const {
        const std::string_view tag = node.name();
        Value element{.kind = Value::Kind::object,
                      .text = std::string(tag.substr(tag.find(':') + 1)),
                      .location = place(node.offset_debug() - 1)};
        if (depth > limits::nesting) {
            throw InputError(element.location, "nested more than " + std::to_string(limits::nesting) + " deep");
        }
        for (const pugi::xml_attribute& each : node.attributes()) {
            element.members.push_back(
                {each.name(),
                 element.location,
                 {.kind = Value::Kind::text, .text = each.value(), .location = element.location}});
        }
        for (const pugi::xml_node& child : node.children()) {
            // A tile layer's data may be an element for each tile.
            if (child.type() == pugi::node_element && element.text != "data") {
                element.items.push_back(convert(child, depth + 1));
            }
        }
        return element;
    }

private:
    const std::shared_ptr<const Document>& document_;
};

} // namespace

Value parse_xml(const std::shared_ptr<const Document>& document) {
    expect_few_parts(document);
    const Converter converter(document);
    pugi::xml_document xml;
    const pugi::xml_parse_result result = xml.load_buffer(document->text.data(), document->text.size());
    if (!result) {
        throw InputError(converter.place(result.offset), std::string("this is not sound XML: ") + result.description());
    }
    return converter.convert(xml.document_element(), 1);
}

#endif

Value parse_markup(const std::shared_ptr<const Document>& document) {
    const std::string_view text = trimmed(document->text);
    if (text.starts_with('<')) {
        return parse_xml(document);
    }
    if (text.starts_with("\x1F\x8B")) {
        throw InputError({document, 0}, "this file is compressed; save it as plain SVG");
    }
    if (!text.empty() && text.find_first_of("{/#") != 0) {
        throw InputError({document, 0}, "this is neither a Tiled map (TMX or JSON) nor an SVG drawing");
    }
    return parse_json(document->text, document->name);
}

std::string_view attribute(const Value& element, std::string_view key) {
    const Value* const value = element.find(key);
    return value != nullptr ? std::string_view(value->text) : std::string_view();
}

} // namespace throng::detail
