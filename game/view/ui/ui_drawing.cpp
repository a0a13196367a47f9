#include <game/view/ui/ui_state.hpp>

#include <throng/render/mesh.hpp>

#include <unistd.h>

namespace throng::view {
namespace {

struct Face {
    const char* file;
    float size;
    float small_size; ///< On a phone.
    const ImWchar* characters;
};

// Latin, Greek, Cyrillic, dashes and quotes, and an arrow.
constexpr std::array<ImWchar, 11> alphabets{0x20, 0x17f, 0x391, 0x3ce, 0x400, 0x45f, 0x2013, 0x2026, 0x2192, 0x2192, 0};
constexpr std::array<ImWchar, 3> ascii{0x20, 0x7e, 0};
constexpr std::array<ImWchar, 9> logo_letters{'G', 'H', 'N', 'O', 'R', 'R', 'T', 'T', 0};
constexpr std::array faces{
    Face{"Inter-SemiBold.otf", 12, 12, alphabets.data()}, Face{"Inter-SemiBold.otf", 15, 15, alphabets.data()},
    Face{"Inter-SemiBold.otf", 18, 18, alphabets.data()}, Face{"Inter-ExtraBold.otf", 24, 24, alphabets.data()},
    Face{"Inter-Black.otf", 46, 36, ascii.data()},        Face{"Inter-Black.otf", 132, 80, logo_letters.data()}};

ImU32 packed(Colour colour) {
    return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}

ImVec2 snapped(Vec2 pixel) {
    return {std::round(pixel.x), std::round(pixel.y)};
}

ImTextureID texture_of(const Bitmap& bitmap) {
    // Dear ImGui only hands it back. The type is a pointer in older versions, and a number in newer ones.
    return reinterpret_cast<ImTextureID>(const_cast<Bitmap*>(&bitmap));
}

/// Meshes that follow each other, and have the same clip.
struct MeshRun {
    PixelBox clip;
    std::vector<Mesh> meshes;
};

/// They refer to `indices`.
std::vector<MeshRun> meshes_of(const ImDrawData& data, std::vector<std::uint32_t>& indices) {
    static_assert(sizeof(ImDrawVert) == sizeof(Vertex) && offsetof(ImDrawVert, uv) == offsetof(Vertex, uv) &&
                  offsetof(ImDrawVert, col) == offsetof(Vertex, colour) && IM_COL32_R_SHIFT == 0);
    constexpr int in_reach = 1 << 16; // of one command's indices
    std::vector<MeshRun> runs;
    indices.resize(data.TotalIdxCount);
    auto next = indices.begin();
    for (int number = 0; number < data.CmdListsCount; ++number) {
        const ImDrawList& list = *data.CmdLists[number];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const auto first = static_cast<int>(command.VtxOffset);
            const std::span vertices(reinterpret_cast<const Vertex*>(list.VtxBuffer.Data) + first,
                                     std::min(list.VtxBuffer.Size - first, in_reach));
            const glm::vec<2, int> low(command.ClipRect.x, command.ClipRect.y);
            const glm::vec<2, int> high(command.ClipRect.z, command.ClipRect.w);
            if (const PixelBox clip{low.x, low.y, high.x, high.y}; runs.empty() || runs.back().clip != clip) {
                runs.push_back({clip, {}});
            }
            runs.back().meshes.push_back({vertices,
                                          {std::to_address(next), command.ElemCount},
                                          reinterpret_cast<const Bitmap*>(command.GetTexID())});
            next = std::copy_n(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount, next);
        }
    }
    return runs;
}

Bitmap ring(float radius, float thickness) {
    const auto side = static_cast<int>(2 * radius);
    Bitmap bitmap(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float depth = radius - length(Vec2(x, y) + 0.5F - radius);
            const float cover = std::clamp(std::min(depth, thickness - depth) + 0.5F, 0.F, 1.F);
            bitmap.canvas().row(y)[x] = static_cast<Pixel>(255 * cover) * 0x01010101U;
        }
    }
    return bitmap;
}

} // namespace

