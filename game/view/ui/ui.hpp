#pragma once

#include <game/view/ui/input.hpp>
#include <game/view/ui/theme.hpp>

#include <throng/core/workers.hpp>
#include <throng/render/sprites.hpp>

#include <optional>
#include <string>

namespace throng::view {

enum class Font { tiny, small, body, heading, title, logo };

/// From the bottom up.
enum class Layer {
    map, ///< Marks on the world, such as a tower's range.
    panels,
    front, ///< Tips and notices.
};

struct TextStyle {
    Font font = Font::body;
    Colour colour = theme::text;
    Vec2 anchor{0, 0.5F}; ///< Which point of the text lies at the place given: (0, 0) is its top left corner.
    float wrap = 0;       ///< The width at which lines break; 0 for none.
    bool outlined = false;
};

inline constexpr Vec2 centred{0.5F, 0.5F};
inline constexpr Vec2 flush_right{1, 0.5F};
inline constexpr Vec2 top_left{0, 0};

inline Box box_at(Vec2 corner, Vec2 size) {
    return {corner, corner + size};
}
inline Box box_around(Vec2 centre, Vec2 size) {
    return {centre - size / 2.F, centre + size / 2.F};
}
inline Vec2 size_of(const Box& box) {
    return box.max - box.min;
}
/// (0, 0) is the top left corner, and (1, 1) the bottom right.
inline Vec2 point_of(const Box& box, Vec2 shares = centred) {
    return box.min + size_of(box) * shares;
}

/// The part that they share, which may have a size of 0 or less.
inline Box overlap_of(const Box& a, const Box& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}
inline bool is_empty(const Box& box) {
    return box.max.x <= box.min.x || box.max.y <= box.min.y;
}

struct Press {
    bool hovered = false; ///< The mouse is on it, or a finger has rested on it for a moment.
    bool held = false;
    bool clicked = false;
    bool pointed = false; ///< The mouse is on it, or the last touch was. For what has a tip and does nothing else.
};

/// A place that reacts to the pointer.
struct Area {
    std::string name;
    Box box;
    Box window; ///< It reacts only within this: the screen, or the box that it scrolls in.
};

/// The surface that the interface is drawn on, over Dear ImGui. Its unit of length is a CSS pixel. That grows in a
/// large window, and shrinks only to keep `least_size`. Widgets are built on it in widgets.hpp.
class Ui {
public:
    static constexpr Vec2 least_size{360, 340};
    static constexpr Vec2 roomy_size{1000, 560};
    /// The least width and height of what a finger must hit.
    static constexpr float finger_size = 44;

    /// Both must outlive it.
    Ui(Sprites& sprites, Workers& workers);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    void begin(const Canvas& canvas, const Input& input, float scale, double seconds);
    void paint(const Canvas& canvas);

    Vec2 size() const { return size_; }
    /// As a phone that is upright, and as one on its side.
    bool narrow() const { return size_.x < 600; }
    bool low() const { return size_.y < roomy_size.y; }
    bool roomy() const { return size_.x >= roomy_size.x && !low(); }
    /// For a screen that cannot do with less: from the next frame on, the unit shrinks to keep `roomy_size`.
    void insist_on_room(bool insist) { least_ = insist ? roomy_size : least_size; }
    /// As `Input::touch`, but it never changes during a press, which would move a button from under it.
    bool by_finger() const { return by_finger_; }
    /// Whether what is pressed must be `finger_size` large: for a finger, and on any screen that is not roomy.
    bool coarse() const { return by_finger_ || !roomy(); }
    /// A button's width or height, given what would do for a mouse.
    float target(float length) const { return coarse() ? std::max(length, finger_size) : length; }
    /// Pixels to a unit.
    float unit() const { return unit_; }
    Vec2 pointer() const { return input_.pointer / unit_; }
    const Input& input() const { return input_; }
    /// Seconds since the first frame, for what pulses.
    float time() const { return static_cast<float>(time_); }

    /// While it is off, nothing reacts: for what lies under a dialog.
    void set_live(bool live) { live_ = live; }
    bool live() const { return live_; }
    /// Whether that key was pressed. Only the first to ask in a frame is told so.
    bool take_key(int key);
    /// Makes a place react to the pointer. The name must be unique on the screen.
    Press area(std::string_view name, const Box& box);
    /// Keeps the pointer from reaching the map there.
    void cover(const Box& box);
    bool covers(Vec2 pixel) const;
    /// Keeps later notices of this frame away, and lets the pointer through.
    void reserve(const Box& box);
    /// Whether nothing is reserved there, or covered in this frame or the last.
    bool is_clear(const Box& box) const;
    /// Whether any area was clicked in this frame.
    bool clicked() const { return clicked_; }
    /// The pixel in the middle of the area of that name, if it was live in the last frame and not scrolled away.
    std::optional<Vec2> find(std::string_view name) const;
    /// Those that were live in the last frame.
    std::span<const Area> areas() const;

    /// Until `end_scroll`, the panels' layer is drawn and pressed only within `box`. Returns where to put
    /// the top left corner of the content, which a drag or the wheel moves if it is larger. They do not nest. One that
    /// is left out for a frame goes back to its start.
    Vec2 begin_scroll(std::string_view name, const Box& box, Vec2 content);
    void end_scroll();
    /// Between those two: scrolls as far as it takes to show that place, from the next frame on.
    void reveal(const Box& box);

    /// For this frame: text is wanted for the field there.
    void expect_text(const Box& field) { wishes_.typing = {field.min * unit_, field.max * unit_}; }
    /// For this frame.
    void keep_awake() { wishes_.awake = true; }
    /// For this frame, of a page: see Wishes.
    void offer_download(std::string file) { wishes_.download = std::move(file); }
    void ask_for_file() { wishes_.file = true; }
    const Wishes& wishes() const { return wishes_; }

    /// For what is drawn until the next call. A frame starts with the panels'.
    void set_layer(Layer layer);
    void fill(const Box& box, Colour colour, float rounding = 0);
    void gradient(const Box& box, Colour top, Colour bottom);
    void outline(const Box& box, Colour colour, float rounding, float thickness = 1);
    void circle(Vec2 centre, float radius, Colour inside, Colour edge, float thickness = 1.5F);
    void line(std::span<const Vec2> points, Colour colour, float thickness);
    /// From such a line, which runs left to right, down to `floor`.
    void fill_under(std::span<const Vec2> points, float floor, Colour colour);
    /// Returns its size.
    Vec2 text(Vec2 at, std::string_view words, const TextStyle& style = {});
    Vec2 measure(std::string_view words, const TextStyle& style = {}) const;
    /// `figure.at` and `figure.size` are in units.
    void icon(std::string_view sprite, const Figure& figure);
    /// Has icons drawn anew from the next frame on, since their sprites have changed.
    void forget_icons();
    /// Pixel for pixel. The bitmap must last until `paint`.
    void picture(Vec2 corner, const Bitmap& bitmap, Colour tint = {});

private:
    struct State;

    void load_fonts();
    void follow_press(const Input& input);

    Sprites& sprites_;
    Workers& workers_;
    std::unique_ptr<State> state_;
    Input input_;
    Wishes wishes_;
    Vec2 size_{0, 0};
    Vec2 least_ = least_size;
    float unit_ = 0;
    double time_ = 0;
    double pressed_at_ = 0;
    float seconds_ = 0;        ///< Since the last frame.
    bool press_spent_ = false; ///< It has scrolled or pinched, and so is no click.
    bool by_finger_ = false;
    bool small_titles_ = false;
    bool live_ = true;
    bool clicked_ = false;
};

} // namespace throng::view
