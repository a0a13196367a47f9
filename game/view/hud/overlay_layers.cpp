#include <game/view/hud/overlay_layers.hpp>

#include <game/view/ui/widgets.hpp>

namespace throng::view {
namespace {

constexpr Colour wayline_colour{16, 72, 200};
constexpr Colour lane_colour{120, 30, 150};
constexpr Colour halo{255, 255, 255, 120};
/// In the interface's units.
constexpr float least_spacing = 5;
constexpr float between_chevrons = 70;
constexpr float least_cell = 12;
/// A cell is at least this many mean radii across, or it would show single bodies and no crowd.
constexpr float least_radii_in_cell = 5;
/// Equal discs can cover no more than about this share of the ground without overlapping.
constexpr float fullest_cover = 0.9F;

bool on_screen(const Ui& ui, Vec2 a, Vec2 b) {
    return std::max(a.x, b.x) >= 0 && std::max(a.y, b.y) >= 0 && std::min(a.x, b.x) <= ui.size().x &&
           std::min(a.y, b.y) <= ui.size().y;
}

/// Dark on light, so that it shows on any ground.
void stroke(Ui& ui, std::span<const Vec2> points, Colour colour) {
    ui.line(points, halo, 3);
    ui.line(points, colour, 1.25F);
}

/// Of the particles with a body, judging each table by its first; 0 if they are the smaller part.
float usual_radius(const Simulation& simulation) {
    double sum = 0;
    double bodies = 0;
    simulation.world().each_table([&](const Rows& rows) {
        if (const std::span<const Body> column = rows.column<const Body>(); !column.empty()) {
            sum += static_cast<double>(column.front().radius) * static_cast<double>(rows.size());
            bodies += static_cast<double>(rows.size());
        }
    });
    return 2 * bodies > static_cast<double>(simulation.census().alive) ? static_cast<float>(sum / bodies) : 0;
}

/// Squares of the world that cover the screen. They keep their places while the view moves.
class Cells {
public:
    Cells(const Ui& ui, const Camera& view, float least_side)
        : side_(std::exp2(std::ceil(2 * std::log2(std::max(least_cell / view.scale, least_side))) / 2)) {
        const Vec2 first = view.to_world(Vec2{0, 0}) / side_;
        corner_ = Vec2(std::floor(first.x) - 1, std::floor(first.y) - 1) * side_;
        const Vec2 count = ui.size() / (view.scale * side_) + 4.F;
        columns_ = static_cast<std::size_t>(count.x);
        rows_ = static_cast<std::size_t>(count.y);
        amounts_.resize(columns_ * rows_);
    }

    /// Shares the amount between the four nearest, so that a walker does not blink from one to the next.
    void add(Vec2 position, float amount) {
        const Vec2 at = (position - corner_) * (1 / side_) - 0.5F;
        const bool inside =
            at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(columns_ - 1) && at.y < static_cast<float>(rows_ - 1);
        if (!inside) {
            return;
        }
        const auto x = static_cast<int>(at.x);
        const auto y = static_cast<int>(at.y);
        const Vec2 over = at - Vec2(x, y);
        float* cell = &amounts_[static_cast<std::size_t>(y) * columns_ + static_cast<std::size_t>(x)];
        cell[0] += amount * (1 - over.x) * (1 - over.y);
        cell[1] += amount * over.x * (1 - over.y);
        cell[columns_] += amount * (1 - over.x) * over.y;
        cell[columns_ + 1] += amount * over.x * over.y;
    }

    float side() const { return side_; }
    float most() const { return *std::max_element(amounts_.begin(), amounts_.end()); }

    void draw(Ui& ui, const Camera& view, float hottest) const {
        for (std::size_t index = 0; index < amounts_.size(); ++index) {
            if (amounts_[index] > hottest / 200) {
                const Vec2 cell(index % columns_, index / columns_);
                ui.fill({view.to_screen(corner_ + cell * side_), view.to_screen(corner_ + (cell + 1.F) * side_)},
                        theme::ramp(density_colours, amounts_[index] / hottest));
            }
        }
    }

private:
    float side_;
    Vec2 corner_{0, 0};
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    std::vector<float> amounts_;
};

} // namespace

void draw_waylines(Ui& ui, const Path& path, const Camera& view) {
    float next = 0;
    for (const Wayline& line : path.waylines()) {
        if (path.design().route == Routing::quickest && (!path.is_exit() || &line != &path.waylines().back())) {
            ui.circle(view.to_screen(line.at), line.width / 2 * view.scale, {0, 0, 0, 0}, halo, 3);
            ui.circle(view.to_screen(line.at), line.width / 2 * view.scale, {0, 0, 0, 0}, wayline_colour, 1.25F);
            continue;
        }
        if (line.distance < next && &line != &path.waylines().back()) {
            continue;
        }
        next = line.distance + least_spacing / view.scale;
        const std::array ends{view.to_screen(line.point(-0.5F)), view.to_screen(line.point(0.5F))};
        if (on_screen(ui, ends[0], ends[1])) {
            stroke(ui, ends, wayline_colour);
        }
    }
}

void draw_lanes(Ui& ui, const Path& path, const Camera& view) {
    const std::span<const Wayline> lines = path.waylines();
    const std::size_t legs = path.design().closed ? lines.size() : lines.size() - 1;
    const int beside = lines.front().width * view.scale >= 50 ? 2 : 1;
    for (int number = -beside; number <= beside; ++number) {
        const float lane = static_cast<float>(number) / static_cast<float>(2 * beside + 1);
        Vec2 from = view.to_screen(lines.front().point(lane));
        float unmarked = 0;
        for (std::size_t leg = 1; leg <= legs; ++leg) {
            const Vec2 to = view.to_screen(lines[leg % lines.size()].point(lane));
            if (length(to - from) < least_spacing && leg < legs) {
                continue;
            }
            unmarked += length(to - from);
            if (on_screen(ui, from, to)) {
                stroke(ui, std::array{from, to}, lane_colour);
            }
            if (number == 0 && unmarked >= between_chevrons) {
                const Vec2 middle = (from + to) / 2.F;
                const Vec2 back = unit(from - to) * 6.F;
                stroke(ui, std::array{middle + back + perpendicular(back), middle, middle + back - perpendicular(back)},
                       lane_colour);
                unmarked = 0;
            }
            from = to;
        }
    }
}

std::string draw_density(Ui& ui, const Simulation& simulation, const Camera& view) {
    const float radius = usual_radius(simulation);
    Cells cells(ui, view, radius * least_radii_in_cell);
    if (radius > 0) {
        simulation.world().each([&](const Position& position, const Body& body, const Id& /*only particles*/) {
            cells.add(position.value, static_cast<float>(pi) * body.radius * body.radius);
        });
        cells.draw(ui, view, fullest_cover * cells.side() * cells.side());
        return whole_text(std::round(100 * fullest_cover)) + "% of the ground covered";
    }
    simulation.world().each(
        [&](const Position& position, const Id& /*only particles*/) { cells.add(position.value, 1); });
    const float hottest = std::exp2(std::ceil(std::log2(std::max(cells.most(), 1.F))));
    cells.draw(ui, view, hottest);
    return whole_text(hottest) + " in a square of " + exact_text(std::round(cells.side() * 10) / 10) + " units";
}

} // namespace throng::view
