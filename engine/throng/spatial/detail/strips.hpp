#pragma once

#include <throng/spatial/detail/waking.hpp>
#include <throng/spatial/repose.hpp>

#include <bit>

namespace throng::detail {

/// A particle as searches see it. Its mark is its place, and a bit that tells a ghost.
struct Entry {
    static constexpr std::uint32_t ghost_bit = spare_bit;
    Vec2 at;
    float radius;
    std::uint32_t mark;

    bool is_ghost() const { return mark >= ghost_bit; }
    std::uint32_t place() const { return mark & ~ghost_bit; }
};

/// A radius of zero is no body, and neither is one so large that sums of it would overflow.
inline bool is_solid(float radius) {
    // One comparison: floats above zero order as their bits do.
    // The builtin is std::bit_cast, which Emscripten 3.1.6 lacks.
    return __builtin_bit_cast(std::uint32_t, radius) - 1 < __builtin_bit_cast(std::uint32_t, 1e18F);
}

/// Every particle's place, dealt into horizontal strips a few bodies high. Strips repeat down the world, so memory
/// follows the number of particles and not their spread. It is a pure function of the tables.
///
/// A body near the top of its strip is also listed, as a ghost, in the strip above, so that every touching pair is
/// within one strip. That depth is set by the ordinary bodies; the few much larger ones visit each strip that they
/// reach.
class Strips {
public:
    /// The strips that a stretch of y meets: `count` of them from `first` on, wrapping round.
    struct Span {
        std::size_t first;
        std::size_t count;
    };

    void build(const Storage& storage, Workers& workers, Whom whom);
    /// False if some who sleep were left out.
    bool has_everyone() const { return waking_.has_everyone(); }
    /// For each page, zero if all of it was left out.
    std::span<const std::uint32_t> awake() const { return waking_.awake(); }

    const Pages& pages() const { return pages_; }
    const StripScale& scale() const { return scale_; }
    /// Of Position, Body and Repose.
    const PageDirectory& directory() const { return directory_; }

    /// A power of two.
    std::size_t count() const { return starts_.size() - 1; }
    /// How many marks the strips before this one have.
    std::size_t start(std::size_t strip) const { return starts_[strip]; }
    std::span<const std::uint32_t> marks(std::size_t strip) const {
        return {marks_.data() + starts_[strip], marks_.data() + starts_[strip + 1]};
    }
    std::span<std::uint32_t> marks(std::size_t strip) {
        return {marks_.data() + starts_[strip], marks_.data() + starts_[strip + 1]};
    }
    Span span(float top, float bottom) const;

    /// Runs of strips with enough in them to be worth a task: run i is from `runs()[i]` up to `runs()[i + 1]`. A run
    /// shares ghosts and guests only with the two beside it.
    std::span<const std::uint32_t> runs() const { return runs_; }

    /// A large body looks for those no larger than itself within this of its centre.
    static float range_of(const Entry& large) { return 2 * large.radius * pair_reach; }
    /// The large bodies that reach this strip, and at most three in all.
    std::span<const Entry> guests(std::size_t strip) const {
        return {guests_.data() + guest_starts_[strip], guests_.data() + guest_starts_[strip + 1]};
    }
    /// Those that reach more.
    std::span<const Entry> giants() const { return giants_; }
    /// Calls `function(entry)` for every large body.
    template <class F>
    void for_large(const F& function) const {
        for (const std::vector<Entry>& chunk : large_by_chunk_) {
            std::for_each(chunk.begin(), chunk.end(), function);
        }
    }

    /// Lends the memory of the marks, which must be built again afterwards.
    std::vector<std::uint32_t>& spare_memory() { return marks_; }

private:
    /// `extent` is that of a sample of the particles.
    void choose_scale(std::size_t particles, Vec2 extent);
    void choose_count(std::size_t particles, Vec2 extent);
    std::size_t first_page(std::size_t chunk) const { return pages_.size() * chunk / chunks_; }
    template <class F>
    void for_rows_of(std::size_t chunk, const F& function) const;
    void deal(Workers& workers);
    void tally(std::size_t chunk);
    void scatter(std::size_t chunk);
    void seat_large();
    void cut_runs();

    Pages pages_;
    PageDirectory directory_;
    StripScale scale_;
    Waking waking_;
    std::vector<std::uint32_t> marks_;
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint32_t> runs_;
    std::vector<Entry> guests_;
    std::vector<std::uint32_t> guest_starts_;
    std::vector<Entry> giants_;
    std::size_t chunks_ = 1;
    std::vector<std::vector<Entry>> large_by_chunk_;
    std::vector<std::uint32_t> cursors_; ///< For each chunk of pages and each strip, a few.
};

} // namespace throng::detail
