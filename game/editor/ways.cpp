#include <game/editor/ways.hpp>

#include <game/editor/document/side_effects.hpp>
#include <game/rules/rulebook.hpp>

#include <throng/behaviours/actions/obstacle.hpp>
#include <throng/geometry/network.hpp>
#include <throng/scene/treks.hpp>

namespace throng::editor {
namespace {

/// These keep a drag smooth. A larger map shows its routes without a field.
constexpr std::size_t most_stretches = 64;
constexpr float most_field_cells = 2e6F;

bool lies_within(const std::string& id, const std::string& owner) {
    return (id + "/").starts_with(owner + "/");
}

void add_creeps(const Version& version, const game::Level& level, Treks& treks) {
    const game::Rulebook rulebook = game::rulebook_of(level, version.registry);
    for (const game::Wave& wave : level.waves) {
        for (const game::Group& group : wave.groups) {
            if (const game::CreepKind* const kind = rulebook.creeps.find(group.creep);
                kind != nullptr && kind->is_ever(false)) {
                treks.add({kind->name, kind->radius}, entrance_of(group, *version.scene), kind->actions);
            }
        }
    }
}

Treks treks_in(const Version& version, const Routes& routes) {
    const Scene& scene = *version.scene;
    const auto* const level = scene.section<game::Level>();
    std::vector<Action> common = scene.actions;
    for (const Zone& zone : level != nullptr ? std::span(level->obstacles) : std::span<const Zone>()) {
        common.emplace_back(Obstacle{zone});
    }
    Treks treks(routes, common);
    if (level != nullptr && !scene.paths.all().empty()) {
        add_creeps(version, *level, treks);
    } else {
        for (const EmitterDesign& emitter : scene.emitters) {
            treks.add(emitter);
        }
    }
    // A path that nobody walks yet shows the way of a plain creep.
    for (const PathRef& path : entrances_of(scene.paths)) {
        if (std::ranges::none_of(treks.all(), [&](const Trek& trek) { return trek.path == &*path; })) {
            treks.add({"", game::CreepKind().radius}, *path, {});
        }
    }
    std::erase_if(treks.all(), std::mem_fn(&Trek::is_drawn));
    return treks;
}

void draw_cut(view::Ui& ui, const Camera& view, Vec2 start, const Ways::Stretch& stretch) {
    constexpr float dash = 9;
    const Vec2 from = view.to_screen(start);
    const Vec2 to = view.to_screen(middle_of(stretch.goal));
    const float dashes = std::clamp(std::round(length(to - from) / dash / 2), 1.F, 2000.F);
    const Vec2 pitch = (to - from) / dashes;
    for (int index = 0; index < static_cast<int>(dashes); ++index) {
        const Vec2 at = from + pitch * static_cast<float>(index);
        ui.line(std::array{at, at + pitch * 0.55F}, view::theme::well, 5.5F);
        ui.line(std::array{at, at + pitch * 0.55F}, view::theme::bad, 2.75F);
    }
    const Vec2 middle = (from + to) / 2.F;
    const std::string words = stretch.cut_for.empty() ? "No way" : "No way for " + stretch.cut_for;
    const Box box = view::box_around(middle, ui.measure(words) + Vec2(16, 8));
    ui.fill(box, view::theme::well, 6);
    ui.outline(box, view::theme::bad, 6, 2);
    ui.text(middle, words, {view::Font::body, view::theme::bad, view::centred});
}

} // namespace

void Ways::show(const std::shared_ptr<const Version>& version, const std::string& selected) {
    const bool follows =
        std::exchange(selected_, selected) != selected &&
        std::ranges::any_of(stretches_, [&](const Stretch& each) { return lies_within(selected, each.id); });
    followed_ = follows ? selected : followed_;
    if (std::exchange(version_, version) == version && !follows) {
        return;
    }
    stretches_.clear();
    field_.reset();
    const auto is_quickest = [](const PathRef& path) { return path->design().route == Routing::quickest; };
    if (!version ||
        (version->scene->emitters.empty() && std::ranges::none_of(version->scene->paths.all(), is_quickest))) {
        return;
    }
    try {
        find();
    } catch (const Error&) { // the editor's findings say what is wrong
        field_.reset();
    }
}

void Ways::find() {
    const Scene& scene = *version_->scene;
    const Routes routes(scene.paths);
    Treks treks = treks_in(*version_, routes);
    for (const Trek& trek : treks.all()) {
        if (stretches_.size() >= most_stretches) {
            break;
        }
        const std::string id =
            trek.path != nullptr ? "paths/" + trek.path->name() : "emitters/" + trek.members.front().name;
        const std::size_t first = stretches_.size();
        std::vector<std::size_t> stops;
        treks.walk(trek, trek.members.back().radius, [&](Leg& leg) {
            if (!field_ || (stops.empty() && lies_within(followed_, id)) ||
                lies_within(followed_, id + "/points/" + std::to_string(leg.stop + 1))) {
                field_ = std::move(leg.map);
            }
            stops.push_back(leg.stop);
            stretches_.push_back({id, leg.goal, std::move(leg.route), leg.cut});
        });
        if (const Trek::Member& widest = trek.members.front(); widest.radius > trek.members.back().radius) {
            treks.walk(trek, widest.radius, [&](const Leg& leg) {
                const auto same = static_cast<std::size_t>(std::ranges::find(stops, leg.stop) - stops.begin());
                if (same < stops.size() && leg.cut && !stretches_[first + same].cut) {
                    stretches_[first + same].cut = leg.cut;
                    stretches_[first + same].cut_for = widest.name;
                }
            });
        }
    }
    if (field_ && scene.size.x * scene.size.y > most_field_cells * field_->cell() * field_->cell()) {
        field_.reset();
    } else if (field_) {
        field_->cover({{0, 0}, scene.size});
    }
}

void Ways::draw(view::Ui& ui, const Camera& view) {
    try {
        if (field_) {
            view::draw_field(
                ui, [this](Vec2 point) { return field_->at(point); }, field_->cell(), view,
                Box{{0, 0}, version_->scene->size});
        }
    } catch (const Error&) { // obstacles far off the map have made it too large
        field_.reset();
    }
    for (const Stretch& stretch : stretches_) {
        view::draw_route(ui, stretch.route, view, view::theme::text);
    }
    for (const Stretch& stretch : stretches_) {
        if (stretch.cut) {
            draw_cut(ui, view, *stretch.cut, stretch);
        }
    }
}

} // namespace throng::editor
