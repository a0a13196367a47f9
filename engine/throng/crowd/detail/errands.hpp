#pragma once

#include <throng/crowd/detail/guide.hpp>
#include <throng/crowd/detail/terrain.hpp>
#include <throng/crowd/solid.hpp>

namespace throng::crowd {

/// Sends the followers of a path who are held up on errands, for the length of a batch.
class Errands {
public:
    Errands(const Terrain& terrain, const Step& step)
        : terrain_(terrain), inquiry_(*terrain.atlas, terrain.ground(), step) {}

    /// Sets the detour of one who is on an errand. Returns false if it is to look round for itself.
    bool lead(std::size_t row, const Batch& rows, float radius, bool reports, Detour& detour);
    /// Call it after one has looked round, so many seconds after the last time. `held` is true if a solid is in its
    /// way.
    void watch(std::size_t row, const Batch& rows, bool held, bool only_stones, float seconds, float radius,
               Detour& detour) const;
    float way_to_turn(std::size_t row, const Batch& rows) const {
        return terrain_.guide->way_to_turn(rows.part(row, 1), terrain_.ground());
    }
    /// Whether it is on one, or waits for a way.
    static bool has(std::size_t row, const Batch& rows);
    static void abandon(std::size_t row, const Batch& rows);

private:
    /// Sends it beyond what it has met, if there is such a place.
    void start(const Batch& walker, const Detour& detour, Errand& errand) const;

    const Terrain& terrain_;
    Inquiry inquiry_;
};

} // namespace throng::crowd
