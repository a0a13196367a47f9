#include <throng/render/detail/sprite_sheet.hpp>

#include <throng/core/error.hpp>
#include <throng/render/camera.hpp>
#include <throng/render/detail/blend.hpp>

namespace throng::detail {
namespace {

constexpr int most_frames = 256;
constexpr Vec2 shadow_direction{0.6F, 0.8F};
constexpr unsigned shadow_darkness = 80; // of 256
/// Up to this size in pixels a figure is sampled four times a pixel, from a picture twice as fine.
constexpr float largest_supersampled = 48;

SpriteTraits traits_of(const PictureFile& file, int frames) {
    SpriteTraits traits;
    const float stated = frames > 1 ? static_cast<float>(frames) : file.attribute("data-frames").value_or(1);
    traits.frames = static_cast<int>(std::clamp(stated, 1.F, float{most_frames}));
    const Vec2 frame{file.size().x / static_cast<float>(traits.frames), file.size().y};
    const float side = std::max(frame.x, frame.y);
    traits.shape = frame / side;
    traits.size = file.attribute("data-size").value_or(side);
    traits.body = std::clamp(file.attribute("data-body").value_or(1), 0.05F, 1.F);
    traits.shadow = std::clamp(file.attribute("data-shadow").value_or(0), 0.F, 0.5F);
    return traits;
}

Pixel average_of(const Bitmap& bitmap) {
    std::array<std::uint64_t, 4> sums{};
    for (int y = 0; y < bitmap.height(); ++y) {
        for (const Pixel pixel : std::span(bitmap.row(y), bitmap.width())) {
            for (unsigned channel = 0; channel < 4; ++channel) {
                sums[channel] += (pixel >> (8 * channel)) & 0xffU;
            }
        }
    }
    const auto mean = [&](unsigned channel) {
        return static_cast<Pixel>(
            std::min<std::uint64_t>(sums[channel] * 255 / std::max<std::uint64_t>(sums[3], 1), 255));
    };
    return opaque | mean(2) << 16U | mean(1) << 8U | mean(0);
}

/// A grey a little brighter than the brightest channel, which keeps outlines and shadows dark.
Pixel bleached(Pixel pixel) {
    const Pixel brightest = std::max({(pixel >> 16U) & 0xffU, (pixel >> 8U) & 0xffU, pixel & 0xffU});
    return (pixel & opaque) | std::min(brightest * 5 / 4, pixel >> 24U) * 0x010101U;
}

/// Cuts away the clear margin, which would cost as much to blend as the rest.
Stamp trimmed(const Bitmap& whole, int centre) {
    constexpr Pixel faintest = 0x04000000;
    PixelBox used{whole.width(), whole.height(), 0, 0};
    for (int y = 0; y < whole.height(); ++y) {
        for (int x = 0; x < whole.width(); ++x) {
            if (whole.row(y)[x] >= faintest) {
                used = {std::min(used.left, x), std::min(used.top, y), std::max(used.right, x + 1), y + 1};
            }
        }
    }
    if (used.empty()) {
        return {};
    }
    Stamp stamp{used.left - centre, used.top - centre, Bitmap((used.width() + 3) / 4 * 4, used.height())};
    for (int y = used.top; y < used.bottom; ++y) {
        std::copy_n(whole.row(y) + used.left, used.width(), stamp.picture.canvas().row(y - used.top));
    }
    return stamp;
}

} // namespace

SpriteSheet::SpriteSheet(std::string name, const std::string& file, int frames)
    : name_(std::move(name)), frames_asked_(frames), file_(file), traits_(traits_of(file_, frames)),
      slots_(std::size_t{frame_count()} * sizes * angles) {
    average_ = average_of(sheet(16));
}

const Bitmap& SpriteSheet::sheet(float frame_size) const {
    const auto side = static_cast<unsigned>(std::clamp(frame_size, 4.F, 2048.F));
    const auto level = static_cast<unsigned>(std::bit_width(side - 1));
    const std::lock_guard lock(mutex_);
    Bitmap& sheet = sheets_.at(level);
    if (sheet.width() == 0) {
        const int frame_width = static_cast<int>(std::ceil(static_cast<float>(1U << level) * traits_.shape.x));
        sheet = file_.at_width(std::clamp(frame_width, 1, Bitmap::largest_side / traits_.frames) * traits_.frames);
    }
    return sheet;
}

void SpriteSheet::draw(const Canvas& canvas, const Figure& figure) const {
    if (!(figure.size > 0)) {
        return;
    }
    if (traits_.shadow > 0 && !figure.additive) {
        Figure shadow = figure;
        shadow.at += shadow_direction * (traits_.shadow * figure.size);
        draw_once(canvas, shadow, scaled(tint_of(figure) & opaque, shadow_darkness));
    }
    draw_once(canvas, figure, tint_of(figure));
}

void SpriteSheet::draw_once(const Canvas& canvas, const Figure& figure, Pixel tint) const {
    const Vec2 turn = direction_of(figure.degrees);
    const Vec2 extent = traits_.shape * figure.size;
    const Vec2 reach = Vec2(std::abs(turn.x) * extent.x + std::abs(turn.y) * extent.y,
                            std::abs(turn.y) * extent.x + std::abs(turn.x) * extent.y) /
                       2.F;
    const PixelBox box = Camera{}.to_screen(Box{figure.at - reach, figure.at + reach}).within(canvas.clip);
    if (box.empty()) {
        return;
    }
    const bool fine = figure.size <= largest_supersampled;
    const Bitmap& picture = sheet(fine ? 2 * figure.size : figure.size);
    const int frame = figure.frame % traits_.frames;
    const PixelBox part{picture.width() * frame / traits_.frames, 0, picture.width() * (frame + 1) / traits_.frames,
                        picture.height()};
    const Vec2 texels(part.width(), part.height());
    const Vec2 across = Vec2(turn.x, -turn.y) * texels / extent;
    const Vec2 down = Vec2(turn.y, turn.x) * texels / extent;
    const auto at = [&](Vec2 texel) { return sample(picture, part, texel.x, texel.y); };
    const auto pair = [&](Vec2 texel) { return between(at(texel - across / 4.F), at(texel + across / 4.F), 128); };
    for (int y = box.top; y < box.bottom; ++y) {
        Pixel* row = canvas.row(y);
        const Vec2 start = texels / 2.F + down * (static_cast<float>(y) + 0.5F - figure.at.y);
        for (int x = box.left; x < box.right; ++x) {
            const Vec2 texel = start + across * (static_cast<float>(x) + 0.5F - figure.at.x);
            const Pixel colour = fine ? between(pair(texel - down / 4.F), pair(texel + down / 4.F), 128) : at(texel);
            if (colour != 0) {
                row[x] = over(tinted(figure.bleached ? bleached(colour) : colour, tint), row[x]);
            }
        }
    }
}

const Stamp& SpriteSheet::make_stamp(unsigned frame, unsigned size_step, unsigned angle) const {
    const float size = size_of(size_step);
    const auto centre = static_cast<int>(reach(size));
    Bitmap whole(2 * centre + 1, 2 * centre + 1);
    draw(whole.canvas(), {.at = Vec2(static_cast<float>(centre) + 0.5F),
                          .size = size,
                          .degrees = static_cast<float>(angle) * (360.F / angles),
                          .frame = static_cast<std::uint8_t>(frame)});
    auto stamp = std::make_unique<Stamp>(trimmed(whole, centre));
    stamp->bleached = std::make_unique<Stamp>(Stamp{stamp->left, stamp->top, stamp->picture});
    const std::span pixels(stamp->bleached->picture.canvas().origin,
                           static_cast<std::size_t>(stamp->picture.width()) * stamp->picture.height());
    std::transform(pixels.begin(), pixels.end(), pixels.begin(), bleached);
    const std::lock_guard lock(mutex_);
    const Stamp& made = *stamps_.emplace_back(std::move(stamp));
    stamp_bytes_ += 2 * (sizeof(Stamp) + pixels.size_bytes());
    slots_[(frame * sizes + size_step) * angles + angle].store(&made, std::memory_order_release);
    return made;
}

void SpriteSheet::forget_stamps() {
    for (auto& slot : slots_) {
        slot.store(nullptr, std::memory_order_relaxed);
    }
    stamps_.clear();
    stamp_bytes_ = 0;
}

} // namespace throng::detail
