#pragma once

#include <game/view/pace.hpp>
#include <game/view/ui/ui.hpp>

#include <throng/particles/inspection.hpp>
#include <throng/render/camera.hpp>

namespace throng::view {

/// Shows the workings of a simulation over its picture: waylines, lanes, density, fields, the time of each action, and
/// why one picked particle moves. It only reads, and while it is hidden the simulation records nothing for it.
class Overlay {
public:
    /// With the pace, which must outlive it, it offers single steps during a pause.
    explicit Overlay(Pace* pace = nullptr) : pace_(pace) {}

    bool shown() const { return shown_; }
    bool shows_ways() const { return shown_ && ways_; }
    /// Of the right of the screen, by its panel.
    float width_taken() const;
    /// With no place for the button, there is still its key.
    void toggle_button(Ui& ui, const std::optional<Box>& box);
    /// For a click on the map. Returns whether it took the click, which it does only while it is shown: to pick the
    /// particle there, or else to let go of the one that it has.
    bool pick(const Simulation& simulation, const Camera& camera, Vec2 world);
    void let_go() { picked_ = {}; }
    Entity picked() const { return picked_; }

    /// Has a Simulation or a Battle record what is shown. Call it in every frame, also while it is hidden.
    template <class Subject>
    void watch(Subject& subject, double seconds) {
        inspect(subject, {.times = shown_, .motives = shown_});
        since_times_ += shown_ ? seconds : 0;
        if (shown_ && (since_times_ >= times_period || times_.steps == 0)) {
            since_times_ = 0;
            if (StepTimes times = take_times(subject); times.steps > 0) {
                times_ = std::move(times);
            }
        }
    }
    /// Its panels keep within `room`, in the interface's units. `share` is how far through the last step the picture
    /// was drawn.
    void frame(Ui& ui, const Simulation& simulation, const Camera& camera, const Box& room, float share = 1);

private:
    /// The times are averages over this many seconds, so that they can be read.
    static constexpr double times_period = 0.5;

    /// What the layers that were drawn mean. Each is empty if its layer was not.
    struct Legends {
        std::string density;
        std::string field;
        std::string farthest;
    };

    void draw_ways(Ui& ui, const Simulation& simulation, const Camera& view, Legends& legends) const;
    /// Returns its box.
    Box main_panel(Ui& ui, const Simulation& simulation, const Box& room, const Legends& legends);
    void time_rows(Ui& ui, const Box& box, std::int64_t alive) const;

    Pace* pace_;
    bool shown_ = false;
    bool waylines_ = true;
    bool lanes_ = false;
    bool density_ = false;
    bool ways_ = true;
    std::size_t fields_on_ = 0; ///< How many fields on from that of the first route the one is that is shown.
    Entity picked_;
    bool card_on_left_ = true;
    float card_scroll_ = 0;
    StepTimes times_;
    double since_times_ = 0;
};

} // namespace throng::view
