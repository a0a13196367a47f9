#pragma once

#include <throng/crowd/detail/shapes.hpp>

namespace throng::crowd {

/// Where two crowds have met between walls. Those in front cannot step back until those behind them know of it.
struct Standoff {
    struct Side {
        std::int64_t purpose = 0; ///< The digest of that of its first walker, or 0 until there is one.
        std::int64_t seen = 0;    ///< The step in which it last had one.

        void describe(Parameters& p);
    };

    Vec2 at{0, 0};
    Vec2 way{0, 0};
    float radius = 0; ///< Of the bodies.
    std::int64_t since = 0;
    Side along;
    Side against;

    /// The crowds are held up within the first, and give way within the second.
    float core() const { return 12 * radius; }
    float reach() const { return 48 * radius; }
    bool has_both_sides() const { return against.purpose != 0 && against.purpose != along.purpose; }
    /// Tells the crowds apart by their purposes, so that all their standoffs agree, however the way winds.
    bool is_lesser(Vec2 direction) const { return (dot(direction, way) > 0) == (along.purpose < against.purpose); }

    void describe(Parameters& p);
};

class Standoffs {
public:
    /// A walker that is part of the standoff at a place, or would begin one there.
    struct Report {
        Vec2 at;
        Vec2 way;
        float radius;
        std::int64_t purpose;
        std::int64_t lot = 0; ///< `update` draws it, and takes them in that order.
    };

    /// The oldest come first.
    std::span<const Standoff> all() const { return all_; }
    /// Their order makes no difference. One ends when either crowd has not been seen for `patience` steps.
    void update(std::span<Report> reports, std::int64_t step, std::int64_t patience);

    void describe(Parameters& p) { p("all", all_); }

private:
    std::vector<Standoff> all_;
};

} // namespace throng::crowd
