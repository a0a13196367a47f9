#pragma once

#include <throng/core/workers.hpp>
#include <throng/particles/detail/pages.hpp>
#include <throng/particles/pairs.hpp>

#include <array>

namespace throng::detail {

/// Every particle, cut into horizontal strips a few bodies high, each sorted by x. Strips repeat down the world, so
/// memory follows the number of particles and not their spread. It is a pure function of the tables.
///
/// A body near the top of its strip is also listed, as a ghost, in the strip above, so that every touching pair is
/// within one strip. That depth is set by the ordinary bodies; the few much larger ones are listed apart.
class SpatialIndex {
public:
    struct Entry {
        static constexpr std::uint32_t ghost_bit = 1U << 31U;
        Vec2 at;
        float radius;
        std::uint32_t mark;

        bool is_ghost() const { return mark >= ghost_bit; }
        std::uint32_t place() const { return mark & ~ghost_bit; }
    };

    void build(const Storage& storage, Workers& workers);

    const Pages& pages() const { return pages_; }
    std::size_t strip_count() const { return starts_.size() - 1; }
    std::span<const Entry> strip(std::size_t number) const {
        return {entries_.data() + starts_[number], entries_.data() + starts_[number + 1]};
    }
    /// Runs of strips with enough entries to be worth a task: run i is from `runs()[i]` up to `runs()[i + 1]`.
    std::span<const std::uint32_t> runs() const { return runs_; }

    /// Bodies above this radius are large: they are paired apart, and are in `large()` as well as in their strips.
    float ordinary_radius() const { return ordinary_radius_; }
    /// Whether some of the particles have no Body.
    bool has_bodiless() const { return has_bodiless_; }
    float typical_radius() const { return typical_radius_; }
    float largest_radius() const { return largest_radius_; }
    std::span<const Entry> large() const { return large_; }
    /// Within a strip, an entry's x is at most this much above that of a later one.
    float disorder() const { return quantum_; }

    /// Calls `function(entry)` for everyone in the box, and for some near it. Where that would be more than `budget`
    /// entries, it takes an even sample of them, which `offset` shifts.
    template <class F>
    void visit(const Box& box, const F& function, std::size_t budget = SIZE_MAX, std::size_t offset = 0) const {
        const std::int32_t top = band(box.min.y);
        const std::int32_t bands = std::min(band(box.max.y) - top + 1, static_cast<std::int32_t>(strip_count()));
        // Most boxes meet a few strips, whose stretches are searched for once and kept.
        constexpr std::int32_t kept = 8;
        std::array<std::span<const Entry>, kept> stretches;
        std::size_t candidates = 0;
        for (std::int32_t i = 0; i < bands && (i < kept || budget != SIZE_MAX); ++i) {
            const std::span<const Entry> found = stretch(top + i, box);
            candidates += found.size();
            if (i < kept) {
                stretches[i] = found;
            }
        }
        const std::size_t stride = candidates > budget ? (candidates + budget - 1) / budget : 1;
        std::size_t next = stride > 1 ? offset % stride : 0;
        for (std::int32_t i = 0; i < bands; ++i) {
            const std::span<const Entry> entries = i < kept ? stretches[i] : stretch(top + i, box);
            for (; next < entries.size(); next += stride) {
                if (!entries[next].is_ghost()) {
                    function(entries[next]);
                }
            }
            next -= entries.size();
        }
    }

private:
    struct Scratch {
        std::vector<Entry> entries;
        std::vector<std::int32_t> keys;
        std::vector<std::uint32_t> counts;
    };

    /// Rounds down. It is safe for any float, and the results can be subtracted.
    static std::int32_t whole(float x) {
        constexpr float most = 1 << 29;
        const float capped = x < most ? x : most;
        const float bounded = capped > -most ? capped : -most;
        const auto truncated = static_cast<std::int32_t>(bounded);
        return truncated - static_cast<std::int32_t>(bounded < static_cast<float>(truncated));
    }
    std::int32_t band(float y) const { return whole(y * bands_per_unit_); }
    std::size_t strip_of(std::int32_t band) const { return static_cast<std::uint32_t>(band) & (strip_count() - 1); }
    std::int32_t key(float x) const { return whole(x * keys_per_unit_); }
    std::span<const Entry> stretch(std::int32_t band, const Box& box) const;

    void choose_sizes(std::size_t particles);
    std::size_t first_page(std::size_t chunk) const { return pages_.size() * chunk / chunks_; }
    void count(std::size_t chunk);
    void scatter(std::size_t chunk);
    void deal(Workers& workers);
    void sort(std::span<Entry> strip, Scratch& scratch) const;

    Pages pages_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint16_t> codes_; ///< By place: twice its strip, plus 1 if it has a ghost.
    std::vector<std::uint32_t> runs_;
    std::vector<Entry> large_;
    std::vector<std::vector<Entry>> large_by_chunk_;
    std::vector<std::uint32_t> cursors_; ///< For each chunk of pages, one for each strip.
    std::vector<Scratch> scratch_;       ///< For each worker.
    std::size_t chunks_ = 1;
    bool has_bodiless_ = false;
    float typical_radius_ = 0;
    float ordinary_radius_ = 0;
    float largest_radius_ = 0;
    float bands_per_unit_ = 1;
    float ghost_share_ = 0; ///< Of a strip's height.
    float quantum_ = 1;
    float keys_per_unit_ = 1;
};

} // namespace throng::detail
