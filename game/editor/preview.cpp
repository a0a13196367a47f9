#include <game/editor/preview.hpp>

#include <game/rules/plain_words.hpp>
#include <game/view/paint/battle_view.hpp>

#include <throng/core/described.hpp>
#include <throng/geometry/network.hpp>
#include <throng/particles/carry_over.hpp>
#include <throng/scene/json.hpp>

namespace throng::editor {
namespace {

/// The area that each stand-in gets, over its radius squared: a crowd, with room to see the road.
constexpr float room_each = 14;
constexpr double most_a_second = 200;
constexpr int head_start_seconds = 45;
constexpr std::chrono::milliseconds head_start_a_frame{10};
/// A drag spends at most one part in so many on making battles.
constexpr int drag_parts = 3;
constexpr double lives_to_spare = 1e8;

template <class T>
std::string spelt(const T& described) {
    return to_json(to_value(described));
}

void add_stand_ins(Scene& scene) {
    const game::CreepKind kind;
    for (const PathRef& path : entrances_of(scene.paths)) {
        const float each = room_each * kind.radius * kind.radius;
        EmitterEntry entry{.name = "preview on " + path->name()};
        entry.walkers = {.path = path,
                         .rate =
                             std::min<double>(std::ceil(path->design().width * kind.speed.low / each), most_a_second),
                         .speed = kind.speed,
                         .radius = kind.radius,
                         .sprite = {kind.sprite}};
        if (path->design().closed) {
            entry.walkers->count = std::min<std::int64_t>(std::llround(path->area() / each / 100) * 100 + 20, 20'000);
        }
        scene.emitters.push_back(entry.expanded());
    }
}

std::vector<std::string> roads_of(const Scene& scene) {
    std::vector<std::string> roads;
    for (const PathRef& path : scene.paths.all()) {
        roads.push_back(spelt(path->design()));
    }
    return roads;
}

} // namespace

Preview::Preview(view::Session& session)
    : session_(session), renderer_(session.sprites(), *session.settings().workers) {}

template <class Work>
void Preview::guarded(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        faults_ = game::problems_of(error, version_->scene->location);
    }
}

void Preview::show(const std::shared_ptr<const Version>& version, std::size_t wave, bool dragged) {
    if (!version) {
        return;
    }
    const Scene& scene = *version->scene;
    const auto* const level = scene.section<game::Level>();
    stale_ = std::exchange(wave_, wave) != wave || stale_;
    if (std::exchange(version_, version) != version) {
        stale_ = true;
        if (!faults_.empty() && battle_) { // it may have stopped within a step
            marches_.clear();
            cast_.clear();
        }
        faults_.clear();
        guarded([&] { view::with_sprites_of(scene, session_.sprites()); });
        guarded([&] { paint(level != nullptr ? view::landscape_of(scene, *level) : view::landscape_of(scene)); });
    }
    const auto began = std::chrono::steady_clock::now();
    if (stale_ && (!dragged || !battle_ || began >= rested_)) {
        stale_ = false;
        guarded([&] { level != nullptr ? update_battle() : update_crowd(); });
        rested_ = began + drag_parts * (std::chrono::steady_clock::now() - began);
    }
}

void Preview::repaint() {
    landscape_.reset();
    cast_.clear();
    show(std::exchange(version_, nullptr), wave_, false);
}

void Preview::restart() {
    simulation_.reset();
    marches_.clear();
    cast_.clear();
    show(std::exchange(version_, nullptr), wave_, false);
}

void Preview::seek(double to) {
    if (to < seconds()) {
        restart();
    }
    head_start_ = battle_ ? static_cast<int>((to - seconds()) * battle_->settings().simulation.hz) : 0;
}

double Preview::seconds() const {
    return battle_ ? battle_->statistics().seconds : 0;
}

void Preview::set_pointer(Vec2 world) {
    if (simulation_) {
        simulation_->set_pointer(world);
    }
}

void Preview::let_watch(view::Overlay& overlay, double seconds) {
    battle_ ? overlay.watch(*battle_, seconds) : overlay.watch(*simulation_, seconds);
}

void Preview::update_battle() {
    Scene scene = *version_->scene;
    game::Level& level = *scene.section<game::Level>();
    level.waves = {level.waves[std::min(wave_, level.waves.size() - 1)]};
    level.lives = lives_to_spare;
    level.sandbox.reset();
    level.hints.clear();
    std::string cast =
        std::to_string(wave_) + spelt(level) + spelt(scene.emitters) + spelt(scene.actions) + spelt(scene.sprites);
    for (const PathRef& path : scene.paths.all()) {
        cast += path->name() + spelt(path->design());
    }
    if (cast == cast_) {
        return;
    }
    auto made = std::make_unique<game::Battle>(scene, session_.registry(), game::BattleSettings{session_.settings()});
    // A wave that was called keeps its counts, so one that is edited starts again.
    std::string marches = std::to_string(wave_) + spelt(made->level().waves.front().groups);
    if (battle_ && marches == marches_) {
        made->carry_on(*battle_);
    } else {
        made->give({.call = true});
        head_start_ = 0;
    }
    auto figures = std::make_unique<ParticleFigures>(session_.sprites());
    figures->of(made->simulation());
    figures_ = std::move(figures);
    battle_ = std::move(made);
    simulation_.reset();
    cast_ = std::move(cast);
    marches_ = std::move(marches);
}

void Preview::update_crowd() {
    Scene scene = *version_->scene;
    const bool stand_ins = scene.emitters.empty();
    if (stand_ins) {
        add_stand_ins(scene);
    }
    std::string cast = spelt(scene.emitters) + spelt(scene.actions) + spelt(scene.sprites);
    for (const PathRef& path : scene.paths.all()) {
        cast += path->name() + spelt(path->design().route);
    }
    const std::vector<std::string> roads = roads_of(scene);
    if (cast == cast_) {
        for (std::size_t index = 0; index < roads.size(); ++index) {
            if (roads[index] != roads_[index]) {
                simulation_->add_path(scene.paths.all()[index]->design());
                roads_[index] = roads[index];
            }
        }
        return;
    }
    auto made = std::make_unique<Simulation>(make_simulation(scene, session_.settings()));
    made->set_pointer(scene.size / 2.F);
    if (simulation_) {
        carry_over(*simulation_, *made);
    } else if (stand_ins) {
        head_start_ = head_start_seconds * made->settings().hz;
    }
    auto figures = std::make_unique<ParticleFigures>(session_.sprites());
    figures->of(*made);
    figures_ = std::move(figures);
    simulation_ = std::move(made);
    battle_.reset();
    cast_ = std::move(cast);
    roads_ = roads;
}

void Preview::paint(const LandscapeDesign& design) {
    if (landscape_) {
        return landscape_->set_design(design);
    }
    landscape_ = std::make_unique<Landscape>(design, session_.sprites(), *session_.settings().workers);
    landscape_->set_gradual(true);
}

void Preview::step() {
    battle_ ? battle_->step() : simulation_->step();
}

void Preview::advance(double seconds) {
    const auto until = std::chrono::steady_clock::now() + head_start_a_frame;
    for (; head_start_ > 0 && (battle_ || !pace_.paused) && std::chrono::steady_clock::now() < until; --head_start_) {
        step();
    }
    pace_.advance(seconds, simulation()->settings().hz, [this] { step(); });
    if (battle_ && battle_->outcome() != game::Outcome::running && faults_.empty()) {
        restart();
    }
}

void Preview::frame(const Canvas& canvas, const Camera& camera, double seconds) {
    if (!landscape_) {
        paint({.background = {.colour = view::theme::well}});
    }
    landscape_->set_time(session_.ui().time());
    landscape_->draw_under(canvas, camera);
    if (simulation() != nullptr) {
        guarded([&] {
            advance(faults_.empty() ? seconds : 0);
            renderer_.draw(canvas, camera, figures_->of(*simulation(), pace_.share()));
        });
    }
    landscape_->draw_over(canvas);
}

} // namespace throng::editor
