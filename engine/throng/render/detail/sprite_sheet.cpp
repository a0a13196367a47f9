#include <throng/render/detail/sprite_sheet.hpp>

#include <throng/core/error.hpp>
#include <throng/render/camera.hpp>
#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/warp.hpp>

namespace throng::detail {
namespace {

constexpr float usual_frame_rate = 10;
constexpr Vec2 shadow_direction{0.6F, 0.8F};
constexpr unsigned shadow_darkness = 80; // of 256
/// Up to this size in pixels a figure is sampled four times a pixel, from a picture twice as fine.
constexpr float largest_supersampled = 48;

SpriteTraits traits_of(const SpriteDesign& design, const PictureFile& file, const FrameGrid& grid) {
    const Vec2 frame = file.size() / Vec2(grid.columns, grid.rows);
    const float side = std::max(frame.x, frame.y);
    const bool is_cut = design.frames || design.columns || design.rows;
    std::optional<float> rate = design.frame_rate ? design.frame_rate : file.attribute("data-frame-rate");
    if (!rate && is_cut && !design.name.empty()) {
        rate = usual_frame_rate;
    }
    return {.frames = grid.frames,
            .size = design.size.value_or(file.attribute("data-size").value_or(side)),
            .body = std::clamp(design.body.value_or(file.attribute("data-body").value_or(1)), 0.05F, 1.F),
            .shadow = std::clamp(design.shadow.value_or(file.attribute("data-shadow").value_or(0)), 0.F, 0.5F),
            .shape = frame / side,
            .frame_rate = rate ? std::optional(std::clamp(*rate, 0.F, 1000.F)) : std::nullopt,
            .upright = design.upright};
}

Pixel average_of(const Bitmap& bitmap) {
    std::array<std::uint64_t, 4> sums{};
    for (const Pixel pixel : std::span(bitmap.row(0), bitmap.row(bitmap.height()))) {
        for (unsigned channel = 0; channel < 4; ++channel) {
            sums[channel] += (pixel >> (8 * channel)) & 0xffU;
        }
    }
    const auto mean = [&](unsigned channel) {
        return static_cast<Pixel>(
            std::min<std::uint64_t>(sums[channel] * 255 / std::max<std::uint64_t>(sums[3], 1), 255));
    };
    return opaque | mean(2) << 16U | mean(1) << 8U | mean(0);
}

/// How far from its frame's centre anything can be seen, over the frame's longer side.
float radius_of(const Bitmap& sheet, const SpriteTraits& traits) {
    const Vec2 frame(static_cast<float>(sheet.width()) / static_cast<float>(traits.frames), sheet.height());
    float radius = 0;
    for (int y = 0; y < sheet.height(); ++y) {
        for (int x = 0; x < sheet.width(); ++x) {
            if (sheet.row(y)[x] != 0) {
                const Vec2 from_centre =
                    Vec2(std::fmod(static_cast<float>(x) + 0.5F, frame.x), static_cast<float>(y) + 0.5F) - frame / 2.F;
                const Vec2 outer = Vec2(std::abs(from_centre.x), std::abs(from_centre.y)) + 1.F;
                radius = std::max(radius, length(outer / frame * traits.shape));
            }
        }
    }
    return std::min(radius, length(traits.shape) / 2);
}

/// All but the clear margin, which would cost as much to blend as the rest. It has at least one pixel.
PixelBox used_part(const Bitmap& whole) {
    constexpr Pixel faintest = 0x04000000;
    PixelBox used;
    for (int y = 0; y < whole.height(); ++y) {
        for (int x = 0; x < whole.width(); ++x) {
            if (whole.row(y)[x] >= faintest) {
                used = used.joined({x, y, x + 1, y + 1});
            }
        }
    }
    return used.empty() ? PixelBox{0, 0, 1, 1} : used;
}

std::size_t bytes_of(const Bitmap& picture) {
    constexpr std::size_t bookkeeping = 96;
    return bookkeeping + sizeof(Pixel) * picture.width() * picture.height();
}

} // namespace

SpriteSheet::SpriteSheet(SpriteDesign design, const std::string& file)
    : design_(std::move(design)), file_(file), grid_(FrameGrid::of(design_, file_)), traits_(traits_of(design_, file_, grid_)) {
    average_ = average_of(sheet(16));
    reach_ = radius_of(sheet(16), traits_) + traits_.shadow;
}

const Bitmap& SpriteSheet::sheet(float frame_size) const {
    const auto side = static_cast<unsigned>(std::clamp(frame_size, 4.F, largest_frame));
    const auto level = static_cast<unsigned>(std::bit_width(side - 1));
    const std::lock_guard lock(mutex_);
    Bitmap& sheet = sheets_.at(level);
    if (sheet.width() == 0) {
        const int frame_width = static_cast<int>(std::ceil(static_cast<float>(1U << level) * traits_.shape.x));
        sheet = grid_.strip(file_, frame_width, design_.pixelated);
    }
    return sheet;
}

void SpriteSheet::draw(const Canvas& canvas, const Figure& figure, Pixel tint) const {
    if (!(figure.size > 0)) {
        return;
    }
    if (traits_.shadow > 0 && (tint & opaque) != 0) {
        Figure shadow = figure;
        shadow.at += shadow_direction * (traits_.shadow * figure.size);
        draw_once(canvas, shadow, scaled(tint & opaque, shadow_darkness));
    }
    draw_once(canvas, figure, tint);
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
    blend_warped(canvas.clipped(box), {.picture = &picture,
                                       .part = part,
                                       .pivot = figure.at,
                                       .texel = texels / 2.F,
                                       .across = across,
                                       .down = down,
                                       .tint = tint,
                                       .fine = fine,
                                       .bleached = figure.bleached});
}

Stamp& SpriteSheet::place_of(unsigned set_number, unsigned frame, unsigned angle) const {
    std::atomic<Stamp*>& set = sets_.at(set_number);
    if (set == nullptr) {
        set = stamps_.try_emplace(set_number, frame_count() * angles).first->second.data();
        stamp_bytes_ += sizeof(Stamp) * frame_count() * angles;
    }
    return set.load()[frame * angles + angle];
}

bool SpriteSheet::take_up(Stamp& stamp) const {
    const auto kept = stamp_pictures_.find(&stamp);
    if (kept != stamp_pictures_.end()) {
        stamp.pixels = kept->second.row(0);
    }
    return kept != stamp_pictures_.end();
}

const Stamp& SpriteSheet::make_stamp(unsigned set_number, unsigned frame, unsigned angle) const {
    std::unique_lock lock(mutex_);
    Stamp& stamp = place_of(set_number, frame, angle);
    if (take_up(stamp)) {
        return stamp;
    }
    lock.unlock();

    const float size = StampScale::size_of(set_number / 2);
    const int centre = static_cast<int>(size * reach()) + 1;
    Bitmap whole(2 * centre + 1, 2 * centre + 1);
    draw(whole.canvas(),
         {.at = Vec2(static_cast<float>(centre) + 0.5F),
          .size = size,
          .degrees = static_cast<float>(angle) * (360.F / angles),
          .frame = static_cast<std::uint8_t>(frame),
          .bleached = set_number % 2 == 1},
         untinted);
    const PixelBox used = used_part(whole);
    Bitmap picture((used.width() + 3) / 4 * 4, std::max((used.height() + 1) / 2 * 2, 4));
    for (int y = used.top; y < used.bottom; ++y) {
        std::copy_n(whole.row(y) + used.left, used.width(), picture.canvas().row(y - used.top));
    }

    lock.lock();
    if (!take_up(stamp)) { // or another thread was quicker
        stamp.left = static_cast<std::int16_t>(used.left - centre);
        stamp.top = static_cast<std::int16_t>(used.top - centre);
        stamp.width = static_cast<std::int16_t>(picture.width());
        stamp.height = static_cast<std::int16_t>(picture.height());
        stamp_bytes_ += bytes_of(picture);
        stamp.pixels = stamp_pictures_.emplace(&stamp, std::move(picture)).first->second.row(0);
    }
    return stamp;
}

/// Now and then all stamps are set aside, and those that still are from the last time go. So finding a stamp need not
/// note that it was used.
void SpriteSheet::age_stamps() {
    if (++drawings_ % stamp_life != 0) {
        return;
    }
    std::erase_if(stamp_pictures_, [this](const auto& kept) {
        const bool unused = kept.first->pixels == nullptr;
        stamp_bytes_ -= unused ? bytes_of(kept.second) : 0;
        return unused;
    });
    for (auto set = stamps_.begin(); set != stamps_.end();) {
        bool used = false;
        for (Stamp& stamp : set->second) {
            used = stamp.pixels.exchange(nullptr, std::memory_order_relaxed) != nullptr || used;
        }
        if (!used) {
            sets_.at(set->first) = nullptr;
            stamp_bytes_ -= sizeof(Stamp) * set->second.size();
        }
        set = used ? std::next(set) : stamps_.erase(set);
    }
}

void SpriteSheet::forget_stamps() {
    for (auto& set : sets_) {
        set = nullptr;
    }
    stamps_.clear();
    stamp_pictures_.clear();
    stamp_bytes_ = 0;
}

} // namespace throng::detail
