#pragma once

#include <game/rules/tracks.hpp>

#include <future>

namespace throng::view {

/// Finds the tracks of a maze that is only thought of. It works on a thread of its own, as that can take many frames
/// on a large map. Where there are no threads, it works at once.
class Scout {
public:
    struct Findings {
        int wave = 0;
        std::vector<game::Track> before; ///< Round the towers that stand.
        std::vector<game::Track> after;
    };

    /// The tracks of that wave if `imagined` were all the blocks. Until they are found, it gives the last that were
    /// found for that wave.
    const Findings& ask(const game::Battle& battle, int wave, std::vector<Block> imagined);
    /// Whether what `ask` gave answers an earlier question.
    bool is_behind() const { return work_.valid(); }

private:
    struct Question {
        int wave = 0;
        std::vector<Block> standing;
        std::vector<Block> imagined;
        bool operator==(const Question&) const = default;
    };

    void take_findings(std::chrono::milliseconds patience);

    game::Tracks tracks_; ///< The thread has this and `asked_` while it works.
    Question asked_;
    Findings found_;
    std::future<Findings> work_; ///< Last, so that it is waited for before the rest goes.
};

} // namespace throng::view