/// Upright pieces and ready-made corners paint several times faster than
/// Dear ImGui's fans of thin triangles.
void Ui::State::rounded_box(const Box& box, ImU32 colour, float rounding, float thickness) {
    const ImVec2 low = snapped(box.min);
    const ImVec2 high = snapped(box.max);
    const float radius = std::floor(std::min({rounding + 0.5F, (high.x - low.x) / 2, (high.y - low.y) / 2}));
    const float rim = thickness > 0 ? thickness : std::max(radius, 0.F);
    const auto piece = [&](float left, float top, float right, float bottom) {
        if (left < right && top < bottom) {
            list->AddRectFilled({left, top}, {right, bottom}, colour);
        }
    };
    piece(low.x + radius, low.y, high.x - radius, low.y + rim);
    piece(low.x + radius, high.y - rim, high.x - radius, high.y);
    piece(low.x, low.y + radius, thickness > 0 ? low.x + rim : high.x, high.y - radius);
    piece(high.x - thickness, low.y + radius, high.x, high.y - radius);
    if (radius < 1) {
        return;
    }
    Bitmap& corners = rings[{radius, rim}];
    if (corners.width() == 0) {
        corners = ring(radius, rim);
    }
    for (const Vec2 side : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
        const Vec2 corner = Vec2(low.x, low.y) + side * (Vec2(high.x - low.x, high.y - low.y) - radius);
        list->AddImage(texture_of(corners), exact(corner), exact(corner + radius), exact(side / 2.F),
                       exact(side / 2.F + 0.5F), colour);
    }
}

void Ui::State::clip(const Box& pixels) {
    ImGui::GetBackgroundDrawList()->PopClipRect();
    ImGui::GetBackgroundDrawList()->PushClipRect(snapped(pixels.min), snapped(pixels.max));
}

void Ui::load_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (std::size_t i = 0; i < faces.size(); ++i) {
        ImFontConfig config;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        config.SizePixels = std::round((small_titles_ ? faces[i].small_size : faces[i].size) * unit_);
        const std::string file = std::string(THRONG_FONT_FOLDER "/") + faces[i].file;
        ImFont* font = access(file.c_str(), R_OK) == 0
                           ? atlas.AddFontFromFileTTF(file.c_str(), config.SizePixels, &config, faces[i].characters)
                           : atlas.AddFontDefault(&config);
        state_->fonts[i] = {font, config.SizePixels};
    }
    unsigned char* alphas = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsAlpha8(&alphas, &width, &height);
    state_->atlas = Bitmap(width, height);
    std::transform(alphas, alphas + std::ptrdiff_t{width} * height, state_->atlas.canvas().origin,
                   [](unsigned char alpha) { return alpha * 0x01010101U; });
    atlas.SetTexID(texture_of(state_->atlas));
}

void Ui::paint(const Canvas& canvas) {
    ImGui::GetBackgroundDrawList()->ChannelsMerge();
    ImGui::End();
    ImGui::Render();
    for (const MeshRun& run : meshes_of(*ImGui::GetDrawData(), state_->indices)) {
        draw_meshes(canvas.clipped(run.clip), run.meshes, workers_);
    }
}

void Ui::set_layer(Layer layer) {
    ImGui::GetBackgroundDrawList()->ChannelsSetCurrent(layer == Layer::map ? 0 : 1);
    const Box shown = layer == Layer::map ? Box{{0, 0}, size_} : state_->window;
    State::clip({shown.min * unit_, shown.max * unit_});
    state_->list = layer == Layer::front ? ImGui::GetForegroundDrawList() : ImGui::GetBackgroundDrawList();
}

void Ui::fill(const Box& box, Colour colour, float rounding) {
    state_->rounded_box({box.min * unit_, box.max * unit_}, packed(colour), rounding * unit_, 0);
}

void Ui::gradient(const Box& box, Colour top, Colour bottom) {
    state_->list->AddRectFilledMultiColor(snapped(box.min * unit_), snapped(box.max * unit_), packed(top), packed(top),
                                          packed(bottom), packed(bottom));
}

void Ui::outline(const Box& box, Colour colour, float rounding, float thickness) {
    state_->rounded_box({box.min * unit_, box.max * unit_}, packed(colour), rounding * unit_,
                        std::max(std::round(thickness * unit_), 1.F));
}

