#include <game/cli/commands.hpp>

#include <game/cli/console.hpp>
#include <game/cli/outputs.hpp>
#include <game/rules/pack.hpp>
#include <game/rules/seal.hpp>

#include <throng/core/described.hpp>
#include <throng/core/plain_text.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/scene.hpp>

#include <fmt/format.h>

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 6> inks{"#b4451f", "#1f66b4", "#2c7d3a", "#8a3fb0", "#9a7400", "#00807f"};
/// The picture's longer side. Lines and lettering are measured in its pixels, so they suit a scene of any size.
constexpr float picture_pixels = 900;
constexpr float pixels_between_arrows = 90;
constexpr float pixels_between_samples = 3;
constexpr float most_samples = 20'000;

std::string pair(Vec2 point) {
    return fmt::format("{:.7g},{:.7g}", point.x, point.y);
}

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : printable(text)) {
        if (letter == '<' || letter == '>' || letter == '&') {
            safe += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            safe += letter;
        }
    }
    return safe;
}

/// The stretches between waylines, which is the road as the crowd knows it; or a quickest path's places.
std::string road_of(const Path& path) {
    const std::span<const Wayline> lines = path.waylines();
    std::string outline;
    if (path.design().route == Routing::quickest) {
        for (const Wayline& line : lines) {
            outline += fmt::format("<circle cx=\"{:.7g}\" cy=\"{:.7g}\" r=\"{:g}\" fill=\"#e6d9bd\"/>\n", line.at.x,
                                   line.at.y, line.width / 2);
        }
        return outline;
    }
    for (std::size_t leg = 0; leg + (path.design().closed ? 0 : 1) < lines.size(); ++leg) {
        const Wayline& from = lines[leg];
        const Wayline& to = lines[(leg + 1) % lines.size()];
        outline += fmt::format("M{} {} {} {}Z", pair(from.point(-0.5F)), pair(to.point(-0.5F)), pair(to.point(0.5F)),
                               pair(from.point(0.5F)));
    }
    return fmt::format("<path d=\"{}\" fill=\"#e6d9bd\" stroke=\"none\"/>\n", outline);
}

/// Calls `function` at the middles of equal lengths of about `spacing`.
template <class Function>
void along(const Path& path, float spacing, const Function& function) {
    const float count = std::clamp(std::round(path.length() / spacing), 1.F, most_samples);
    for (int index = 0; index < static_cast<int>(count); ++index) {
        function(path.at(path.length() * (static_cast<float>(index) + 0.5F) / count));
    }
}

std::string markings_of(const Path& path, std::string_view ink, float pixel) {
    std::string lines;
    for (const Wayline& line : path.waylines()) {
        lines += fmt::format("M{} {}", pair(line.point(-0.5F)), pair(line.point(0.5F)));
    }
    std::string centre = "M" + pair(path.at(0).at);
    along(path, pixels_between_samples * pixel, [&](const Wayline& line) { centre += " " + pair(line.at); });
    centre += " " + pair(path.at(path.length()).at);
    std::string arrows;
    along(path, pixels_between_arrows * pixel, [&](const Wayline& line) {
        const Vec2 ahead = line.direction * (6 * pixel);
        const Vec2 aside = perpendicular(line.direction) * (4.5F * pixel);
        arrows += fmt::format("M{} {} {}Z", pair(line.at + ahead), pair(line.at - ahead + aside),
                              pair(line.at - ahead - aside));
    });
    std::string text = fmt::format("<g stroke=\"{0}\">\n<path class=\"waylines\" d=\"{1}\" opacity=\"0.5\"/>\n"
                                   "<path class=\"centre\" d=\"{2}\" stroke-width=\"{4:g}\"/>\n"
                                   "<path class=\"arrows\" d=\"{3}\" fill=\"{0}\" stroke=\"none\"/>\n",
                                   ink, lines, centre, arrows, 1.5F * pixel);
    for (const PathPoint& point : path.design().points) {
        text += fmt::format("<circle cx=\"{:.7g}\" cy=\"{:.7g}\" r=\"{:g}\" fill=\"#fff\"/>\n", point.at.x, point.at.y,
                            3.5F * pixel);
    }
    return text + "</g>\n";
}

/// Beside the road, half way along it.
std::string label_of(const Path& path, std::string_view ink, float pixel) {
    const Wayline line = path.at(path.length() / 2);
    const Vec2 out = perpendicular(line.direction) * (line.direction.x < 0 ? 1.F : -1.F);
    const Vec2 at = line.at + out * (line.width / 2 + 12 * pixel) + Vec2{0, 5 * pixel};
    std::string_view anchor = "middle";
    if (std::abs(out.x) > 0.3F) {
        anchor = out.x > 0 ? "start" : "end";
    }
    return fmt::format("<text x=\"{:.7g}\" y=\"{:.7g}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n", at.x, at.y, anchor,
                       ink, escaped(path.name()));
}

std::string with_seal(const std::string& picture) {
    return picture + "<!-- throng path " + game::digest_of(picture) + " -->\n";
}

