#pragma once

#include <game/view/hud/entries.hpp>
#include <game/view/session.hpp>

namespace throng::view {

/// The dialog that shows every creep, tower, end and power, and what stars unlock.
class Bestiary {
public:
    /// Of the stock kinds. The session must outlive it.
    explicit Bestiary(Session& session) : Bestiary(session, game::rulebook_of({}, session.registry()), {}) {}
    Bestiary(Session& session, const game::Rulebook& rulebook, const game::Level& level);

    /// Returns whether it stays open.
    bool frame();

private:
    enum class Tab { creeps, towers, powers, stars };

    std::vector<const Entry*> listed() const;
    void tabs(const Box& box);
    void tiles(const Box& box, std::span<const Entry* const> entries);
    void details(const Box& box, const Entry& entry);

    Ui& ui_;
    std::vector<Entry> entries_;
    int stars_;
    Tab tab_ = Tab::creeps;
    std::size_t chosen_ = 0; ///< Of those that are listed.
};

} // namespace throng::view
