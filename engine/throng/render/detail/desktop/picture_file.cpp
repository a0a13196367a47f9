#include <throng/render/detail/picture_file.hpp>

#include <throng/core/error.hpp>
#include <throng/core/limits.hpp>
#include <throng/core/spelling.hpp>
#include <throng/drawing/xml.hpp>
#include <throng/io/text_file.hpp>
#include <throng/render/detail/desktop/raster_picture.hpp>
#include <throng/render/detail/desktop/svg_picture.hpp>

#include <future>
#include <mutex>
#include <pthread.h>
#include <thread>
#include <variant>

namespace throng::detail {
namespace {

using AnyPicture = std::variant<RasterPicture, SvgPicture>;

/// An SVG is tried at this many pixels along its longer side, before it is taken.
constexpr float trial_side = 64;

/// One picture at a time, since ThreadSanitizer cannot see GLib's own locks.
std::mutex turn_to_decode;

/// Nothing if it takes too long. librsvg cannot be stopped, so the work is then left to end in idle time.
template <class Work>
auto within(std::chrono::milliseconds patience, Work work) -> std::optional<decltype(work())> {
    const std::lock_guard lock(turn_to_decode);
    std::packaged_task<decltype(work())()> task(std::move(work));
    auto result = task.get_future();
    std::thread worker(std::move(task));
    if (result.wait_for(patience) == std::future_status::ready) {
        worker.join();
        return result.get();
    }
#ifdef SCHED_IDLE
    const sched_param no_priority{};
    pthread_setschedparam(worker.native_handle(), SCHED_IDLE, &no_priority);
#endif
    worker.detach();
    return std::nullopt;
}

AnyPicture picture_in(const std::string& file) {
    std::string bytes = read_bytes(file);
    if (bytes.size() > limits::file_bytes) {
        throw Error("the picture " + file + " is too large");
    }
    if (RasterPicture::is_one(bytes)) {
        return RasterPicture(std::move(bytes), file);
    }
    if (is_markup(bytes)) {
        return SvgPicture(std::move(bytes), file);
    }
    const std::string start = bytes.substr(0, 12);
    const auto has = [&](std::string_view mark) { return start.find(mark) != std::string::npos; };
    const std::string kind =
        has("ftyp") ? "HEIC or AVIF" : (has("WEBP") ? "WebP" : (has("\x1F\x8B") ? "compressed" : ""));
    throw Error("the picture " + file + " is not a PNG, a JPEG or an SVG" +
                (kind.empty() ? "" : ": it is " + kind + ", so save it as one of those"));
}

} // namespace

struct PictureFile::Content {
    explicit Content(const std::string& file) : picture(picture_in(file)) {
        if (const auto* const svg = std::get_if<SvgPicture>(&picture)) {
            trial =
                svg->at_width(static_cast<int>(std::ceil(trial_side * std::min(svg->size().x / svg->size().y, 1.F))));
        }
    }

    AnyPicture picture;
    Bitmap trial{1, 1};
};

PictureFile::PictureFile(const std::string& file, std::chrono::milliseconds patience)
    : content_(within(patience, [file] { return std::make_shared<const Content>(file); }).value_or(nullptr)),
      patience_(patience) {
    if (!content_) {
        throw Error("the picture " + file + " takes more than " +
                    number_text(std::chrono::duration<double>(patience).count()) +
                    " seconds to draw; simplify it, or save it as a smaller PNG");
    }
}

Vec2 PictureFile::size() const {
    return std::visit([](const auto& picture) { return picture.size(); }, content_->picture);
}

bool PictureFile::has_pixels() const {
    return std::holds_alternative<RasterPicture>(content_->picture);
}

std::optional<float> PictureFile::attribute(std::string_view name) const {
    const auto* const svg = std::get_if<SvgPicture>(&content_->picture);
    return svg != nullptr ? svg->attribute(name) : std::nullopt;
}

Bitmap PictureFile::at_width(int width) const {
    for (width = std::min(width, widest_); width > 0; width = widest_) {
        const auto draw = [content = content_, width]() -> std::optional<Bitmap> {
            try {
                return std::visit([width](const auto& picture) { return picture.at_width(width); }, content->picture);
            } catch (const Error&) {
                return std::nullopt;
            }
        };
        if (auto drawn = within(patience_, draw); drawn && *drawn) {
            return std::move(**drawn);
        }
        widest_ = width / 4 > content_->trial.width() ? width / 4 : 0;
    }
    return content_->trial;
}

} // namespace throng::detail
