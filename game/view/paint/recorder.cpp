#include <game/view/paint/recorder.hpp>

#include <game/rules/data_folder.hpp>
#include <game/view/paint/gif.hpp>

#include <fstream>

namespace throng::view {
namespace {

constexpr int hundredths_a_frame = 5;
constexpr int usual_side = 1280;

Bitmap picture_for(const Recording& recording, Vec2 world) {
    const auto side = [](int other, float ratio) {
        return static_cast<int>(std::clamp(std::round(static_cast<float>(other) * ratio), 16.F, 8192.F));
    };
    if (recording.width || (!recording.height && world.x >= world.y)) {
        const int width = recording.width.value_or(usual_side);
        return {width, recording.height.value_or(side(width, world.y / world.x))};
    }
    const int height = recording.height.value_or(usual_side);
    return {side(height, world.x / world.y), height};
}

} // namespace

bool is_clip(const std::string& file) {
    using namespace std::string_view_literals;
    // After the size: no common palette, a loop without end, and then at once the first frame.
    constexpr std::string_view opening = "\0\0\0!\xff\x0bNETSCAPE2.0\3\1\0\0\0!\xf9\4\4"sv;
    constexpr std::size_t after_size = 10;
    std::string head(after_size + opening.size(), '\0');
    std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
    return head.starts_with("GIF89a") && head.ends_with(opening);
}

Recorder::Recorder(const Recording& recording, const Scene& scene, const Simulation& simulation,
                   const game::Battle* battle)
    : recording_(recording), simulation_(simulation), sprites_(game::data_folder() + "/sprites"),
      picture_(picture_for(recording, scene.size)),
      camera_(Camera::fitting({{0, 0}, scene.size}, {{0, 0}, picture_.size()})) {
    if (battle != nullptr) {
        battle_view_.emplace(scene, *battle, sprites_);
    } else {
        scene_view_.emplace(scene, simulation, sprites_);
    }
    if (!recording.gif.empty()) {
        gif_ = std::make_unique<GifWriter>(recording.gif, picture_.width(), picture_.height());
    }
}

Recorder::~Recorder() = default;

void Recorder::after_step() {
    if (battle_view_) {
        battle_view_->step();
    }
    const Step& now = simulation_.now();
    if (gif_ && now.number > first_step_from(recording_.gif_from + frames_ * (hundredths_a_frame / 100.), now.hz)) {
        add_frame();
    }
}

void Recorder::finish() {
    if (gif_) {
        if (frames_ == 0) { // the run ended before the clip was to start
            add_frame();
        }
        gif_->finish();
    }
    if (!recording_.screenshot.empty()) {
        draw();
        save_png(picture_, recording_.screenshot);
    }
}

void Recorder::draw() {
    if (battle_view_) {
        battle_view_->draw(picture_.canvas(), camera_);
    } else if (scene_view_) {
        scene_view_->draw(picture_.canvas(), camera_);
    }
}

void Recorder::add_frame() {
    draw();
    gif_->add(picture_, std::max(hundredths_a_frame, 100 / simulation_.now().hz));
    ++frames_;
}

} // namespace throng::view
