#include <throng/render/sprites.hpp>

#include <throng/core/error.hpp>
#include <throng/render/detail/sprite_sheet.hpp>

#include <limits>

namespace throng {
namespace {

const detail::SpriteSheet& checked(std::span<const std::unique_ptr<detail::SpriteSheet>> sprites, SpriteId sprite) {
    const auto index = static_cast<std::size_t>(sprite);
    if (index >= sprites.size()) {
        throw Error("sprite " + std::to_string(index) + " was not loaded by this Sprites");
    }
    return *sprites[index];
}

} // namespace

std::uint8_t SpriteTraits::frame_at(double seconds) const {
    return is_animated() ? static_cast<std::uint8_t>(std::fmod(std::max(seconds, 0.) * frame_rate.value_or(0), frames)) : 0;
}

Sprites::Sprites(std::string stock_folder) : stock_folder_(std::move(stock_folder)) {}

Sprites::~Sprites() = default;

void Sprites::define(std::span<const SpriteDesign> designs) {
    defined_.assign(designs.begin(), designs.end());
}

void Sprites::load_defined() {
    std::vector<Diagnostic> errors;
    for (const SpriteDesign& design : defined_) {
        try {
            const SpriteId id = load(design.name);
            checked(sheets_, id).check_grid();
        } catch (const InputError& error) {
            errors.insert(errors.end(), error.diagnostics().begin(), error.diagnostics().end());
        } catch (const Error& error) {
            errors.push_back({Diagnostic::Severity::error, design.location, "sprite \"" + design.name + "\": " + error.what()});
        }
    }
    if (!errors.empty()) {
        throw InputError(std::move(errors));
    }
}

const SpriteDesign* Sprites::design_of(std::string_view name) const {
    const auto found = std::ranges::find(defined_, name, &SpriteDesign::name);
    return found != defined_.end() ? &*found : nullptr;
}

SpriteId Sprites::load(std::string_view name, int frames) {
    const SpriteDesign* const defined = design_of(name);
    const SpriteDesign plain{.file = std::string(name),
                             .frames = frames > 1 ? std::optional(std::min(frames, SpriteDesign::most_frames)) : std::nullopt};
    const SpriteDesign& design = defined != nullptr ? *defined : plain;
    for (std::size_t index = 0; index < sheets_.size(); ++index) {
        if (sheets_[index]->design() == design) {
            return static_cast<SpriteId>(index);
        }
    }
    if (sheets_.size() > std::numeric_limits<std::uint16_t>::max()) {
        throw Error("too many sprites to load " + std::string(name));
    }
    design.validate();
    sheets_.push_back(std::make_unique<detail::SpriteSheet>(design, path_of(design.file)));
    return static_cast<SpriteId>(sheets_.size() - 1);
}

std::string Sprites::path_of(std::string_view picture) const {
    const bool stock = picture.find_first_of("./\\") == std::string_view::npos;
    return stock ? stock_folder_ + "/" + std::string(picture) + ".svg" : std::string(picture);
}

std::string Sprites::file_of(std::string_view name) const {
    const SpriteDesign* const defined = design_of(name);
    return path_of(defined != nullptr ? defined->file : name);
}

std::vector<std::string> Sprites::files() const {
    std::vector<std::string> files;
    files.reserve(sheets_.size());
    for (const std::unique_ptr<detail::SpriteSheet>& sprite : sheets_) {
        files.push_back(path_of(sprite->design().file));
    }
    return files;
}

void Sprites::reload(const std::string& file) {
    for (std::unique_ptr<detail::SpriteSheet>& sprite : sheets_) {
        if (path_of(sprite->design().file) == file) {
            sprite = std::make_unique<detail::SpriteSheet>(sprite->design(), file);
        }
    }
}

const SpriteTraits& Sprites::traits(SpriteId sprite) const {
    return checked(sheets_, sprite).traits();
}

std::size_t Sprites::stamp_bytes() const {
    std::size_t bytes = 0;
    for (const std::unique_ptr<detail::SpriteSheet>& sheet : sheets_) {
        bytes += sheet->stamp_bytes();
    }
    return bytes;
}

void Sprites::draw(const Canvas& canvas, const Figure& figure) const {
    if (canvas.device != nullptr) {
        throw Error("Sprites::draw needs pixels in memory: on a GlRenderer's canvas, draw with a CrowdRenderer");
    }
    const Pixel tint = premultiplied(figure.tint) & (figure.additive ? 0x00ffffffU : 0xffffffffU);
    checked(sheets_, figure.sprite).draw(canvas, figure, tint);
}

} // namespace throng
