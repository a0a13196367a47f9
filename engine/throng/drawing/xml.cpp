#include <throng/drawing/xml.hpp>

#include <throng/core/limits.hpp>
#include <throng/core/spelling.hpp>
#include <throng/reflect/reader.hpp>

#ifndef THRONG_NO_XML
#include <pugixml.hpp>
#endif

#include <algorithm>
#include <charconv>
#include <map>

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

class XmlReader {
public:
    explicit XmlReader(const std::shared_ptr<const Document>& document) : document_(document) {}

    Value read() {
        expect_few_parts();
        pugi::xml_document xml;
        const pugi::xml_parse_result result =
            xml.load_buffer(document_->text.data(), document_->text.size(),
                            pugi::parse_default | pugi::parse_doctype | pugi::parse_ws_pcdata);
        if (!result) {
            throw InputError(place(result.offset), std::string("this is not sound XML: ") + result.description());
        }
        declare_entities(xml.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; }).value());
        return convert(xml.document_element(), 1, false);
    }

private:
    Location place(std::ptrdiff_t offset) const {
        return {document_,
                static_cast<std::uint32_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(document_->text)))};
    }

    /// Counts what starts an element or an attribute's value, since pugixml has no limit on what it spends on them.
    void expect_few_parts() const {
        const std::string& text = document_->text;
        for (std::size_t parts = 0, at = 0; (at = text.find_first_of("<=", at)) != std::string::npos; ++at) {
            const char next = text[std::min(text.find_first_not_of(" \t\r\n", at + 1), text.size())];
            if ((text[at] == '<' ? next != '/' : next == '"' || next == '\'') && ++parts > most_parts) {
                throw InputError(place(static_cast<std::ptrdiff_t>(at)),
                                 "the file has more than " + std::to_string(most_parts) + " elements and attributes");
            }
        }
    }

    /// Illustrator keeps namespaces and styles in entities, which pugixml leaves as they are.
    void declare_entities(std::string_view doctype) {
        constexpr std::string_view mark = "<!ENTITY";
        for (std::size_t at = 0; (at = doctype.find(mark)) != std::string_view::npos;) {
            doctype.remove_prefix(at + mark.size());
            const std::size_t open = std::min(doctype.find_first_of("\"'"), doctype.size());
            const std::string_view text = unquoted(doctype.substr(open));
            entities_.emplace("&" + std::string(trimmed(doctype.substr(0, open))) + ";", text);
            doctype.remove_prefix(open + text.size());
        }
    }

    Value convert(const pugi::xml_node& node, int depth, bool in_text) {
        const std::string_view tag = node.name();
        Value element{.kind = Value::Kind::object,
                      .text = std::string(tag.substr(tag.find(':') + 1)),
                      .location = place(node.offset_debug() - 1)};
        if (depth > limits::nesting) {
            throw InputError(element.location, "nested more than " + std::to_string(limits::nesting) + " deep");
        }
        for (const pugi::xml_attribute& each : node.attributes()) {
            element.members.push_back({each.name(), element.location, text_at(each.value(), element.location)});
        }
        if (element.text == "data" || element.text == "chunk") {
            element.members.push_back({"data", element.location, text_at(cells_in(node), element.location)});
        }
        in_text = in_text || element.text == "text" || element.text == "style";
        for (const pugi::xml_node& child : node.children()) {
            if (child.type() == pugi::node_element) {
                if (std::string_view(child.name()) != "tile") { // of which a map may have one for each cell
                    element.items.push_back(convert(child, depth + 1, in_text));
                }
            } else if (in_text) {
                element.items.push_back(text_at(child.value(), element.location));
            }
        }
        return element;
    }

    static std::string cells_in(const pugi::xml_node& node) {
        std::string cells;
        for (const pugi::xml_node& child : node.children()) {
            if (std::string_view(child.name()) == "tile") {
                cells.append(child.attribute("gid").as_string("0")).append(",");
            } else {
                cells += trimmed(child.value());
            }
        }
        return cells;
    }

    Value text_at(std::string_view rest, const Location& location) {
        Value value{.kind = Value::Kind::text, .location = location};
        for (std::size_t at = 0; !entities_.empty() && (at = rest.find('&')) != std::string_view::npos;) {
            const auto entity = entities_.find(rest.substr(at, rest.find_first_of(";&", at + 1) + 1 - at));
            const bool known = entity != entities_.end();
            value.text.append(rest.substr(0, at)).append(known ? entity->second : "&");
            rest.remove_prefix(at + (known ? entity->first.size() : 1));
            added_bytes_ += known ? entity->second.size() : 0;
            if (added_bytes_ > limits::file_bytes) {
                throw InputError(location, "with its entities, the file is larger than " +
                                               std::to_string(limits::file_bytes >> 20U) + " MiB");
            }
        }
        value.text += rest;
        return value;
    }

    const std::shared_ptr<const Document>& document_;
    std::map<std::string, std::string_view, std::less<>> entities_; ///< By their references, such as "&st0;".
    std::size_t added_bytes_ = 0;
};

} // namespace

Value parse_xml(const std::shared_ptr<const Document>& document) {
    return XmlReader(document).read();
}

#endif

bool is_markup(std::string_view bytes) {
    using namespace std::string_view_literals;
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv); // byte order marks too
    return first != std::string_view::npos && bytes[first] == '<';
}

std::string_view attribute(const Value& element, std::string_view key) {
    const Value* const value = element.find(key);
    return value != nullptr ? std::string_view(value->text) : std::string_view();
}

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    return text.find_first_of("\"'") == 0 ? text.substr(1, text.find(text[0], 1) - 1) : text;
}

std::string url_decoded(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        if (text[at] != '%') {
            plain += text[at];
        } else if (const char* const digits = text.data() + at + 1;
                   at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 &&
                   byte != 0) {
            plain += static_cast<char>(byte);
            at += 2;
        } else {
            return std::string(text);
        }
    }
    return plain;
}

std::string_view link_of(const Value& element) {
    std::string_view link;
    for (const Value::Member& member : element.members) {
        if (member.key == "href" || (link.empty() && member.key.ends_with(":href"))) {
            link = trimmed(member.value.text);
        }
    }
    return link;
}

std::string linked_file(const Value& element) {
    const std::string_view link = link_of(element);
    return meta::file_beside(element.location, url_decoded(link.substr(link.starts_with("file://") ? 7 : 0)));
}

} // namespace throng::detail
