#include <game/rules/playback.hpp>

namespace throng::game {
namespace {

Diagnostic warning_at(const Order& order, const std::string& message) {
    const auto deed = choices_of(Deed{}).at(static_cast<std::size_t>(order.deed()));
    return {Diagnostic::Severity::warning, order.location, "the '" + std::string(deed) + "' order " + message};
}

void give(Battle& battle, const Order& order, std::vector<Diagnostic>& refusals) {
    if (const auto reason = battle.give(order)) {
        refusals.push_back(warning_at(order, "was refused: " + *reason));
    }
}

} // namespace

Playback::Playback(Orders orders) : waiting_(std::move(orders.orders)) {}

std::vector<Diagnostic> Playback::give_due(Battle& battle) {
    std::vector<Diagnostic> refusals;
    while (battle.outcome() == Outcome::running) {
        starts_.resize(battle.wave(), battle.simulation().now().number);
        if (give_next_timed(battle, refusals)) {
            continue;
        }
        if (battle.fighting() || will_call(battle.wave())) {
            break;
        }
        prepare_wave(battle, refusals);
        battle.give({.call = true});
    }
    return refusals;
}

std::vector<Diagnostic> Playback::left_over() const {
    if (waiting_.empty()) {
        return {};
    }
    const std::string others = waiting_.size() > 1 ? ", nor were " + std::to_string(waiting_.size() - 1) + " more" : "";
    return {warning_at(waiting_.front(), "was never given" + others + ": the run ended first")};
}

bool Playback::give_next_timed(Battle& battle, std::vector<Diagnostic>& refusals) {
    const Step& now = battle.simulation().now();
    const auto due = std::find_if(waiting_.begin(), waiting_.end(), [&](const Order& order) {
        return order.wave <= std::ssize(starts_) &&
               starts_.at(order.wave - 1) + first_step_from(order.after.value_or(0), now.hz) <= now.number;
    });
    if (due == waiting_.end()) {
        return false;
    }
    const Order order = *due;
    waiting_.erase(due);
    if (order.call) {
        prepare_wave(battle, refusals);
    }
    give(battle, order, refusals);
    return true;
}

void Playback::prepare_wave(Battle& battle, std::vector<Diagnostic>& refusals) {
    const auto comes_before = [next = battle.wave() + 1](const Order& order) {
        return order.wave == next && !order.after;
    };
    for (const Order& order : waiting_) {
        // The call itself is about to be given.
        if (comes_before(order) && !order.call) {
            give(battle, order, refusals);
        }
    }
    std::erase_if(waiting_, comes_before);
}

bool Playback::will_call(int wave) const {
    return std::any_of(waiting_.begin(), waiting_.end(),
                       [wave](const Order& order) { return order.call && order.wave <= wave; });
}

} // namespace throng::game
