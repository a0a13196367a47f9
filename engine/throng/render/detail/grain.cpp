#include <throng/render/detail/grain.hpp>

#include <throng/core/random.hpp>

namespace throng::detail {
namespace {

constexpr unsigned period = 128;
using Lattice = std::array<std::array<float, period>, period>;

const Lattice& lattice() {
    static const Lattice values = [] {
        Lattice made{};
        Random random(7);
        for (auto& row : made) {
            for (float& value : row) {
                value = random.uniform({-1, 1});
            }
        }
        return made;
    }();
    return values;
}

struct Octave {
    float Grain::*scale;
    float cell; ///< In world units.
    float weight;
    float slant; ///< Cells along x for each along y, which hides the lattice.
};

constexpr std::array octaves{Octave{&Grain::broad, 170, 0.7F, 0.37F}, Octave{&Grain::broad, 57, 0.4F, -0.53F},
                             Octave{&Grain::medium, 17, 0.65F, 0.43F}, Octave{&Grain::medium, 6.1F, 0.4F, -0.31F},
                             Octave{&Grain::fine, 1.9F, 1, 0.29F}};

float eased(float share) {
    return share * share * (3 - 2 * share);
}

/// A place on the lattice in 1/2^32 of a cell. Whole numbers make a pixel's value the same wherever its row starts.
std::uint64_t fixed(double cells) {
    return static_cast<std::uint64_t>((cells - period * std::floor(cells / period)) * 0x1p32);
}

float fraction(std::uint64_t place) {
    return static_cast<float>(static_cast<int>((place >> 16U) & 0xffffU)) * 0x1p-16F;
}

void add_octave(std::span<Grain> row, const Octave& octave, const Camera& camera, int left, int y) {
    const double step = 1 / (double{octave.cell} * camera.scale);
    const float weight = octave.weight * ramp(1.4F, 0.6F, static_cast<float>(step));
    if (weight <= 0) {
        return;
    }
    const double down = (y + 0.5 - camera.origin.y) * step;
    const std::uint64_t line = fixed(down + octave.cell);
    const auto& upper = lattice()[(line >> 32U) % period];
    const auto& lower = lattice()[((line >> 32U) + 1) % period];
    const float lower_share = eased(fraction(line));

    const std::uint64_t stride = fixed(step);
    const auto first = static_cast<std::int64_t>(std::clamp(left - double{camera.origin.x}, -1e15, 1e15));
    std::uint64_t place = fixed(down * octave.slant) + static_cast<std::uint64_t>(first) * stride;
    const auto value = [&](std::uint64_t cell) {
        return mix(upper[cell % period], lower[cell % period], lower_share) * weight;
    };
    for (std::size_t x = 0; x < row.size();) {
        const std::uint64_t cell = place >> 32U;
        const float from = value(cell);
        const float rise = value(cell + 1) - from;
        for (; x < row.size() && place >> 32U == cell; ++x, place += stride) {
            row[x].*octave.scale += from + rise * eased(fraction(place));
        }
    }
}

} // namespace

void fill_grain(std::span<Grain> row, const Camera& camera, int left, int y) {
    std::fill(row.begin(), row.end(), Grain{});
    for (const Octave& octave : octaves) {
        add_octave(row, octave, camera, left, y);
    }
}

} // namespace throng::detail
