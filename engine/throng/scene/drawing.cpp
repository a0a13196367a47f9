#include <throng/scene/drawing.hpp>

#include <throng/core/spelling.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/importers/importer.hpp>

#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

namespace throng {
namespace {

const detail::Importer& importer_of(detail::DrawingFile& file) {
    std::string formats;
    for (const detail::Importer* importer : detail::importers) {
        if (importer->recognises(file)) {
            return *importer;
        }
        formats += (formats.empty() ? "" : "; ") + std::string(importer->name);
    }
    throw InputError(file.location(), file.document()->text.starts_with("\x1F\x8B")
                                          ? "this file is compressed; unpack it, or save it as plain SVG"
                                          : "this is none of the formats that can be read: " + formats);
}

/// Of the lines with one label, the first is called by it and the rest are numbered: "road", "road-2". The faulty come
/// after the plain, then the hidden, and last those in doubt.
void give_names(std::vector<DrawnLine>& lines) {
    const auto is_labelled = [](const DrawnLine* line) { return !line->label.empty() && !is_remark(line->label); };
    const auto rank = [&](const DrawnLine* line) {
        return std::tuple(!line->doubt.empty(), is_labelled(line) && line->hidden, is_labelled(line) && line->fault);
    };
    std::vector<DrawnLine*> ranked(lines.size());
    std::iota(ranked.begin(), ranked.end(), lines.data());
    std::stable_sort(ranked.begin(), ranked.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
    std::set<std::string> taken;
    for (DrawnLine* line : ranked) {
        if (is_labelled(line) && taken.insert(line->label).second) {
            line->name = line->label;
        }
    }
    std::map<std::string, int> numbers;
    for (DrawnLine* line : ranked) {
        const std::string stem = is_labelled(line) ? line->label + "-" : "path";
        while (line->name.empty()) {
            const std::string name = stem + std::to_string(++numbers[stem] + (is_labelled(line) ? 1 : 0));
            line->name = taken.insert(name).second ? name : "";
        }
    }
}

/// Where none is plain, it sets aside only those in doubt.
void set_lines_aside(detail::Pen& pen) {
    std::vector<DrawnLine>& lines = pen.drawing.lines;
    const auto doubted =
        std::stable_partition(lines.begin(), lines.end(), [](auto& line) { return line.doubt.empty(); });
    auto aside = std::stable_partition(lines.begin(), doubted, std::mem_fn(&DrawnLine::is_plain));
    if (aside == lines.begin()) {
        std::for_each(lines.begin(), doubted, std::mem_fn(&DrawnLine::expect_sound));
        aside = doubted;
    }
    pen.drawing.set_aside.assign(std::make_move_iterator(aside), std::make_move_iterator(lines.end()));
    lines.erase(aside, lines.end());
    for (const DrawnLine& line : pen.drawing.set_aside) {
        if (line.fault && line.doubt.empty()) {
            pen.warn(line.fault->location, "a line is left out: " + line.fault->message);
        }
    }
}

/// Of the names that were asked for, once the file is read.
void expect_solids_known(const detail::DrawingFile& file, std::span<const std::string> names, std::string_view what) {
    const std::vector<std::string_view> known = file.could_be_solid();
    for (const std::string& name : names) {
        if (std::none_of(known.begin(), known.end(), [&](std::string_view own) { return same_word(own, name); })) {
            throw InputError(file.location(), "there is no " + std::string(what) + " called " + in_quotes(name) +
                                                  suggestion(name, known));
        }
    }
}

Drawing read_drawing(detail::DrawingFile file) {
    const detail::Importer& importer = importer_of(file);
    const std::vector<std::string> solid_names = file.collision().value_or(Collision()).names;
    if (!solid_names.empty() && importer.solids.empty()) {
        throw InputError(file.location(),
                         "only Tiled and LDtk have collision layers, and this is " + std::string(importer.name));
    }
    detail::Pen pen;
    try {
        importer.read(file, pen);
    } catch (const detail::Flaw& flaw) {
        throw InputError(flaw.location, flaw.what());
    }
    expect_solids_known(file, solid_names, importer.solids);
    Drawing& drawing = pen.drawing;
    drawing.location = file.location();
    if (drawing.pages.size() == 1) {
        detail::turn_to_page(drawing, 0);
    }
    if (drawing.lines.empty() && drawing.solids.empty() && drawing.pages.empty()) {
        drawing.warnings.push_back({Diagnostic::Severity::error, drawing.location, std::string(importer.no_route)});
        throw InputError(std::move(drawing.warnings));
    }
    give_names(drawing.lines);
    for (const auto& [line, next] : pen.links) {
        drawing.lines[line].next.push_back(drawing.lines[next].name);
    }
    set_lines_aside(pen);
    return std::move(drawing);
}

} // namespace

Drawing load_drawing(const std::string& file, const std::optional<Collision>& collision) {
    return read_drawing(detail::DrawingFile(load_document(file), collision));
}

Drawing parse_drawing(std::string text, std::string name, const std::optional<Collision>& collision) {
    return read_drawing(detail::DrawingFile(make_document(std::move(text), std::move(name)), collision));
}

} // namespace throng
