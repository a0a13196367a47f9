#include <throng/render/detail/desktop/plain_svg.hpp>

#include <throng/core/spelling.hpp>
#include <throng/drawing/svg_style.hpp>
#include <throng/drawing/svg_syntax.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/io/text_file.hpp>
#include <throng/reflect/reader.hpp>
#include <throng/render/detail/desktop/gobject.hpp>
#include <throng/render/detail/desktop/raster_picture.hpp>

namespace throng::detail {
namespace {

using SvgAttributes = std::map<std::string, std::string>;

std::string numbers_text(const std::vector<double>& numbers, const std::string& separator) {
    std::string text;
    for (const double number : numbers) {
        text += (text.empty() ? "" : separator) + number_text(number);
    }
    return text;
}

std::string xml_escaped(const std::string& text) {
    return GMemory<char>(g_markup_escape_text(text.c_str(), std::ssize(text))).get();
}

std::string start_tag(const std::string& tag, const SvgAttributes& attributes, const char* end) {
    std::string text = "<" + tag;
    for (const auto& [key, value] : attributes) {
        text += " " + key + "=\"" + xml_escaped(value) + '"';
    }
    return text + end;
}

/// librsvg leaves out a shape that has a length in one of CSS's newer units.
std::string in_plain_units(const std::string& text) {
    std::string_view unit = text;
    const std::optional<double> number = take_number(unit);
    if (number && (unit == "vw" || unit == "vh")) {
        return number_text(*number) + "%";
    }
    return number && (unit == "rem" || unit == "ch") ? number_text(parse_length(text, 0, {})) : text;
}

/// And one whose last point has no y.
void keep_whole_points(std::string& points) {
    try {
        if (std::vector<double> numbers = parse_numbers(points, {}); numbers.size() % 2 != 0) {
            numbers.pop_back();
            points = numbers_text(numbers, " ");
        }
    } catch (const Flaw&) {
        points.clear();
    }
}

/// A side that is not stated follows from the view box.
std::optional<Vec2d> pixel_size_of(const Value& root) {
    Vec2d size = stated_size_of(root);
    if (const std::optional<Rect2d> box = view_box_of(root); box && (size.x == 0 || size.y == 0)) {
        size = box->size * (size.x > 0 ? size.x / box->size.x : (size.y > 0 ? size.y / box->size.y : 1));
    }
    return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

[[noreturn]] void refuse_setting(const Value& element, const std::string& what) {
    throw Flaw(element.location, what + " cannot be drawn: turn the text into a path, or into outlines");
}

/// A run of spaces is one letter, and none at the start.
std::vector<std::string> letters_of(const Value& element) {
    std::vector<std::string> letters;
    for (const Value& part : element.items) {
        if (part.kind != Value::Kind::text) {
            refuse_setting(element, "a list of places for the letters of several spans");
        }
        for (const char byte : part.text) {
            if ((static_cast<unsigned char>(byte) & 0xC0U) == 0x80U && !letters.empty()) {
                letters.back() += byte;
            } else if (static_cast<unsigned char>(byte) > ' ') {
                letters.emplace_back(1, byte);
            } else if (!letters.empty() && letters.back() != " ") {
                letters.emplace_back(" ");
            }
        }
    }
    return letters;
}

/// How far a `dominant-baseline` lies above the alphabetic one, in ems of a usual font.
double height_of_baseline(std::string_view name) {
    const std::map<std::string_view, double> heights{
        {"middle", 0.27},           {"central", 0.35},          {"mathematical", 0.46}, {"hanging", 0.74},
        {"text-before-edge", 0.93}, {"text-after-edge", -0.24}, {"ideographic", -0.24}};
    return heights.contains(name) ? heights.at(name) : 0;
}

/// If a `text` or `tspan` lists the places of its letters, as kerning does: a `tspan` for each, which takes its place
/// from the `attributes`. Throws Flaw for a setting that cannot be had in that way.
std::optional<std::string> letter_by_letter(const Value& element, SvgAttributes& attributes) {
    if (attribute(element, "rotate").find_first_of("123456789") != std::string_view::npos ||
        element.find("textLength") != nullptr) {
        refuse_setting(element, R"(text with "rotate" or "textLength")");
    }
    std::map<std::string, std::vector<std::string_view>> places;
    for (const char* key : {"x", "y", "dx", "dy"}) {
        places[key] = split_outside(attribute(element, key), " \t\r\n,");
    }
    if (std::all_of(places.begin(), places.end(), [](const auto& list) { return list.second.size() <= 1; })) {
        return std::nullopt;
    }
    const std::vector<std::string> letters = letters_of(element);
    std::erase_if(attributes, [&](const auto& each) { return places.contains(each.first); });
    std::string spans;
    for (std::size_t index = 0; index < letters.size() && spans.size() <= limits::file_bytes; ++index) {
        SvgAttributes own{{"xml:space", "preserve"}};
        for (const auto& [key, list] : places) {
            if (index < list.size()) {
                own[key] = in_plain_units(std::string(list[index]));
            }
        }
        spans += start_tag("tspan", own, ">") + xml_escaped(letters[index]) + "</tspan>";
    }
    return spans;
}

class SvgRewriter {
public:
    SvgRewriter(const Value& root, bool is_inner) : root_(root), layout_(root), is_inner_(is_inner) {
        height_of(root, 0);
        write(root, {.viewport = page_of(root).value_or(usual_page).size});
    }

    std::string text;

private:
    struct Surroundings {
        Vec2d viewport;
        std::string_view baseline;
        bool hidden = false;
    };

    /// The levels below an element, through all that it refers to. librsvg's stack would not hold thousands.
    int height_of(const Value& element, int depth) {
        const auto [known, is_new] = heights_.try_emplace(&element, 0);
        int& height = known->second;
        expect_shallow(element, depth + height);
        if (!is_new) {
            return height;
        }
        const auto reach = [&](const Value* other) {
            height = other != nullptr ? std::max(height, 1 + height_of(*other, depth + 1)) : height;
        };
        for (const Value& child : element.items) {
            reach(&child);
        }
        reach(layout_.element_at(link_of(element)));
        for (const Value::Member& member : element.members) {
            const std::string_view value = member.value.text;
            for (std::size_t at = 0, end = 0; (at = value.find("url(", end)) != std::string_view::npos;) {
                end = value.find(')', at);
                reach(layout_.element_at(unquoted(value.substr(at + 4, end - at - 4))));
            }
        }
        return height;
    }

    void write(const Value& element, Surroundings around) {
        const std::string& tag = element.text;
        around.hidden = around.hidden || presented(element, "display") == "none" || !is_applicable(element);
        if (const std::string_view own = presented(element, "dominant-baseline"); !own.empty() && own != "inherit") {
            around.baseline = own;
        }
        SvgAttributes attributes = attributes_of(element);
        std::optional<std::string> spans;
        try {
            expect_drawable(element);
            spans = tag == "text" || tag == "tspan" ? letter_by_letter(element, attributes) : std::nullopt;
            mend(element, attributes, around);
        } catch (const Flaw& flaw) {
            if (!around.hidden) {
                throw InputError(flaw.location, flaw.what());
            }
        }
        if (tag == "feDropShadow") {
            return write_drop_shadow(attributes);
        }
        text += start_tag(tag, attributes, ">") + spans.value_or("");
        if (&element == &root_) {
            write_background();
        }
        for (const Value& child : spans ? std::span<const Value>() : element.items) {
            if (child.kind == Value::Kind::text) {
                text += xml_escaped(child.text);
            } else if (tag != "switch" || child.text != "foreignObject") { // which has a stand-in after it
                write(child, around);
            }
        }
        text += "</" + tag + ">";
        if (text.size() > limits::file_bytes) {
            throw InputError(element.location, "with the pictures in it, this drawing is larger than " +
                                                   std::to_string(limits::file_bytes >> 20U) + " MiB");
        }
    }

    /// Without those of editors, the notes of styles, and links that lead out of the file.
    static SvgAttributes attributes_of(const Value& element) {
        SvgAttributes attributes;
        for (const Value::Member& member : element.members) {
            const std::string& key = member.key;
            if (key == "xml:space" || key == "xml:lang" ||
                (key.find_first_of(": ") == std::string::npos && key != "xmlns" && key != "href")) {
                attributes.emplace(key, in_plain_units(member.value.text));
            }
        }
        if (link_of(element).starts_with('#')) {
            attributes.emplace("href", link_of(element));
        }
        return attributes;
    }

    static void expect_drawable(const Value& element) {
        const auto refuse = [&](const std::string& cause) { throw Flaw(element.location, cause); };
        const auto has_variable = [](const Value& value) { return value.text.find("var(--") != std::string::npos; };
        if (element.text == "textPath") {
            refuse_setting(element, "text on a path");
        }
        if (element.text == "foreignObject") {
            refuse("HTML within an SVG cannot be drawn; Figma saves background blurs and angular gradients so. Save "
                   "the picture without it, or as a PNG");
        }
        if (const std::string_view link = link_of(element); element.text == "use" && !link.empty() && link[0] != '#') {
            refuse("this clone of " + in_quotes(link) + " cannot be drawn: its original is not in the file");
        }
        if (std::any_of(element.members.begin(), element.members.end(),
                        [&](const Value::Member& member) { return has_variable(member.value); }) ||
            (element.text == "style" && std::any_of(element.items.begin(), element.items.end(), has_variable))) {
            refuse("a var() here has different values in different places, which cannot be drawn: write the value");
        }
    }

    /// Does what librsvg lacks, in some version or in all. The added styles keep a later one from doing it twice.
    void mend(const Value& element, SvgAttributes& attributes, Surroundings& around) {
        const std::string& tag = element.text;
        if (&element == &root_) {
            return mend_root(attributes);
        }
        place(element, attributes, around.viewport);
        const std::string_view link = link_of(element);
        if ((tag == "image" || tag == "feImage") && !link.empty() && link[0] != '#') {
            attributes["href"] = embedded(link, element);
        } else if (tag == "svg" || tag == "symbol") {
            around.viewport = interior_of(element, around.viewport).viewport;
        } else if (tag == "text") {
            const std::string_view own = presented(element, "alignment-baseline");
            if (const double height = height_of_baseline(own.empty() ? around.baseline : own); height != 0) {
                attributes["style"] +=
                    ";dominant-baseline:auto!important;baseline-shift:" + number_text(-height) + "em";
            }
        } else if (tag == "polygon" || tag == "polyline") {
            keep_whole_points(attributes["points"]);
        }
    }

    void mend_root(SvgAttributes& attributes) const {
        for (const char* key : {"x", "y", "width", "height", "viewBox"}) {
            attributes.erase(key);
        }
        attributes["xmlns"] = "http://www.w3.org/2000/svg";
        if (const std::optional<Vec2d> size = pixel_size_of(root_)) {
            const Rect2d box = view_box_of(root_).value_or(Rect2d{{}, *size});
            attributes["width"] = number_text(size->x);
            attributes["height"] = number_text(size->y);
            attributes["viewBox"] = numbers_text({box.origin.x, box.origin.y, box.size.x, box.size.y}, " ");
        } else {
            attributes["style"] += ";overflow:visible!important";
        }
    }

    void place(const Value& element, SvgAttributes& attributes, Vec2d viewport) {
        if (element.find("transform-origin") == nullptr &&
            std::all_of(placing_properties.begin(), placing_properties.end(),
                        [&](std::string_view property) { return styled(element, property).empty(); })) {
            try {
                parse_transform(attribute(element, "transform"), std::nullopt, element.location);
            } catch (const Flaw&) {
                attributes.erase("transform"); // as a browser does
            }
            return;
        }
        const auto [x, y, origin] = layout_.transform_of(element, viewport);
        attributes.erase("transform");
        const std::string matrix =
            ";transform:matrix(" + numbers_text({x.x, x.y, y.x, y.y, origin.x, origin.y}, ",") + ")";
        // librsvg 2.54 cannot read an important transform.
        attributes["style"] +=
            ";transform-origin:0 0!important;transform-box:view-box!important" + matrix + matrix + "!important";
    }

    std::string embedded(std::string_view link, const Value& element) const {
        const Location& location = element.location;
        const bool is_within = link.starts_with("data:");
        if (!is_within &&
            (link.starts_with("//") || (link.find("://") != std::string::npos && !link.starts_with("file://")))) {
            throw Flaw(location, "the picture " + in_quotes(link) + " is not fetched: embed it, or link to a file");
        }
        try {
            const std::string file = is_within ? "in this element" : linked_file(element);
            if (!is_within && !is_file(file)) {
                throw Error("there is no file " + in_quotes(link) + " beside this one");
            }
            std::string bytes = is_within ? bytes_in(link) : read_bytes(file);
            if (RasterPicture::is_one(bytes)) {
                return RasterPicture(std::move(bytes), file)
                    .data_url(attribute(element, "width").find_first_of("0123456789") == 0);
            }
            if (is_inner_ || !is_markup(bytes)) {
                throw Error("the picture " + file + " must be a PNG, a JPEG, or an SVG that has no other SVG in it");
            }
            // What an embedded SVG links to is looked for from the file that holds it, and so within that one's pack.
            const std::string& holder = is_within ? location.document->name : file;
            return data_url_of("image/svg+xml", plain_svg_of(std::move(bytes), holder, true).text);
        } catch (const Error& error) {
            throw Flaw(location, error.what());
        }
    }

    static std::string bytes_in(std::string_view data_url) {
        const std::size_t comma = data_url.find(',');
        std::string bytes = url_decoded(data_url.substr(comma + 1));
        if (data_url.substr(0, comma).ends_with(";base64")) {
            gsize size = 0;
            const GMemory<guchar> decoded(g_base64_decode(bytes.c_str(), &size));
            bytes.assign(decoded.get(), decoded.get() + size);
        }
        return bytes;
    }

    void write_background() {
        const std::string_view colour =
            styled(root_, styled(root_, "background-color").empty() ? "background" : "background-color");
        if (const std::optional<Rect2d> page = page_of(root_); page && !colour.empty()) {
            const double reach = length(page->origin) + 8 * length(page->size); // over the bars beside a view box too
            const std::string corners = numbers_text({-reach, -reach, reach, -reach, reach, reach, -reach, reach}, " ");
            text += start_tag(
                "polygon", {{"points", corners}, {"style", "stroke:none;fill:none;fill:" + std::string(colour)}}, "/>");
        }
    }

    /// As the effects that it stands for.
    void write_drop_shadow(const SvgAttributes& given) {
        const auto effect = [&](const std::string& tag, SvgAttributes own, std::initializer_list<const char*> taken) {
            for (const char* key : taken) {
                if (const auto found = given.find(key); found != given.end()) {
                    own[key] = found->second;
                }
            }
            text += start_tag(tag, own, tag == "feMerge" ? ">" : "/>");
        };
        effect("feOffset", {{"result", "throng-caster"}}, {"in"});
        effect("feGaussianBlur", {{"stdDeviation", "2"}}, {"stdDeviation"});
        effect("feOffset", {{"dx", "2"}, {"dy", "2"}, {"result", "throng-shadow"}}, {"dx", "dy"});
        effect("feFlood", {}, {"flood-color", "flood-opacity", "style", "class", "id"});
        effect("feComposite", {{"in2", "throng-shadow"}, {"operator", "in"}}, {});
        effect("feMerge", {}, {"result", "x", "y", "width", "height"});
        text += R"(<feMergeNode/><feMergeNode in="throng-caster"/></feMerge>)";
    }

    const Value& root_;
    SvgLayout layout_;
    std::map<const Value*, int> heights_;
    bool is_inner_; ///< It is a picture in another SVG.
};

} // namespace

PlainSvg plain_svg_of(std::string bytes, const std::string& file, bool is_inner) {
    Value root = parse_xml(make_document(std::move(bytes), file));
    if (root.text != "svg") {
        throw InputError(root.location, "this picture is not a PNG, a JPEG or an SVG");
    }
    if (const std::vector<Diagnostic> unread = apply_styles(root); !unread.empty()) {
        throw InputError(unread.front().location, unread.front().message);
    }
    std::string text = std::move(SvgRewriter(root, is_inner).text);
    const std::optional<Vec2d> size = pixel_size_of(root);
    return {std::move(text), {.kind = Value::Kind::object, .members = std::move(root.members)}, size};
}

} // namespace throng::detail