/// Whether the file holds a picture that nobody has edited.
bool is_picture_of_paths(const std::string& file) {
    try {
        const std::string text = read_bytes(file);
        return text == with_seal(text.substr(0, text.rfind("<!--")));
    } catch (const Error&) {
        return false;
    }
}

/// An SVG drawing, in world units, of each road with its waylines, its direction, its points and its name.
std::string picture_of_paths(const Scene& scene) {
    const std::span<const PathRef> paths = scene.paths.all();
    Box view{{0, 0}, scene.size};
    for (const PathRef& path : paths) {
        view = view.joined(path->bounds());
    }
    view = view.grown(0.03F * std::max(view.max.x - view.min.x, view.max.y - view.min.y));
    const Vec2 size = view.max - view.min;
    const float pixel = std::max(size.x, size.y) / picture_pixels;

    std::string text = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"{2:.7g} {3:.7g} "
        "{4:.7g} {5:.7g}\" fill=\"none\" stroke-width=\"{6:g}\">\n<title>{7}</title>\n"
        "<rect x=\"{2:.7g}\" y=\"{3:.7g}\" width=\"{4:.7g}\" height=\"{5:.7g}\" fill=\"#eceae4\"/>\n"
        "<rect width=\"{8:.7g}\" height=\"{9:.7g}\" fill=\"#fffefb\" stroke=\"#bbb\"/>\n",
        size.x / pixel, size.y / pixel, view.min.x, view.min.y, size.x, size.y, pixel, escaped(scene.name),
        scene.size.x, scene.size.y);
    std::string markings;
    std::string labels;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        text += road_of(*paths[index]);
        markings += markings_of(*paths[index], inks[index % inks.size()], pixel);
        labels += label_of(*paths[index], inks[index % inks.size()], pixel);
    }
    return with_seal(
        text + markings +
        fmt::format("<g font-family=\"sans-serif\" font-weight=\"bold\" font-size=\"{:g}\">\n", 15 * pixel) + labels +
        "</g>\n</svg>\n");
}

Value results_of(const Path& path) {
    Value result = Value::of_object();
    result.set("length", to_value(path.length()));
    result.set("closed", Value::of_boolean(path.design().closed));
    Value& lines = result.set("waylines", Value::of_list());
    for (const Wayline& wayline : path.waylines()) {
        Value& line = lines.items.emplace_back(Value::of_object());
        line.set("at", to_value(wayline.at));
        line.set("direction", to_value(wayline.direction));
        line.set("width", to_value(wayline.width));
        line.set("distance", to_value(wayline.distance));
    }
    return result;
}

std::string ending_of(const PathDesign& design) {
    std::string text;
    for (const Branch& branch : design.next) {
        text += (text.empty() ? "then " : " or ") + printable(branch.path);
    }
    if (text.empty()) {
        text = design.closed ? "closed" : "ends";
    }
    return text;
}

std::string summary_of(const Path& path) {
    const bool quickest = path.design().route == Routing::quickest;
    const auto count = static_cast<std::int64_t>(path.waylines().size());
    std::vector<std::vector<std::string>> rows{{"distance", "x", "y", "heading", "width"}};
    for (const Wayline& line : path.waylines()) {
        std::vector<std::string>& row = rows.emplace_back();
        for (const float number : {line.distance, line.at.x, line.at.y, degrees_of(line.direction), line.width}) {
            row.push_back(fmt::format("{:.1f}", std::abs(number) < 0.05F ? 0 : number));
        }
    }
    return fmt::format("{}: {:.1f} long{}, {}, {}\n", printable(path.name()), path.length(),
                       quickest ? " in straight lines" : "", counted(count, quickest ? "place" : "wayline"),
                       ending_of(path.design())) +
           table(rows, 0);
}

} // namespace

int path(const PathOptions& options, const Registry& registry) {
    expect_format("--svg", options.svg, "svg");
    const game::SceneSource source(options.file, registry);
    const Scene scene = load_scene(source.file(), registry);
    report(scene.warnings);
    if (!options.svg.empty()) {
        expect_apart(options.svg, scene.files);
        expect_apart(options.svg, {options.file});
        expect_own("--svg", options.svg, is_picture_of_paths);
        save_text(options.svg, picture_of_paths(scene));
    }
    if (options.json) {
        Value results = Value::of_object();
        Value& paths = results.set("paths", Value::of_object());
        for (const PathRef& each : scene.paths.all()) {
            paths.members.push_back({each->name(), {}, results_of(*each)});
        }
        print_json(results);
    } else if (!options.svg.empty()) {
        print("Drew " + counted(std::ssize(scene.paths.all()), "path") + " in " + options.svg + "\n");
    } else {
        std::string text;
        for (const PathRef& each : scene.paths.all()) {
            text += (text.empty() ? "" : "\n") + summary_of(*each);
        }
        print(text.empty() ? printable(scene.name) + " has no paths\n" : text);
    }
    return done;
}

} // namespace throng::cli
