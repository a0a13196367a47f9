#include <throng/render/detail/gl_crowd.hpp>

#include <throng/render/detail/sprite_sheet.hpp>

namespace throng::detail {
namespace {

/// In pixels. Small figures all take their mipmaps from one picture, so that they keep their look as sizes change.
constexpr float least_frame_size = 128;

const Bitmap& picture_for(const SpriteSheet& sheet, float size, int largest_side) {
    const auto fits = [&](const Bitmap& picture) {
        return std::max(picture.width(), picture.height()) <= largest_side;
    };
    size = std::clamp(size, least_frame_size, SpriteSheet::largest_frame);
    while (size > 1 && !fits(sheet.sheet(size))) {
        size /= 2;
    }
    return sheet.sheet(size);
}

} // namespace

void GlCrowd::draw(const Canvas& canvas, std::span<const Marks> ground, std::span<const Marks> air,
                   const Sprites& sprites, Workers& workers) {
    parts_.clear();
    std::size_t count = 0;
    std::size_t on_ground = 0;
    for (const std::span<const Marks> layer : {ground, air}) {
        on_ground = count;
        for (const Marks& marks : layer) {
            if (marks.count > 0) {
                parts_.push_back({std::span(marks.marks).first(marks.count), count});
                count += marks.count;
            }
        }
    }
    if (count == 0) {
        return;
    }
    find_sheets(*canvas.device, sprites, workers);
    const std::span<Mark> room = canvas.device->map_marks(count);
    workers.each(parts_.size(), [&](std::size_t index, std::size_t /*worker*/) {
        const Part& part = parts_[index];
        std::copy(part.marks.begin(), part.marks.end(), &room[part.first]);
    });
    canvas.device->draw_marks(canvas.clip, sheets_, on_ground);
}

void GlCrowd::find_sheets(GlDevice& device, const Sprites& sprites, Workers& workers) {
    largest_.resize(workers.count());
    for (std::vector<float>& sizes : largest_) {
        sizes.assign(sprites.all().size(), -1);
    }
    workers.each(parts_.size(), [&](std::size_t index, std::size_t worker) {
        const std::span<float> sizes = largest_[worker];
        for (const Mark& mark : parts_[index].marks) {
            if (mark.size() > sizes[mark.sprite]) {
                sizes[mark.sprite] = mark.size();
            }
        }
    });
    sheets_.clear();
    for (std::size_t sprite = 0; sprite < sprites.all().size(); ++sprite) {
        float size = -1;
        for (const std::vector<float>& sizes : largest_) {
            size = std::max(size, sizes[sprite]);
        }
        if (size >= 0) {
            const SpriteSheet& sheet = *sprites.all()[sprite];
            const SpriteTraits& traits = sheet.traits();
            sheets_.push_back(
                {&device.texture_of(picture_for(sheet, size, device.largest_texture()), Filter::mipmapped),
                 static_cast<int>(sprite), traits.shape, traits.frames, traits.shadow});
        }
    }
}

} // namespace throng::detail
