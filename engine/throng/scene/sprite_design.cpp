#include <throng/scene/sprite_design.hpp>

#include <throng/core/error.hpp>

#include <tuple>

namespace throng {

bool SpriteDesign::operator==(const SpriteDesign& other) const {
    const auto parts = [](const SpriteDesign& s) {
        return std::tie(s.name, s.file, s.frames, s.columns, s.rows, s.first, s.frame_rate, s.size, s.body, s.shadow,
                        s.upright, s.pixelated);
    };
    return parts(*this) == parts(other);
}

void SpriteDesign::describe(Parameters& p) {
    p("file", file, "A PNG, JPEG or SVG file, or a stock sprite").names("sprite").required().shorthand();
    p("frames", frames, "How many frames it has; without it, one for each cell").between(1, most_frames);
    p("columns", columns, "How many cells lie side by side; without it, as many as the frames need")
        .between(1, most_frames);
    p("rows", rows, "How many rows of cells there are; without it, as many as the frames need").between(1, most_frames);
    p("first", first, "The cell of its first frame, counted from 0 along the rows")
        .between(0, most_frames * most_frames);
    p("frame_rate", frame_rate, "Frames a second, 10 if not given. With 0 they are variants, or a tower's grades")
        .between(0, 1000);
    p("size", size, "A frame's longer side, where nothing else decides it; without it, its pixels")
        .unit("units")
        .between(0.1, 1e4);
    p("body", body, "The share of that side which a creep's body fills; wings and legs lie beyond").between(0.05, 1);
    p("shadow", shadow, "How far its shadow falls, as a share of that side").between(0, 0.5);
    p("upright", upright, "It is drawn from the side, and does not turn with a particle, a turret or a shot");
    p("pixelated", pixelated, "Enlarged, its pixels stay square");
}

void SpriteDesign::validate() const {
    if (name.find_first_of("./\\") != std::string::npos) {
        throw Error("a name with a dot or a slash would be taken for a file's");
    }
    if (first > 0 && (!columns || !rows)) {
        throw Error(R"("first" needs the "columns" and the "rows" of the whole sheet)");
    }
    if (first < 0 || std::min({frames.value_or(1), columns.value_or(1), rows.value_or(1)}) < 1 ||
        std::max({frames.value_or(1), columns.value_or(1), rows.value_or(1)}) > most_frames) {
        throw Error("frames, columns and rows must be from 1 to " + std::to_string(most_frames) + ", and the first 0 or more");
    }
    const int cells = columns.value_or(1) * rows.value_or(1);
    if (columns && rows && first + frames.value_or(1) > cells) {
        throw Error("it needs " + std::to_string(first + frames.value_or(1)) + " cells, and " +
                    std::to_string(*columns) + " columns in " + std::to_string(*rows) + " rows have only " +
                    std::to_string(cells));
    }
    if (!frames && cells - first > most_frames) {
        throw Error("a sprite may have at most " + std::to_string(most_frames) + R"( frames: say how many "frames" to take)");
    }
}

} // namespace throng
