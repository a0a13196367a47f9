#include <throng/spatial/detail/strips.hpp>

#include <bit>
#include <numeric>

namespace throng::detail {
namespace {

/// Higher strips have fewer ghosts, but more entries that are near in x and far in y.
constexpr float diameters_in_a_strip = 7;
/// A body is large when its radius is more than this times that of nine tenths of the bodies.
constexpr float large_factor = 1.5F;
/// Strips are sorted only to within a diameter over this, which keeps the keys short.
constexpr float keys_in_a_diameter = 4;
constexpr std::size_t most_strips = 16384;
constexpr std::size_t most_chunks = 16;
constexpr std::size_t pages_in_a_chunk = 4;
constexpr std::size_t marks_in_a_run = 1024;
constexpr std::size_t most_samples = 128;

/// Rounds down as `whole_lanes` does.
std::int32_t whole(float x) {
    constexpr float most = 1 << 29;
    return static_cast<std::int32_t>(std::floor(std::max(x < most ? x : most, -most)));
}

/// Calls `function(component)` for at most `most_samples` of the particles that have one, evenly spread.
template <class T, class F>
void for_sample(const PageDirectory& directory, const F& function) {
    const auto column = directory.column<const T>();
    const auto for_pages = [&](const auto& visit) {
        for (std::uint32_t page = 0; page < directory.pages().size(); ++page) {
            const T* const values = column.find(page * std::uint32_t{page_size});
            visit(values, values != nullptr ? directory.pages()[page].size() : 0);
        }
    };
    std::size_t population = 0;
    for_pages([&](const T* /*values*/, std::size_t count) { population += count; });
    const std::size_t stride = population / most_samples + 1;
    std::size_t next = 0;
    for_pages([&](const T* values, std::size_t count) {
        for (; next < count; next += stride) {
            function(values[next]);
        }
        next -= count;
    });
}

Vec2 sampled_extent(const PageDirectory& directory) {
    std::optional<Box> bounds;
    for_sample<Position>(directory, [&](const Position& position) {
        if (const Box point{position.value, position.value}; std::abs(point.min.x) + std::abs(point.min.y) < 1e15F) {
            bounds = bounds ? bounds->joined(point) : point;
        }
    });
    return bounds ? bounds->max - bounds->min : Vec2{0, 0};
}

/// With no bodies to measure, the mean gap stands for a diameter. A stray or a second crowd makes that too wide, so it
/// can only make the strips lower than usual.
float height_without_bodies(std::size_t particles, Vec2 extent) {
    constexpr float usual = 32;
    const float gap = std::sqrt(extent.x * extent.y / static_cast<float>(particles + 1));
    return gap > 1e-6F ? std::min(gap * diameters_in_a_strip, usual) : usual;
}

float rank_among(std::span<float> values, std::size_t tenths) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(values.size() * tenths / 10);
    std::nth_element(values.begin(), nth, values.end());
    return values.empty() ? 0 : *nth;
}

} // namespace

Strips::Span Strips::span(float top, float bottom) const {
    const std::int32_t first = whole(top * scale_.bands_per_unit);
    const std::int32_t bands = std::max(whole(bottom * scale_.bands_per_unit) - first + 1, 0);
    return {static_cast<std::uint32_t>(first) & (count() - 1), std::min(static_cast<std::size_t>(bands), count())};
}

void Strips::choose_scale(std::size_t particles, Vec2 extent) {
    std::array<float, most_samples> radii{};
    std::size_t samples = 0;
    for_sample<Body>(directory_, [&](const Body& body) {
        if (is_solid(body.radius)) {
            radii[samples++] = body.radius;
        }
    });
    const std::span<float> sample(radii.data(), samples);
    const float typical = rank_among(sample, 5);
    const float limit = large_factor * rank_among(sample, 9);
    float ordinary = typical;
    for (const float radius : sample) {
        ordinary = radius <= limit ? std::max(radius, ordinary) : ordinary;
    }

    constexpr float rounding = 1.02F;
    const float reach = 2 * ordinary * pair_reach * rounding;
    const float height = samples > 0 ? std::max({2 * typical * diameters_in_a_strip, 2 * reach, 1e-6F})
                                     : height_without_bodies(particles, extent);
    scale_ = {.typical_radius = typical,
              .ordinary_radius = ordinary,
              .bands_per_unit = 1 / height,
              .ghost_share = reach / height,
              .quantum = height / (diameters_in_a_strip * keys_in_a_diameter)};
}

/// Enough strips that the crowd seldom wraps round, and few enough chunks that their cursors cost little.
void Strips::choose_count(std::size_t particles, Vec2 extent) {
    const auto bands = static_cast<std::size_t>(whole(extent.y * scale_.bands_per_unit));
    const std::size_t strips = std::bit_ceil(std::min(bands + bands / 8 + 4, particles / 16));
    starts_.assign(std::clamp<std::size_t>(strips, 4, most_strips) + 1, 0);
    const std::size_t affordable = std::max<std::size_t>(particles / (8 * code_lanes * count()), 2);
    chunks_ =
        std::bit_floor(std::clamp<std::size_t>(std::min(pages_.size() / pages_in_a_chunk, affordable), 1, most_chunks));
}

/// Calls `function(rows, place, codes)` for those of a chunk that are awake.
template <class F>
void Strips::for_rows_of(std::size_t chunk, const F& function) const {
    const auto positions = directory_.column<const Position>();
    const auto bodies = directory_.column<const Body>();
    StripCodes codes;
    for (std::size_t page = first_page(chunk); page < first_page(chunk + 1); ++page) {
        waking_.for_awake(pages_, page, [&](const Rows& rows, std::uint32_t place) {
            find_strip_codes({&positions[place], rows.size()}, bodies.find(place), scale_, count(), codes);
            function(rows, place, codes);
        });
    }
}

