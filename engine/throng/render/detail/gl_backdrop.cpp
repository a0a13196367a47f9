// The pictures live on the card, which also moves and stretches them. Only what was newly painted or stained is sent.
#include <throng/render/detail/backdrop.hpp>

#include <throng/render/detail/gl_device.hpp>

namespace throng::detail {
namespace {

/// Beyond this many in one frame, new stains are sent in one piece with the last.
constexpr std::size_t most_changes = 512;

class GlBackdrop final : public Backdrop {
public:
    GlBackdrop(int width, int height, bool overhangs, const Stains& stains, GlDevice& device)
        : Backdrop(width, height, overhangs), stains_(stains), device_(device), lower_(make_texture()),
          upper_(overhangs ? make_texture() : nullptr) {}

    bool serves(const Canvas& canvas) const override {
        return canvas.device != nullptr && lower_->belongs_to(canvas.device);
    }

    void painted(const PixelBox& part) override {
        if (lower_->belongs_to(nullptr)) { // a new design comes with no canvas, and the device may be gone by then
            return;
        }
        device_.put(*lower_, under_, part);
        if (upper_) {
            device_.put(*upper_, over_, part);
        }
    }

    void stained(const Box& world, const Camera& /*camera*/) override {
        const PixelBox part = stains_.camera.to_screen(world).within(all_stains());
        if (part.empty()) {
            return;
        }
        if (changes_.size() < most_changes) {
            changes_.push_back(part);
        } else {
            changes_.back() = changes_.back().joined(part);
        }
    }

    void slide(int right, int down) override { stretch({}, {1, Vec2(right, down)}, false); }

    void stretch(const Camera& from, const Camera& to, bool again) override {
        const Box seen = to.to_world(box());
        for (const auto& [texture, original] : {std::pair{&lower_, &lower_spare_}, {&upper_, &upper_spare_}}) {
            if (*texture && !again) {
                if (!*original) {
                    *original = make_texture();
                }
                texture->swap(*original);
            }
            if (*texture) {
                device_.copy(**original, {from.to_screen(seen.min), from.to_screen(seen.max)}, **texture);
            }
        }
    }

    void drop_originals() override {} // the next slide needs their room

    void draw_under(const Canvas& canvas, const Camera& camera, int left, int top) override {
        device_.draw(canvas.clip, *lower_, place(left, top), {}, true);
        if (all_stains().empty()) {
            return;
        }
        if (!stained_) {
            stained_ = std::make_unique<GlTexture>(device_, all_stains().right, all_stains().bottom, Filter::smooth);
            changes_ = {all_stains()};
        }
        for (const PixelBox& part : changes_) {
            device_.put(*stained_, stains_.picture, part);
        }
        changes_.clear();
        const Vec2 corner = camera.origin - Vec2(left, top);
        device_.draw(canvas.clip, *stained_,
                     {corner, corner + stained_->size() * (camera.scale / stains_.camera.scale)},
                     {255, 255, 255, Stains::opacity});
    }

    void draw_over(const Canvas& canvas, int left, int top) override {
        if (upper_) {
            device_.draw(canvas.clip, *upper_, place(left, top));
        }
    }

private:
    std::unique_ptr<GlTexture> make_texture() const {
        return std::make_unique<GlTexture>(device_, box().right, box().bottom, Filter::nearest);
    }
    PixelBox all_stains() const { return stains_.picture.box(); }
    Box place(int left, int top) const { return {-Vec2(left, top), lower_->size() - Vec2(left, top)}; }

    const Stains& stains_;
    GlDevice& device_; ///< It may go before this does, which then `serves` no canvas.
    std::unique_ptr<GlTexture> lower_;
    std::unique_ptr<GlTexture> upper_;
    std::unique_ptr<GlTexture> lower_spare_; ///< What they were before they were last moved.
    std::unique_ptr<GlTexture> upper_spare_;
    std::unique_ptr<GlTexture> stained_;
    std::vector<PixelBox> changes_; ///< In the stains, since they were last sent.
};

} // namespace

std::unique_ptr<Backdrop> gl_backdrop(int width, int height, bool overhangs, const Stains& stains, GlDevice& device) {
    return std::make_unique<GlBackdrop>(width, height, overhangs, stains, device);
}

} // namespace throng::detail
