#include <game/view/paint/heat_map.hpp>

#include <game/rules/data_folder.hpp>
#include <game/view/paint/battle_view.hpp>
#include <game/view/ui/ui.hpp>

#include <fmt/format.h>

namespace throng::view {
namespace {

/// Along the map's longer side.
constexpr float heat_cells = 200;
constexpr float heat_pixels = 1280;
/// Heat is told for a square of so many cells a side.
constexpr int heat_span = 4;
/// The scale reaches at least this far, so that a few stray deaths or stumbles do not look like a hot spot.
constexpr float least_top_heat = 16;
constexpr int looks_a_second = 4;
constexpr float jammed_pace = 0.25F;
constexpr int legend_height = 64;
constexpr int narrowest_panel = 1000;

/// From little to most. It grows lighter all the way, so that it reads without colour too.
constexpr std::array heat_ramp{Colour{70, 40, 190}, Colour{170, 40, 170}, Colour{240, 80, 80}, Colour{255, 170, 40},
                               Colour{255, 255, 190}};

/// The scale goes by the root of the amount, or one hot spot would hide all the rest.
Colour heat_colour(float root) {
    const float place = std::clamp(root, 0.F, 1.F) * (heat_ramp.size() - 1);
    const std::size_t low = std::min(static_cast<std::size_t>(place), heat_ramp.size() - 2);
    return mix(heat_ramp[low], heat_ramp[low + 1], place - static_cast<float>(low));
}

Colour dimmed(Pixel pixel) {
    const auto grey =
        static_cast<std::uint8_t>(((pixel >> 16U & 255U) * 3 + (pixel >> 8U & 255U) * 6 + (pixel & 255U)) / 20);
    return {grey, grey, grey};
}

/// `strip` is in the interface's units.
void draw_legend(Ui& ui, const Box& strip, std::string_view title, const std::string& note, float most) {
    constexpr int shades = 100;
    constexpr int ticks = 4;
    ui.fill(strip, {20, 22, 28});
    ui.text(point_of(strip, {0.015F, 0.32F}), title, {.font = Font::heading});
    ui.text(point_of(strip, {0.015F, 0.74F}), note, {.font = Font::small});
    const Box bar{point_of(strip, {0.7F, 0.2F}), point_of(strip, {0.965F, 0.5F})};
    for (int shade = 0; shade < shades; ++shade) {
        const float share = static_cast<float>(shade) / shades;
        ui.fill({point_of(bar, {share, 0}), bar.max}, heat_colour(share));
    }
    for (int tick = 0; tick <= ticks; ++tick) {
        const float root = static_cast<float>(tick) / ticks;
        const float amount = most * root * root;
        ui.text(point_of(bar, {root, 1.8F}), fmt::format("{:.{}f}", amount, amount > 0 && amount < 10 ? 1 : 0),
                {.font = Font::small, .anchor = centred});
    }
}

} // namespace

HeatMap::HeatMap(const game::Battle& battle)
    : battle_(&battle), cell_(std::max(battle.size().x, battle.size().y) / heat_cells),
      columns_(static_cast<int>(std::ceil(battle.size().x / cell_))),
      rows_(static_cast<int>(std::ceil(battle.size().y / cell_))),
      deaths_{std::vector<float>(static_cast<std::size_t>(columns_) * rows_)}, jams_(deaths_) {}

std::optional<std::size_t> HeatMap::cell_at(Vec2 place) const {
    const Vec2 at = place / cell_;
    if (at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(columns_) && at.y < static_cast<float>(rows_)) {
        return static_cast<std::size_t>(at.y) * columns_ + static_cast<std::size_t>(at.x);
    }
    return std::nullopt;
}

void HeatMap::add(Grid& grid, Vec2 place, float amount) const {
    grid.total += amount;
    if (const std::optional<std::size_t> cell = cell_at(place)) {
        grid.cells[*cell] += amount;
    }
}

void HeatMap::after_step() {
    for (const game::Death& death : battle_->happenings().deaths) {
        add(deaths_, death.at, 1);
    }
    const Step& now = battle_->simulation().now();
    const int stride = std::max(now.hz / looks_a_second, 1);
    if (now.number % stride != 0) {
        return;
    }
    battle_->simulation().world().each([&](const Position& position, const Velocity& velocity, const Speed& speed,
                                           const game::Chill& chill, const Pressure* pressure, const Plight* plight) {
        // One that is alone and slow has only just set out, or is turning.
        const bool hindered = (pressure != nullptr && pressure->value > 0) ||
                              (plight != nullptr && (plight->stranded || plight->breaking));
        if (hindered && length(velocity.value) < jammed_pace * speed.value * (1 - chill.slow)) {
            add(jams_, position.value, now.dt * static_cast<float>(stride));
        }
    });
}

std::vector<float> HeatMap::smoothed(const Grid& grid) const {
    constexpr int reach = 4;
    std::vector<float> heat(grid.cells.size());
    float all_weights = 0;
    for (int down = -reach; down <= reach; ++down) {
        for (int across = -reach; across <= reach; ++across) {
            const float nearness = std::max(1 - length_squared(Vec2(across, down)) / (reach * reach), 0.F);
            const float weight = nearness * nearness * nearness;
            all_weights += weight;
            for (int row = std::max(-down, 0); row < std::min(rows_ - down, rows_); ++row) {
                for (int column = std::max(-across, 0); column < std::min(columns_ - across, columns_); ++column) {
                    heat[row * columns_ + column] += weight * grid.cells[(row + down) * columns_ + column + across];
                }
            }
        }
    }
    for (float& amount : heat) {
        amount *= heat_span * heat_span / all_weights;
    }
    return heat;
}

void HeatMap::paint(const Canvas& panel, const std::vector<float>& heat, float most) const {
    const Camera camera = Camera::fitting({{0, 0}, battle_->size()}, Camera{}.to_world(panel.clip));
    const auto heat_at = [&](float x, float y) {
        const std::optional<std::size_t> cell = cell_at(Vec2{x + 0.5F, y + 0.5F} * cell_);
        return cell ? heat[*cell] : 0;
    };
    for (int y = panel.clip.top; y < panel.clip.bottom; ++y) {
        for (int x = panel.clip.left; x < panel.clip.right; ++x) {
            const Vec2 at = camera.to_world(Vec2(x, y) + 0.5F) / cell_ - 0.5F;
            const Vec2 low{std::floor(at.x), std::floor(at.y)};
            const auto along = [&](float row) {
                return std::lerp(heat_at(low.x, row), heat_at(low.x + 1, row), at.x - low.x);
            };
            const float root = std::sqrt(std::lerp(along(low.y), along(low.y + 1), at.y - low.y) / most);
            Pixel& pixel = panel.row(y)[x];
            pixel = premultiplied(mix(dimmed(pixel), heat_colour(root), std::min(2.2F * root, 0.9F)));
        }
    }
}

Bitmap HeatMap::picture(const Scene& scene) const {
    const Vec2 map = scene.size * (heat_pixels / std::max(scene.size.x, scene.size.y));
    const PixelBox first{0, legend_height, std::max(static_cast<int>(map.x), narrowest_panel),
                         legend_height + std::max(static_cast<int>(map.y), 1)};
    const std::array panels{first, map.x >= map.y ? first.moved(0, first.bottom) : first.moved(first.right, 0)};
    Bitmap picture(panels[1].right, panels[1].bottom);
    const Canvas canvas = picture.canvas();

    Sprites sprites(game::data_folder() + "/sprites");
    Bitmap plain(first.width(), first.height());
    BattleView(scene, *battle_, sprites)
        .draw(plain.canvas(), Camera::fitting({{0, 0}, scene.size}, {{0, 0}, plain.size()}));

    const std::string square = fmt::format("for each square {:.3g} units wide", cell_ * heat_span);
    const std::array titles{"Where creeps died", "Where creeps jammed"};
    const std::array notes{
        fmt::format("Deaths {}; {:.0f} in all. Rings are towers", square, deaths_.total),
        fmt::format("Creep-seconds at under a quarter of their pace, {}; {:.0f} in all", square, jams_.total)};
    Ui ui(sprites, battle_->simulation().workers());
    ui.begin(canvas, {}, 1, 0);
    for (std::size_t index = 0; index < panels.size(); ++index) {
        const PixelBox& panel = panels[index];
        for (int y = 0; y < plain.height(); ++y) {
            std::copy_n(plain.row(y), plain.width(), canvas.row(panel.top + y) + panel.left);
        }
        const std::vector<float> heat = smoothed(index == 0 ? deaths_ : jams_);
        const float most = std::max(*std::max_element(heat.begin(), heat.end()), least_top_heat);
        paint(canvas.clipped(panel), heat, most);
        const Box strip{Vec2(panel.left, panel.top - legend_height) / ui.unit(),
                        Vec2(panel.right, panel.top) / ui.unit()};
        const Camera camera = Camera::fitting({{0, 0}, scene.size}, Camera{}.to_world(panel));
        for (const Entity entity : battle_->towers()) {
            const game::Tower& tower = battle_->tower(entity);
            ui.circle(camera.to_screen(tower.at) / ui.unit(), battle_->kind_of(tower).radius * camera.scale / ui.unit(),
                      {0, 0, 0, 0}, {255, 255, 255});
        }
        draw_legend(ui, strip, titles[index], notes[index], most);
    }
    ui.paint(canvas);
    return picture;
}

} // namespace throng::view