void Strips::tally(std::size_t chunk) {
    const std::span<std::uint32_t> counts(&cursors_[chunk * count() * code_lanes], count() * code_lanes);
    std::fill(counts.begin(), counts.end(), 0);
    std::vector<Entry>& large = large_by_chunk_[chunk];
    large.clear();
    for_rows_of(chunk, [&](const Rows& rows, std::uint32_t first, const StripCodes& codes) {
        for (const std::uint32_t code : std::span(codes.own.data(), rows.size())) {
            ++counts[code];
        }
        for (const std::uint32_t row : std::span(codes.haunted.data(), codes.ghosts)) {
            ++counts[(codes.own[row] - code_lanes) & (counts.size() - 1)];
        }
        if (!codes.has_large) {
            return;
        }
        const std::span<const Position> positions = rows.column<const Position>();
        const std::span<const Body> bodies = rows.column<const Body>();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (bodies[row].radius > scale_.ordinary_radius && is_solid(bodies[row].radius)) {
                large.push_back({positions[row].value, bodies[row].radius, first + static_cast<std::uint32_t>(row)});
            }
        }
    });
}

void Strips::scatter(std::size_t chunk) {
    const std::span<std::uint32_t> cursors(&cursors_[chunk * count() * code_lanes], count() * code_lanes);
    std::uint32_t* marks = marks_.data();
    // Working the codes out again costs less than keeping them.
    for_rows_of(chunk, [&](const Rows& some, std::uint32_t first, const StripCodes& codes) {
        std::array<std::uint32_t, page_size> seats;
        const auto rows = static_cast<std::uint32_t>(some.size());
        // In two loops, so that no store's address waits for a cursor: later loads would have to guess past it.
        for (std::uint32_t row = 0; row < rows; ++row) {
            seats[row] = cursors[codes.own[row]]++;
        }
        for (std::uint32_t row = 0; row < rows; ++row) {
            marks[seats[row]] = first + row;
        }
        for (const std::uint32_t row : std::span(codes.haunted.data(), codes.ghosts)) {
            marks[cursors[(codes.own[row] - code_lanes) & (cursors.size() - 1)]++] = (first + row) | Entry::ghost_bit;
        }
    });
}

/// A counting sort. Its result is the same however the chunks are shared out.
void Strips::deal(Workers& workers) {
    cursors_.resize(chunks_ * count() * code_lanes);
    large_by_chunk_.resize(chunks_);
    workers.each(chunks_, [&](std::size_t chunk, std::size_t /*worker*/) { tally(chunk); });
    std::uint32_t total = 0;
    for (std::size_t strip = 0; strip < count(); ++strip) {
        for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
            for (std::uint32_t& cursor : std::span(&cursors_[(chunk * count() + strip) * code_lanes], code_lanes)) {
                total += std::exchange(cursor, total);
            }
        }
        starts_[strip + 1] = total;
    }
    if (total > marks_.size()) {
        marks_ = std::vector<std::uint32_t>();
        marks_.resize(total + total / 32);
    }
    workers.each(chunks_, [&](std::size_t chunk, std::size_t /*worker*/) { scatter(chunk); });
}

void Strips::seat_large() {
    const auto for_visits = [this](const auto& visit, const auto& pass_over) {
        for_large([&](const Entry& body) {
            const Span met = span(body.at.y - range_of(body), body.at.y + range_of(body));
            if (met.count > 3) {
                return pass_over(body);
            }
            for (std::size_t i = 0; i < met.count; ++i) {
                visit(body, (met.first + i) & (count() - 1));
            }
        });
    };
    giants_.clear();
    guest_starts_.assign(count() + 2, 0);
    for_visits([&](const Entry& /*body*/, std::size_t strip) { ++guest_starts_[strip + 2]; },
               [&](const Entry& giant) { giants_.push_back(giant); });
    std::partial_sum(guest_starts_.begin(), guest_starts_.end(), guest_starts_.begin());
    guests_.resize(guest_starts_.back());
    for_visits([&](const Entry& body, std::size_t strip) { guests_[guest_starts_[strip + 1]++] = body; },
               [](const Entry& /*giant*/) {});
}

void Strips::cut_runs() {
    // Three strips in a row must not be three runs, or a guest would be in two that go at once.
    const std::uint32_t least_strips = guests_.empty() ? 1 : 2;
    runs_.assign(1, 0);
    for (std::uint32_t end = 1; end + least_strips <= count(); ++end) {
        if (starts_[end] - starts_[runs_.back()] >= marks_in_a_run && end - runs_.back() >= least_strips) {
            runs_.push_back(end);
        }
    }
    runs_.push_back(static_cast<std::uint32_t>(count()));
}

void Strips::build(const Storage& storage, Workers& workers, Whom whom) {
    list_pages(storage, pages_);
    directory_.list(std::array{&component_type<Position>(), &component_type<Body>(), &component_type<Repose>()}, pages_,
                    workers);
    const std::size_t particles = std::accumulate(pages_.begin(), pages_.end(), std::size_t{0},
                                                  [](std::size_t sum, const Rows& page) { return sum + page.size(); });
    const Vec2 extent = sampled_extent(directory_);
    choose_scale(particles, extent);
    choose_count(particles, extent);
    whom == Whom::stirring ? waking_.find(directory_, scale_, workers) : waking_.wake_all(pages_);
    deal(workers);
    seat_large();
    cut_runs();
}

} // namespace throng::detail
