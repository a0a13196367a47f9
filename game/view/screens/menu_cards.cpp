#include <game/view/screens/menu_cards.hpp>

#include <game/rules/campaign.hpp>
#include <game/rules/data_folder.hpp>
#include <game/rules/plain_words.hpp>
#include <game/view/paint/battle_view.hpp>

#include <chrono>
#include <filesystem>

namespace throng::view {
namespace {

constexpr double rehearsal_seconds = 6;
/// Coarse steps look the same in a picture this small, and are done sooner.
constexpr int rehearsal_hz = 20;
constexpr auto work_a_frame = std::chrono::milliseconds(12);

} // namespace

Card::Rehearsal::Rehearsal(const Scene& scene, Session& session)
    : size(scene.size), simulation(make_simulation(scene, {.hz = rehearsal_hz, .workers = session.settings().workers})),
      view(scene, simulation, session.sprites()) {
    simulation.set_pointer(size / 2.F);
}

/// Fills the picture, at the cost of the world's margins.
void Card::Rehearsal::draw(Bitmap& picture) {
    const Vec2 scales = picture.size() / size;
    const float scale = std::min(std::max(scales.x, scales.y), 1.3F * std::min(scales.x, scales.y));
    view.draw(picture.canvas(), {scale, (picture.size() - size * scale) / 2.F});
}

Scene Card::scene(const Registry& registry) const {
    return text_.empty() ? load_scene(file_, registry) : parse_scene(text_, registry);
}

void Card::start(Session& session) {
    const Scene scene = this->scene(session.registry());
    title_ = scene.name.empty() ? title_ : scene.name;
    about_ = scene.about;
    plain_ = scene.section<game::Level>() == nullptr;
    if (const auto* level = scene.section<game::Level>()) {
        Landscape landscape(landscape_of(scene, *level), with_sprites_of(scene, session.sprites()),
                            *session.settings().workers);
        landscape.draw_under(picture_.canvas(), Camera::fitting({{0, 0}, scene.size}, {{0, 0}, picture_.size()}));
        landscape.draw_over(picture_.canvas());
    } else {
        rehearsal_ = std::make_unique<Rehearsal>(scene, session);
        rehearsal_->simulation.step();
        rehearsal_->draw(picture_);
    }
}

bool Card::develop(Session& session, int width, int height) {
    const bool resized = width != picture_.width() || height != picture_.height();
    if (!resized && !rehearsal_) {
        return false;
    }
    try {
        if (resized) {
            picture_ = Bitmap(width, height);
            start(session);
            return true;
        }
        Simulation& simulation = rehearsal_->simulation;
        const auto end = std::chrono::steady_clock::now() + work_a_frame;
        while (simulation.now().time < rehearsal_seconds && std::chrono::steady_clock::now() < end) {
            simulation.step();
        }
        rehearsal_->draw(picture_);
        if (simulation.now().time >= rehearsal_seconds) {
            rehearsal_.reset();
        }
    } catch (const Error& error) {
        about_ = game::in_plain_words(error);
        rehearsal_.reset();
    }
    return true;
}

std::vector<Card> level_cards(const std::vector<game::CampaignLevel>& levels) {
    std::vector<Card> cards;
    cards.reserve(levels.size());
    for (const game::CampaignLevel& level : levels) {
        cards.emplace_back(level.name, level.file);
    }
    return cards;
}

std::vector<Card> gallery_cards() {
    std::vector<Card> cards;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(game::data_folder() + "/scenes", missing)) {
        if (entry.path().extension() == ".json") {
            cards.emplace_back(entry.path().stem().string(), entry.path().string());
        }
    }
    std::sort(cards.begin(), cards.end(), [](const Card& a, const Card& b) { return a.name() < b.name(); });
    return cards;
}

} // namespace throng::view
