#include <game/view/ui/ui_state.hpp>

#include <throng/core/error.hpp>

#include <utility>

namespace throng::view {
namespace {

/// The window that the interface was laid out for; it grows with any larger one.
constexpr Vec2 designed_size{1280, 720};
/// The unit changes in steps of this, so that dragging a window's corner seldom makes new fonts.
constexpr float unit_step = 1.F / 16;
constexpr std::size_t most_icons = 512;
/// A finger that stays on something for so many seconds is asking what it is.
constexpr double resting_time = 0.35;

float unit_for(Vec2 pixels, float density, float scale, Vec2 least) {
    const auto fit = [pixels](Vec2 size) { return std::min(pixels.x / size.x, pixels.y / size.y); };
    const auto stepped = [](float unit) { return std::floor(unit / unit_step) * unit_step; };
    const float wanted = std::max(stepped(fit(designed_size) * scale), density * scale);
    return std::max(wanted <= fit(least) ? wanted : stepped(fit(least)), 0.25F);
}

} // namespace

Ui::Ui(Sprites& sprites, Workers& workers) : sprites_(sprites), workers_(workers), state_(std::make_unique<State>()) {
    ImGui::SetCurrentContext(state_->context.get());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetStyle().AntiAliasedLinesUseTex = false;
}

Ui::~Ui() = default;

void Ui::begin(const Canvas& canvas, const Input& input, float scale, double seconds) {
    ImGui::SetCurrentContext(state_->context.get());
    const Vec2 pixels(canvas.clip.right, canvas.clip.bottom);
    const float before = std::exchange(unit_, unit_for(pixels, input.density, scale, least_));
    size_ = pixels / unit_;
    if (const bool small = narrow() || low(); std::exchange(small_titles_, small) != small || unit_ != before) {
        load_fonts();
    }
    if (std::exchange(state_->icons_stale, false) || state_->icons.size() > most_icons) {
        state_->icons.clear();
    }
    time_ += seconds;
    seconds_ = static_cast<float>(seconds);
    follow_press(input);
    input_ = input;
    wishes_ = {};
    live_ = true;
    clicked_ = false;
    state_->covered.swap(state_->covered_before);
    state_->covered.clear();
    state_->reserved.clear();
    state_->areas.clear();
    state_->scroll = nullptr;
    state_->window = {{0, 0}, size_};
    std::erase_if(state_->scrolls, [](const auto& named) { return !named.second.in_use; });
    for (auto& named : state_->scrolls) {
        named.second.in_use = false;
    }

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = exact(pixels);
    io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
    io.MousePos = exact(input.pointer);
    io.MouseDown[0] = input.down;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("screen", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav);
    ImGui::GetBackgroundDrawList()->PushClipRectFullScreen(); // for State::clip to replace
    ImGui::GetBackgroundDrawList()->ChannelsSplit(2);
    set_layer(Layer::panels);
}

void Ui::follow_press(const Input& input) {
    if (input.down && !input_.down) {
        pressed_at_ = time_;
        press_spent_ = false;
    } else if (!input.down && !input_.down) {
        by_finger_ = input.touch;
    }
    press_spent_ = press_spent_ || input.fingers.size() > 1;
}

bool Ui::take_key(int key) {
    return live_ && key != 0 && std::erase(input_.keys, key) > 0;
}

Press Ui::area(std::string_view name, const Box& box) {
    cover(box);
    if (!live_ || is_empty(box)) {
        return {};
    }
    state_->areas.push_back({std::string(name), box, state_->window});
    const Box shown = overlap_of(box, state_->window);
    if (is_empty(shown)) {
        return {};
    }
    // Dear ImGui would tell no two names apart that are alike after a "###" or before a zero.
    const std::string id = std::to_string(std::hash<std::string_view>()(name));
    ImGui::SetCursorScreenPos(exact(shown.min * unit_));
    const bool clicked = ImGui::InvisibleButton(id.c_str(), exact(size_of(shown) * unit_));
    if (press_spent_ && (input_.down || clicked || input_.touch)) {
        return {};
    }
    clicked_ = clicked_ || clicked;
    const bool pointed = ImGui::IsItemHovered();
    const bool held = ImGui::IsItemActive();
    return {pointed && (!input_.touch || (held && time_ - pressed_at_ >= resting_time)), held, clicked, pointed};
}

void Ui::cover(const Box& box) {
    if (const Box shown = overlap_of(box, state_->window); !is_empty(shown)) {
        state_->covered.push_back(shown);
    }
}

bool Ui::covers(Vec2 pixel) const {
    const std::vector<Box>& boxes = state_->covered_before;
    return std::any_of(boxes.begin(), boxes.end(), [&](const Box& box) { return box.contains(pixel / unit_); });
}

void Ui::reserve(const Box& box) {
    state_->reserved.push_back(box);
}

bool Ui::is_clear(const Box& box) const {
    const auto meets = [&](const Box& other) { return !is_empty(overlap_of(box, other)); };
    const auto misses = [&](const std::vector<Box>& boxes) { return std::none_of(boxes.begin(), boxes.end(), meets); };
    return misses(state_->reserved) && misses(state_->covered) && misses(state_->covered_before);
}

std::optional<Vec2> Ui::find(std::string_view name) const {
    for (const Area& area : state_->areas) {
        if (area.name == name && area.window.contains(point_of(area.box))) {
            return point_of(area.box) * unit_;
        }
    }
    return std::nullopt;
}

std::span<const Area> Ui::areas() const {
    return state_->areas;
}

Vec2 Ui::begin_scroll(std::string_view name, const Box& box, Vec2 content) {
    if (state_->scroll != nullptr) {
        throw Error("the scrolling box " + std::string(name) + " lies within another");
    }
    cover(box);
    Scroll& scroll = state_->scrolls[std::string(name)];
    scroll.in_use = true;
    state_->scroll = &scroll;
    state_->window = box;
    State::clip({box.min * unit_, box.max * unit_});
    const Scroll::Hand hand{pointer(), input_.down, input_.down && pressed_at_ == time_, input_.wheel};
    press_spent_ = scroll.update(box, content, live_ ? hand : Scroll::Hand{}, seconds_) || press_spent_;
    const Vec2 pixels = scroll.offset() * unit_; // whole ones, or the content's parts would jiggle against each other
    return box.min - Vec2(std::round(pixels.x), std::round(pixels.y)) / unit_;
}

void Ui::end_scroll() {
    if (const Scroll* const scroll = std::exchange(state_->scroll, nullptr)) {
        for (const Box& thumb : scroll->thumbs()) {
            fill(thumb, theme::faded(theme::text, 0.45F), 2);
        }
    }
    state_->window = {{0, 0}, size_};
    State::clip({{0, 0}, size_ * unit_});
}

void Ui::reveal(const Box& box) {
    if (state_->scroll != nullptr) {
        state_->scroll->reveal(box);
    }
}

} // namespace throng::view
