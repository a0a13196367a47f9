#include <game/view/screens/marshal.hpp>

#include <game/view/ui/widgets.hpp>

#include <throng/behaviours/actions/go_to.hpp>
#include <throng/crowd/navigation.hpp>

namespace throng::view {
namespace {

/// More signs would hide the crowd.
constexpr std::size_t most_order_signs = 32;

bool awaits_orders(const ActionList& actions) {
    return std::any_of(actions.all().begin(), actions.all().end(), [](const ActionList::Entry& entry) {
        const auto* const go_to = entry.action.get<GoTo>();
        return go_to != nullptr && (!go_to->zone || go_to->stay);
    });
}

void draw_order_sign(Ui& ui, Vec2 at) {
    ui.circle(at, 10, theme::shadow, theme::panel, 5);
    ui.circle(at, 10, theme::faded(theme::gold, 0), theme::gold, 2.5F);
    ui.circle(at, 3, theme::gold, theme::gold);
}

} // namespace

void Marshal::review(const Simulation& simulation) {
    commanded_.assign(simulation.emitter_count(), awaits_orders(simulation.actions()));
    for (std::size_t index = 0; index < commanded_.size(); ++index) {
        commanded_[index] = commanded_[index] || awaits_orders(simulation.emitter(index).actions());
    }
}

bool Marshal::has_troops() const {
    return std::find(commanded_.begin(), commanded_.end(), true) != commanded_.end();
}

// A finger has one button, so it selects and sends by turns, and moves the map in between.
bool Marshal::takes_drags(const Input& input) const {
    return has_troops() && (!input.touch || selection_.empty());
}

bool Marshal::update(Ui& ui, const Viewport& viewport, Simulation& simulation) {
    World& world = simulation.world();
    const std::optional<Viewport::Drag> drag = viewport.drag();
    if (!box_ && drag) {
        kept_ = ui.input().shift ? selection_ : std::vector<Entity>();
        std::sort(kept_.begin(), kept_.end());
    }
    box_ = drag ? std::optional(drag->box()) : std::nullopt;
    if (box_) {
        select(world, *box_);
    }
    std::erase_if(selection_, [&](Entity walker) {
        return !world.has<Destination>(walker) || !commands(std::as_const(world).get<Id>(walker));
    });
    if (selection_.empty()) {
        return false;
    }
    const std::optional<Vec2> pointer = viewport.pointer();
    if (pointer && (viewport.cancelled() || (viewport.clicked() && ui.input().touch))) {
        send(world, selection_, *pointer);
    }
    // What a key and the left button do.
    const auto offer = [&](const char* name, float across) {
        constexpr Vec2 size{150, Ui::finger_size};
        const Box box = box_at({ui.size().x / 2 + across * size.x, ui.size().y - size.y - 8}, size);
        return ui.by_finger() && !box_ && button(ui, box, {.name = name, .font = Font::small});
    };
    if (offer("Take the order back", -1.02F) || ui.take_key(backspace)) {
        for (const Entity walker : selection_) {
            world.get<Destination>(walker).given = false;
        }
    }
    if (offer("Select none", 0.02F) || viewport.clicked()) {
        selection_.clear();
    }
    return viewport.clicked();
}

void Marshal::select(const World& world, const Box& box) {
    selection_ = kept_;
    world.each([&](Entity walker, const Id& id, const Position& position) {
        if (commands(id) && box.contains(position.value) && !std::binary_search(kept_.begin(), kept_.end(), walker)) {
            selection_.push_back(walker);
        }
    });
}

void Marshal::draw(Ui& ui, const Camera& camera, const Simulation& simulation) const {
    std::vector<Vec2> places;
    simulation.world().each([&](const Id& id, const Destination& order) {
        if (order.given && places.size() < most_order_signs && commands(id) &&
            std::find(places.begin(), places.end(), order.at) == places.end()) {
            places.push_back(order.at);
        }
    });
    const auto on_screen = [&](Vec2 place) { return camera.to_screen(place) / ui.unit(); };
    ui.set_layer(Layer::map);
    for (const Vec2 place : places) {
        draw_order_sign(ui, on_screen(place));
    }
    if (box_) {
        const Box box{on_screen(box_->min), on_screen(box_->max)};
        ui.fill(box, theme::faded(theme::text, 0.12F));
        ui.outline(box, theme::text, 0, 1.5F);
    }
    ui.set_layer(Layer::panels);
}

std::string Marshal::hint(const Input& input) const {
    if (!has_troops()) {
        return "";
    }
    if (selection_.empty()) {
        return input.touch ? "Drag a box to select walkers. Two fingers move the map."
                           : "Drag a box to select walkers. The right button drags the map, and the wheel zooms.";
    }
    return with_commas(std::ssize(selection_)) + " selected. " +
           (input.touch ? "Tap a place to send them there."
                        : "Right-click a place to send them there. Backspace takes the order back.");
}

} // namespace throng::view
