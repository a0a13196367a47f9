#include <game/editor/preview.hpp>

#include <game/view/paint/battle_view.hpp>

#include <throng/behaviours/actions/death_zone.hpp>
#include <throng/behaviours/actions/obstacle.hpp>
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

template <class T>
std::string spelt(const T& described) {
    return to_json(to_value(described));
}

/// They look and walk like a level's first creeps, and mind its pits and obstacles.
void add_stand_ins(Scene& scene, const Registry& registry) {
    const auto* const level = scene.section<game::Level>();
    game::CreepKind kind;
    std::vector<Action> terrain;
    if (level != nullptr) {
        const game::Rulebook rulebook = game::rulebook_of(*level, registry);
        const game::CreepKind* const first = rulebook.creeps.find(level->waves.front().groups.front().creep);
        kind = first != nullptr ? *first : kind;
        for (const Zone& zone : level->obstacles) {
            terrain.emplace_back(Obstacle{zone});
        }
        for (const Zone& zone : level->pits) {
            terrain.emplace_back(DeathZone{zone});
        }
    }
    for (const PathRef& path : entrances_of(scene.paths)) {
        const float each = room_each * kind.radius * kind.radius;
        EmitterEntry entry{.name = "preview on " + path->name(), .design = {.actions = terrain}};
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
    } catch (const InputError& error) {
        faults_ = error.diagnostics();
    } catch (const Error& error) {
        faults_ = {{Diagnostic::Severity::error, version_->scene->location, error.what()}};
    }
}

void Preview::show(const std::shared_ptr<const Version>& version) {
    if (version && version != version_) {
        version_ = version;
        faults_.clear();
        const Scene& scene = *version->scene;
        const auto* const level = scene.section<game::Level>();
        guarded([&] { view::with_sprites_of(scene, session_.sprites()); });
        guarded([&] { paint(level != nullptr ? view::landscape_of(scene, *level) : view::landscape_of(scene)); });
        guarded([this] { update_crowd(); });
    }
}

void Preview::repaint() {
    landscape_.reset();
    cast_.clear();
    show(std::exchange(version_, nullptr));
}

void Preview::restart() {
    simulation_.reset();
    cast_.clear();
    show(std::exchange(version_, nullptr));
}

void Preview::update_crowd() {
    Scene scene = *version_->scene;
    const bool stand_ins = scene.section<game::Level>() != nullptr || scene.emitters.empty();
    if (stand_ins) {
        add_stand_ins(scene, session_.registry());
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

void Preview::advance(double seconds) {
    const auto until = std::chrono::steady_clock::now() + head_start_a_frame;
    for (; head_start_ > 0 && !pace_.paused && std::chrono::steady_clock::now() < until; --head_start_) {
        simulation_->step();
    }
    pace_.advance(seconds, simulation_->settings().hz, [this] { simulation_->step(); });
}

void Preview::frame(const Canvas& canvas, const Camera& camera, double seconds) {
    if (!landscape_) {
        paint({.background = {.colour = view::theme::well}});
    }
    landscape_->set_time(session_.ui().time());
    landscape_->draw_under(canvas, camera);
    if (simulation_) {
        guarded([&] {
            advance(faults_.empty() ? seconds : 0);
            renderer_.draw(canvas, camera, figures_->of(*simulation_, pace_.share()));
        });
    }
    landscape_->draw_over(canvas);
}

} // namespace throng::editor
