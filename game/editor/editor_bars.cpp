// The editor's buttons, hints and findings.
#include <game/editor/editor_screen.hpp>

#include <game/rules/level.hpp>
#include <game/view/hud/problem_banner.hpp>
#include <game/view/ui/boxes.hpp>

#include <throng/core/spelling.hpp>
#include <throng/script/script.hpp>

namespace throng::editor {
namespace {

using namespace view;

constexpr float gap = 4;
constexpr std::size_t most_warnings = 3;

/// Whether the key went down, or repeated, with that control key.
bool struck(const Ui& ui, const Stroke& stroke) {
    const std::vector<Stroke>& strokes = ui.input().strokes;
    return ui.live() && std::find(strokes.begin(), strokes.end(), stroke) != strokes.end();
}

/// A button whose key is pressed with Ctrl.
bool chord_button(Ui& ui, const Box& box, const Button& button) {
    const Press press = button.enabled ? ui.area(button.name, box) : Press{};
    const Colour lit = button.main ? theme::button_main : theme::button;
    const Box face = button_face(ui, box, button.enabled ? lit : mix(theme::button, theme::well, 0.5F), press);
    const Colour ink = theme::faded(button.main ? theme::text_on_main : theme::text, button.enabled ? 1 : 0.4F);
    ui.text(point_of(face, {0, 0.5F}) + Vec2(9, 0), button.name, {Font::small, ink});
    ui.text(point_of(face, {1, 0.5F}) - Vec2(8, 0), std::string("Ctrl+") + static_cast<char>(button.key - 'a' + 'A'),
            {Font::small, theme::faded(ink, 0.6F), flush_right});
    return press.clicked || (button.enabled && struck(ui, {button.key, true}));
}

/// The innermost thing that is written around a place in the file.
std::string id_at(const Node& file, const Location& place) {
    std::string id;
    std::uint32_t latest = 0;
    each_written(file, [&](const Node& node) {
        const Location& start = node.written()->location;
        if (start.document != place.document || start.offset > place.offset) {
            return false;
        }
        if (start.offset > latest) {
            latest = start.offset;
            id = node.id();
        }
        return true;
    });
    return id;
}

/// The first "[x, y]" in a message.
std::optional<Vec2> place_in(std::string_view message) {
    const std::size_t open = message.find('[');
    const std::size_t comma = message.find(", ", open);
    const std::size_t close = message.find(']', comma);
    if (close == std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<double> x = parse_number(message.substr(open + 1, comma - open - 1));
    const std::optional<double> y = parse_number(message.substr(comma + 2, close - comma - 2));
    return x && y ? std::optional(Vec2(static_cast<float>(*x), static_cast<float>(*y))) : std::nullopt;
}

} // namespace

void EditorScreen::view_buttons(Box box) {
    constexpr float square = 34;
    Pace& pace = preview_.pace();
    const bool playable = errors_.empty() && desk_.draft.now()->scene;
    if (button(ui_, cut_right(box, 104, gap),
               {.name = "Play", .icon = "icon_play", .key = 'p', .main = playable, .enabled = playable})) {
        play(1);
    }
    if (desk_.draft.sound() && desk_.draft.sound()->scene->section<game::Level>() != nullptr) {
        const Box own = cut_right(box, 64, gap);
        desk_.hint =
            own.contains(ui_.pointer()) ? "Put the level and all that it uses into one file, to pass on." : desk_.hint;
        if (button(ui_, own, {.name = "Pack", .font = Font::small})) {
            pack(false);
        }
    }
    box.max.x -= 10;
    if (button(ui_, cut_right(box, square, gap),
               {.name = "Start the crowd again", .icon = "icon_again", .key = 'a', .bare = true})) {
        preview_.restart();
    }
    if (button(ui_, cut_right(box, square, gap),
               {.name = pace.paused ? "Let the crowd go on" : "Hold the crowd",
                .icon = pace.paused ? "icon_play" : "icon_pause",
                .key = space,
                .chosen = pace.paused,
                .bare = true})) {
        pace.paused = !pace.paused;
    }
    overlay_.toggle_button(ui_, cut_right(box, square, gap));
    box.max.x -= 10;
    if (button(ui_, cut_right(box, square, gap),
               {.name = "Whole map", .icon = "icon_frame", .key = 'c', .bare = true})) {
        map_.show_all();
    }
    if (button(ui_, cut_right(box, square, gap),
               {.name = "Zoom in", .icon = "icon_zoom_in", .key = 'z', .bare = true})) {
        map_.zoom(1);
    }
    if (button(ui_, cut_right(box, square, gap),
               {.name = "Zoom out", .icon = "icon_zoom_out", .key = 'x', .bare = true})) {
        map_.zoom(-1);
    }
}

void EditorScreen::top_bar(const Box& box) {
    constexpr float buttons_width = 790;
    Draft& draft = desk_.draft;
    panel(ui_, box);
    Box row = box.grown(-5);
    const bool unsaved = draft.modified() || !draft.exists();
    if (chord_button(ui_, cut_left(row, 106, gap), {.name = "Save", .key = 's', .main = unsaved})) {
        save();
    }
    const bool undo =
        chord_button(ui_, cut_left(row, 106, gap), {.name = "Undo", .key = 'z', .enabled = draft.can_undo()});
    const bool redo =
        chord_button(ui_, cut_left(row, 106, gap), {.name = "Redo", .key = 'y', .enabled = draft.can_redo()}) ||
        struck(ui_, {'z', true, true});
    if ((undo || redo) && !typing_ && !map_.cancel() && !timeline_.cancel()) {
        panel_.form().cancel();
        undo ? draft.undo() : draft.redo();
    }
    const std::string state = !draft.exists() ? "new" : (draft.modified() ? "not saved" : "");
    Vec2 at = point_of(row, {0, 0.5F}) + Vec2(10, 0);
    const std::string name = shortened(ui_, file_name(), size_of(box).x - buttons_width - 90, Font::heading);
    at.x += ui_.text(at, name, {Font::heading, theme::gold}).x + 10;
    ui_.text(at + Vec2(0, 2), state, {Font::small, theme::faint});
    view_buttons(row);
}

void EditorScreen::tool_bar(Vec2 corner) {
    const std::optional<Scene>& scene = desk_.draft.now()->scene;
    const bool level = desk_.draft.sound() && Node(desk_.draft.sound()).child("level");
    struct Entry {
        Button button;
        const char* hint;
        std::function<void()> use;
    };
    const auto tool = [&](const char* name, int key, Tool which, const char* hint) {
        return Entry{{.name = name, .key = key, .chosen = map_.tool() == which, .enabled = scene.has_value()},
                     hint,
                     [this, which] { map_.choose(which); }};
    };
    std::vector<Entry> entries{
        tool("Select", 'v', Tool::select, "Select and drag points, roads and zones."),
        tool("Road", 'r', Tool::road, "Draw a new road. One that starts on another's point is a fork."),
        tool("Pit", 't', Tool::pit, "Dig a pit, which kills whoever walks or is thrown into it."),
        tool("Water", 'w', Tool::water, "Add water, which slows and drowns."),
        tool("Rock", 'k', Tool::obstacle, "Add an obstacle, which walkers go round."),
        tool("Scenery", 's', Tool::scenery, "Place trees, rocks or pictures of your own, which are only for show."),
        {{.name = "Snap", .key = 'g', .chosen = map_.snapping},
         "Snap to a grid, which gets finer as you zoom in.",
         [this] { map_.snapping = !map_.snapping; }},
        {{.name = "Trace", .key = 'b', .enabled = scene.has_value()},
         "Lay a picture under the map, to trace over.",
         [&] {
             map_.choose(Tool::select);
             panel_.reveal("background/picture");
             panel_.form().offer_choices(desk_.file().nearest("background/picture"), box_at(corner, {640, 44}));
         }}};
    if (!level) {
        entries.erase(entries.begin() + 3);
    }
    const auto width_of = [&](const Entry& entry) { return ui_.measure(entry.button.name, {Font::small}).x + 41; };
    Box row = box_at(corner, {10 - gap, 42});
    for (const Entry& entry : entries) {
        row.max.x += width_of(entry) + gap;
    }
    panel(ui_, row);
    row = row.grown(-5);
    for (Entry& entry : entries) {
        const Box box = cut_left(row, width_of(entry), gap);
        entry.button.font = Font::small;
        desk_.hint = box.contains(ui_.pointer()) ? entry.hint : desk_.hint;
        if (button(ui_, box, entry.button)) {
            entry.use();
        }
    }
    const Box options = box_at({corner.x, corner.y + 46}, {640, 30});
    if (scene && map_.tool() == Tool::scenery) {
        sprite_buttons(options);
    } else if (scene && (map_.tool() == Tool::pit || map_.tool() == Tool::water || map_.tool() == Tool::obstacle)) {
        outline_buttons(options);
    }
    if (scene) {
        selection_buttons(options);
    }
    if (ui_.take_key(escape)) {
        desk_.selected.clear();
    }
}

void EditorScreen::outline_buttons(Box row) {
    for (const auto& [name, key, outline] : {std::tuple{"Ellipse", 'e', Outline::ellipse},
                                             {"Rectangle", 'q', Outline::rectangle},
                                             {"Polygon", 'n', Outline::polygon}}) {
        if (button(ui_, cut_left(row, 112, gap),
                   {.name = name, .key = key, .chosen = map_.outline == outline, .font = Font::small})) {
            map_.choose(map_.tool());
            map_.outline = outline;
        }
    }
}

void EditorScreen::sprite_buttons(Box row) {
    constexpr std::size_t most_shown = 14;
    row.max.y += 6;
    // The file's own pictures, then some stock ones. The one in hand is always there.
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (names.size() < most_shown && std::find(names.begin(), names.end(), name) == names.end()) {
            names.push_back(name);
        }
    };
    const Node own = desk_.file()["sprites"];
    for (const Node& piece : desk_.file()["scenery"].children()) {
        if (const std::string name = piece["sprite"].value().text;
            name.find('.') != std::string::npos || own.child(name)) {
            add(name);
        }
    }
    for (const char* name :
         {"tree", "pine", "dead_tree", "bush", "cactus", "flowers", "tuft", "rock", "pebbles", "crystal", "bones"}) {
        add(name);
    }
    names.resize(std::min(names.size(), most_shown - 1));
    add(map_.sprite);
    const Box more = cut_left(row, 76, gap);
    desk_.hint = more.contains(ui_.pointer())
                     ? "The pictures beside this file, its own sprites, and all the stock ones."
                     : desk_.hint;
    if (button(ui_, more, {.name = "More", .key = 'm', .font = Font::small})) {
        panel_.form().offer(Menu(
            more, names_of(desk_.file(), "sprite"), map_.sprite,
            [this](const std::string& name) { map_.sprite = name; }, true));
    }
    for (const std::string& name : names) {
        const Box box = cut_left(row, 36, gap);
        const Press press = ui_.area("sprite " + name, box);
        const Box face = button_face(ui_, box, name == map_.sprite ? theme::button_chosen : theme::button, press);
        map_.draw_sprite(name, {.at = point_of(face), .size = 26});
        desk_.hint = press.hovered ? name : desk_.hint;
        map_.sprite = press.clicked ? name : map_.sprite;
    }
}

/// Their keys work also while they are not shown.
void EditorScreen::selection_buttons(Box row) {
    const bool idle = !typing_ && !desk_.draft.in_gesture();
    const bool shown = map_.tool() == Tool::select && !desk_.selected.empty();
    const auto wanted = [&](const char* name, int key, float width) {
        return (shown ? chord_button(ui_, cut_left(row, width, gap), {.name = name, .key = key})
                      : struck(ui_, {key, true})) &&
               idle;
    };
    if (shown && map_.can_fork() &&
        button(ui_, cut_left(row, 120, gap), {.name = "Fork here", .key = 'f', .main = true, .font = Font::small})) {
        map_.fork();
    }
    if (shown && map_.can_redraw() &&
        button(ui_, cut_left(row, 170, gap), {.name = "Redraw as polygon", .key = 'n', .font = Font::small})) {
        map_.choose(Tool::redraw);
    }
    std::string news;
    news += wanted("Cut", 'x', 92) ? map_.copy(true) : "";
    news += wanted("Copy", 'c', 104) ? map_.copy(false) : "";
    news += wanted("Paste", 'v', 106) ? map_.paste(false) : "";
    news += idle && struck(ui_, {'v', true, true}) ? map_.paste(true) : "";
    news += wanted("Duplicate", 'd', 132) ? map_.duplicate() : "";
    if (!news.empty()) {
        cheer(news);
    }
    if (idle && struck(ui_, {'a', true})) {
        map_.select_all();
    }
}

void EditorScreen::status_bar(const Box& box) {
    ui_.cover(box);
    ui_.fill(box, theme::panel);
    ui_.fill({box.min, {box.max.x, box.min.y + 1}}, theme::panel_edge);
    const bool refused = desk_.draft.in_gesture() && !desk_.refusal.empty();
    const Vec2 right = point_of(box, {1, 0.5F}) - Vec2(12, 0);
    float taken = 0;
    if (ui_.time() < news_until_ && news_about_.lock() == desk_.draft.now()) {
        taken = ui_.text(right, news_, {Font::body, theme::good, flush_right}).x;
    } else if (const std::optional<Vec2> pointer = map_.pointer()) {
        taken = ui_.text(right, text_of(point_value(*pointer)), {Font::small, theme::faint, flush_right}).x;
    }
    ui_.text(point_of(box, {0, 0.5F}) + Vec2(12, 0),
             shortened(ui_, refused ? desk_.refusal : desk_.hint, size_of(box).x - taken - 30, Font::small),
             {Font::small, refused ? theme::bad : theme::text});
}

void EditorScreen::show_findings(const Box& room) {
    if (!ui_.live()) {
        return; // the banner would lie over the menu or the question
    }
    std::vector<Diagnostic> errors = errors_.empty() ? preview_.faults() : errors_;
    if (errors.empty() && preview_.simulation() != nullptr) {
        errors = script_faults(*preview_.simulation());
    }
    const bool loads = desk_.draft.now()->scene.has_value();
    problem_banner(ui_, room, errors,
                   loads ? "Mend it here or in a text editor." : "The last good version runs on until it is mended.");
    float bottom = room.max.y;
    for (std::size_t index = std::min(warnings_.size(), most_warnings); index-- > 0;) {
        const bool more = index + 1 == most_warnings && warnings_.size() > most_warnings;
        const std::string words = warnings_[index].message +
                                  (more ? "  (and " + std::to_string(warnings_.size() - most_warnings) + " more)" : "");
        const TextStyle style{Font::small, theme::gold, top_left, size_of(room).x - 20};
        const Vec2 size = ui_.measure(words, style) + Vec2(20, 10);
        const Box box = box_at({room.min.x, bottom - size.y}, size);
        const Press press = desk_.draft.in_gesture() ? Press{} : ui_.area("warning " + std::to_string(index + 1), box);
        ui_.fill(box, theme::faded(theme::panel, press.hovered ? 1 : 0.85F), 6);
        ui_.text(box.min + Vec2(10, 5), words, style);
        desk_.hint = press.hovered ? "It is allowed, but seldom meant. Click to go to its fields." : desk_.hint;
        if (const std::optional<Vec2> place = press.hovered ? place_in(warnings_[index].message) : std::nullopt) {
            const Vec2 at = map_.camera().to_screen(*place) / ui_.unit();
            ui_.circle(at, 22, {0, 0, 0, 0}, theme::well, 7);
            ui_.circle(at, 22, {0, 0, 0, 0}, theme::gold, 3.5F);
        }
        if (press.clicked && checked_ == desk_.draft.now()) {
            panel_.reveal(id_at(desk_.file(), warnings_[index].location));
        }
        bottom = box.min.y - gap;
    }
}

} // namespace throng::editor
