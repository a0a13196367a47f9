#include <game/rules/playback.hpp>

#include <game/rules/detail/by_name.hpp>

#include <throng/core/spelling.hpp>

namespace throng::game {
namespace {

Diagnostic warning_at(const Order& order, const std::string& message) {
    const auto deed = name_of(order.deed());
    return {Diagnostic::Severity::warning, order.location, "the '" + std::string(deed) + "' order " + message};
}

/// In a file of orders, as in a level, a name may be written in any case and with any separators.
template <class Kind>
std::string proper_name(const Named<Kind>& kinds, const std::string& written) {
    if (!written.empty() && kinds.find(written) == nullptr) {
        for (const Kind* kind : by_name(kinds)) {
            if (same_word(kind->name, written)) {
                return kind->name;
            }
        }
    }
    return written;
}

void give(Battle& battle, Order order, std::vector<Diagnostic>& refusals) {
    order.build = proper_name(battle.rulebook().towers, order.build);
    order.power = proper_name(battle.rulebook().powers, order.power);
    if (const Entity tower = order.upgrade ? battle.tower_at(*order.upgrade) : Entity{}) {
        order.into = proper_name(battle.kind_of(battle.tower(tower)).ends, order.into);
    }
    if (const auto reason = battle.give(order)) {
        refusals.push_back(warning_at(order, "was refused: " + *reason));
    }
}

} // namespace

Playback::Playback(Orders orders) : orders_(std::move(orders.orders)) {
    for (std::size_t number = 0; number < orders_.size(); ++number) {
        waiting_.insert(waiting_.end(), number);
        by_wave_[orders_[number].wave].push_back(number);
        if (orders_[number].call) {
            calls_.emplace(orders_[number].wave, number);
        }
    }
}

std::vector<Diagnostic> Playback::give_due(Battle& battle) {
    std::vector<Diagnostic> refusals;
    while (battle.outcome() == Outcome::running) {
        note_waves(battle);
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
    const std::string others = waiting_.size() > 1 ? ", nor " + std::to_string(waiting_.size() - 1) + " more" : "";
    return {warning_at(orders_[*waiting_.begin()], "was never given" + others + ": the run ended first")};
}

/// A wave's orders get their steps when it begins, and again if it is retried.
void Playback::note_waves(const Battle& battle) {
    const Step& now = battle.simulation().now();
    if (battle.wave() < waves_begun_) {
        waves_begun_ = battle.wave();
        std::erase_if(timed_, [&](const auto& timed) { return orders_[timed.second].wave > waves_begun_; });
    }
    while (waves_begun_ < battle.wave()) {
        for (const std::size_t number : by_wave_[++waves_begun_]) {
            if (waiting_.contains(number)) {
                timed_.emplace(now.number + first_step_from(orders_[number].after.value_or(0), now.hz), number);
            }
        }
    }
}

bool Playback::give_next_timed(Battle& battle, std::vector<Diagnostic>& refusals) {
    while (!timed_.empty() && timed_.begin()->first <= battle.simulation().now().number) {
        due_.insert(timed_.extract(timed_.begin()).value().second);
    }
    if (due_.empty()) {
        return false;
    }
    const Order& order = take(due_.extract(due_.begin()).value());
    if (order.call) {
        prepare_wave(battle, refusals);
    }
    give(battle, order, refusals);
    return true;
}

void Playback::prepare_wave(Battle& battle, std::vector<Diagnostic>& refusals) {
    for (const std::size_t number : by_wave_[battle.wave() + 1]) {
        // The call itself is about to be given.
        if (!orders_[number].after && waiting_.contains(number) && !take(number).call) {
            give(battle, orders_[number], refusals);
        }
    }
}

bool Playback::will_call(int wave) const {
    return !calls_.empty() && calls_.begin()->first <= wave;
}

const Order& Playback::take(std::size_t number) {
    waiting_.erase(number);
    calls_.erase({orders_[number].wave, number});
    return orders_[number];
}

} // namespace throng::game
