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

struct Press {
    bool hovered = false;
    bool held = false;
    bool clicked = false;
};

/// The surface that the interface is drawn on, over Dear ImGui. Its lengths are in units that grow with the window:
/// it is never less than `least_size` across. Widgets are built on it in widgets.hpp.
class Ui {
public:
    static constexpr Vec2 least_size{1000, 560};

    /// Both must outlive it.
    Ui(Sprites& sprites, Workers& workers);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    void begin(const Canvas& canvas, const Input& input, float scale, double seconds);
    void paint(const Canvas& canvas);

    Vec2 size() const { return size_; }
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
    /// The pixel in the middle of the area of that name, if it was live in the last frame.
    std::optional<Vec2> find(std::string_view name) const;

    /// For this frame: text is wanted for the field there.
    void expect_text(const Box& field) { wishes_.typing = {field.min * unit_, field.max * unit_}; }
    /// For this frame.
    void keep_awake() { wishes_.awake = true; }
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

    Sprites& sprites_;
    Workers& workers_;
    std::unique_ptr<State> state_;
    Input input_;
    Wishes wishes_;
    Vec2 size_{0, 0};
    float unit_ = 0;
    double time_ = 0;
    bool live_ = true;
    bool clicked_ = false;
};

} // namespace throng::view