void Ui::circle(Vec2 centre, float radius, Colour inside, Colour edge, float thickness) {
    const auto sides = static_cast<int>(std::clamp(6 * std::sqrt(std::max(radius * unit_, 0.F)), 12.F, 160.F));
    state_->list->AddCircleFilled(exact(centre * unit_), radius * unit_, packed(inside), sides);
    state_->list->AddCircle(exact(centre * unit_), radius * unit_, packed(edge), sides, thickness * unit_);
}

void Ui::line(std::span<const Vec2> points, Colour colour, float thickness) {
    for (const Vec2 point : points) {
        state_->list->PathLineTo(exact(point * unit_));
    }
    state_->list->PathStroke(packed(colour), 0, thickness * unit_);
}

void Ui::fill_under(std::span<const Vec2> points, float floor, Colour colour) {
    // Bare triangles, as smoothed edges would leave a seam between the pieces.
    const ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const ImVec2 left = exact(points[i - 1] * unit_);
        const ImVec2 right = exact(points[i] * unit_);
        state_->list->PrimReserve(6, 4);
        state_->list->PrimQuadUV(left, right, {right.x, floor * unit_}, {left.x, floor * unit_}, plain, plain, plain,
                                 plain, packed(colour));
    }
}

Vec2 Ui::measure(std::string_view words, const TextStyle& style) const {
    if (words.empty()) {
        return {0, 0};
    }
    const auto [font, pixels] = state_->fonts.at(static_cast<std::size_t>(style.font));
    const ImVec2 size =
        font->CalcTextSizeA(pixels, FLT_MAX, style.wrap * unit_, words.data(), words.data() + words.size());
    return Vec2(size.x, size.y) / unit_;
}

Vec2 Ui::text(Vec2 at, std::string_view words, const TextStyle& style) {
    const Vec2 size = measure(words, style);
    const State::SizedFont face = state_->fonts.at(static_cast<std::size_t>(style.font));
    const Vec2 corner = (at - size * style.anchor) * unit_;
    const auto write = [&](Vec2 offset, Colour colour) {
        state_->list->AddText(face.font, face.pixels, snapped(corner + offset), packed(colour), words.data(),
                              words.data() + words.size(), style.wrap * unit_);
    };
    if (words.empty()) {
        return size;
    }
    if (style.outlined) {
        const float width = std::max(face.pixels / 20, 1.F);
        const Colour ink = theme::faded(theme::well, static_cast<float>(style.colour.alpha) / 255);
        const int strokes = 8 * static_cast<int>(std::clamp(width * 0.7F, 1.F, 5.F));
        for (int i = 0; i < strokes; ++i) {
            const Vec2 offset = direction_of(360 * static_cast<float>(i) / static_cast<float>(strokes)) * width;
            write({offset.x, offset.y * (offset.y > 0 ? 1.8F : 1)}, ink);
        }
    }
    write({0, 0}, style.colour);
    return size;
}

void Ui::icon(std::string_view sprite, const Figure& figure) {
    constexpr float largest = 1024;
    const SpriteId id = sprites_.load(sprite);
    const auto size = static_cast<int>(std::clamp(figure.size * unit_, 1.F, largest));
    const int side = size + size / 4 * 2; // with room for its shadow
    Bitmap& bitmap = state_->icons[{id, figure.frame, size, static_cast<int>(figure.degrees)}];
    if (bitmap.width() == 0) {
        bitmap = Bitmap(side, side);
        sprites_.draw(bitmap.canvas(), {.sprite = id,
                                        .at = Vec2(side, side) / 2.F,
                                        .size = static_cast<float>(size),
                                        .degrees = sprites_.traits(id).upright ? 0 : figure.degrees,
                                        .frame = figure.frame});
    }
    picture(figure.at - static_cast<float>(side) / (2 * unit_), bitmap, figure.tint);
}

void Ui::forget_icons() {
    state_->icons_stale = true;
}

void Ui::picture(Vec2 corner, const Bitmap& bitmap, Colour tint) {
    const ImVec2 from = snapped(corner * unit_);
    const Vec2 to = Vec2(from.x, from.y) + bitmap.size();
    state_->list->AddImage(texture_of(bitmap), from, exact(to), {0, 0}, {1, 1}, packed(tint));
}

} // namespace throng::view
