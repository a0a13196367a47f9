#include <throng/render/detail/desktop/raster_picture.hpp>

#include <throng/core/error.hpp>
#include <throng/io/text_file.hpp>
#include <throng/render/detail/blend.hpp>
#include <throng/render/detail/desktop/gobject.hpp>
#include <throng/render/detail/halving.hpp>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>

namespace throng {
namespace detail {
namespace {

/// A few bytes can unpack to gigabytes. A JPEG may be larger, as those of phones are, since it is reduced as it
/// unpacks.
constexpr int largest_png = 8192;
constexpr int largest_jpeg = 16'384;
/// JPEG's decoder divides by 1, 2, 4 or 8.
constexpr int most_reduction = 8;

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

/// gdk-pixbuf makes up the rest of a file that is cut short.
bool has_its_end(std::string_view bytes) {
    if (is_png(bytes)) {
        return bytes.rfind("IEND") != std::string_view::npos;
    }
    // The segments before the pixels may hold a thumbnail, with an end of its own.
    std::size_t at = 2;
    const auto byte = [&](std::size_t offset) { return std::size_t{static_cast<unsigned char>(bytes[at + offset])}; };
    while (at + 4 <= bytes.size() && byte(0) == 0xFF && byte(1) != 0xDA) {
        at += byte(1) == 0xFF ? 1 : 2 + (byte(2) << 8U | byte(3));
    }
    return bytes.find("\xFF\xD9", at) != std::string_view::npos;
}

struct Unpacking {
    int largest_side = 0;
    int reduction = 1;
    int width = 0; ///< As stored.
    int height = 0;

    bool is_too_large() const { return std::max(width, height) > largest_side; }
};

void choose_size(GdkPixbufLoader* loader, int width, int height, Unpacking* unpacking) {
    unpacking->width = width;
    unpacking->height = height;
    const auto reduced = [&](int side) {
        return unpacking->is_too_large() ? 0 : (side + unpacking->reduction - 1) / unpacking->reduction;
    };
    gdk_pixbuf_loader_set_size(loader, reduced(width), reduced(height)); // 0 stops it
}

struct Unpacked {
    GOwner<GdkPixbuf> pixels;
    Vec2 size; ///< Before it was reduced.
    bool is_as_stored = true;
};

/// False if there is no profile to apply.
bool bring_into_srgb(GdkPixbuf* pixels, const char* profile_in_base64) {
    using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
    gsize size = 0;
    const GMemory<guchar> bytes(profile_in_base64 != nullptr ? g_base64_decode(profile_in_base64, &size) : nullptr);
    const Profile own(size > 0 ? cmsOpenProfileFromMem(bytes.get(), static_cast<cmsUInt32Number>(size)) : nullptr,
                      cmsCloseProfile);
    if (!own || cmsGetColorSpace(own.get()) != cmsSigRgbData) {
        return false;
    }
    const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    const cmsUInt32Number format = gdk_pixbuf_get_has_alpha(pixels) != 0 ? TYPE_RGBA_8 : TYPE_RGB_8;
    const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
        cmsCreateTransform(own.get(), format, srgb.get(), format, INTENT_PERCEPTUAL, 0), cmsDeleteTransform);
    for (int y = 0; transform && y < gdk_pixbuf_get_height(pixels); ++y) {
        guchar* const row = gdk_pixbuf_get_pixels(pixels) + std::ptrdiff_t{y} * gdk_pixbuf_get_rowstride(pixels);
        cmsDoTransform(transform.get(), row, row, gdk_pixbuf_get_width(pixels));
    }
    return transform != nullptr;
}

/// Only a JPEG is reduced.
Unpacked unpack(std::string_view bytes, const std::string& name, int reduction) {
    Unpacking unpacking = is_png(bytes) ? Unpacking{largest_png, 1} : Unpacking{largest_jpeg, reduction};
    GFailure failure;
    const GOwner<GdkPixbufLoader> loader(
        gdk_pixbuf_loader_new_with_type(is_png(bytes) ? "png" : "jpeg", failure.slot()));
    if (loader) {
        g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(choose_size), &unpacking);
    }
    const auto* const data = reinterpret_cast<const guchar*>(bytes.data());
    const bool read = loader && gdk_pixbuf_loader_write(loader.get(), data, bytes.size(), failure.slot()) != 0 &&
                      gdk_pixbuf_loader_close(loader.get(), failure.slot()) != 0;
    if (unpacking.is_too_large()) {
        throw Error("the picture " + name + " may have at most " + std::to_string(unpacking.largest_side) +
                    " pixels a side, not " + std::to_string(std::max(unpacking.width, unpacking.height)));
    }
    GdkPixbuf* const stored = read ? gdk_pixbuf_loader_get_pixbuf(loader.get()) : nullptr;
    GOwner<GdkPixbuf> upright(stored != nullptr ? gdk_pixbuf_apply_embedded_orientation(stored) : nullptr);
    if (!upright) {
        throw Error("cannot decode the picture " + name + ": " + failure.cause());
    }
    const char* const orientation = gdk_pixbuf_get_option(stored, "orientation");
    const bool sideways = orientation != nullptr && orientation[0] >= '5' && orientation[0] <= '8';
    const bool recoloured = bring_into_srgb(upright.get(), gdk_pixbuf_get_option(stored, "icc-profile"));
    const bool is_as_stored = !recoloured && upright.get() == stored;
    return {std::move(upright),
            sideways ? Vec2(unpacking.height, unpacking.width) : Vec2(unpacking.width, unpacking.height), is_as_stored};
}

Bitmap bitmap_of(const GdkPixbuf* pixels) {
    Bitmap bitmap(gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels));
    const Canvas canvas = bitmap.canvas();
    const int channels = gdk_pixbuf_get_n_channels(pixels);
    for (int y = 0; y < bitmap.height(); ++y) {
        const guint8* bytes = gdk_pixbuf_read_pixels(pixels) + std::ptrdiff_t{y} * gdk_pixbuf_get_rowstride(pixels);
        for (int x = 0; x < bitmap.width(); ++x, bytes += channels) {
            canvas.row(y)[x] = premultiplied({bytes[0], bytes[1], bytes[2], channels == 4 ? bytes[3] : guint8{255}});
        }
    }
    return bitmap;
}

/// The most by which a side can be divided and keep so many pixels.
int reduction_for(float side, int least) {
    int reduction = 1;
    while (reduction < most_reduction && side >= static_cast<float>(2 * reduction * least)) {
        reduction *= 2;
    }
    return reduction;
}

constexpr auto signature_key = "tEXt::Software";

/// Names Throng, with a digest of the pixels.
std::string signature_of(const GdkPixbuf* pixels) {
    const std::unique_ptr<GChecksum, decltype(&g_checksum_free)> digest(g_checksum_new(G_CHECKSUM_MD5),
                                                                        g_checksum_free);
    for (std::ptrdiff_t y = 0; y < gdk_pixbuf_get_height(pixels); ++y) {
        g_checksum_update(digest.get(), gdk_pixbuf_read_pixels(pixels) + y * gdk_pixbuf_get_rowstride(pixels),
                          gssize{gdk_pixbuf_get_width(pixels)} * gdk_pixbuf_get_n_channels(pixels));
    }
    return std::string("Throng ") + g_checksum_get_string(digest.get());
}

/// `compression` is from "0" to "9".
std::string png_bytes_of(GdkPixbuf* pixels, const char* compression, const std::string& name) {
    GFailure failure;
    gchar* bytes = nullptr;
    gsize size = 0;
    if (pixels == nullptr ||
        gdk_pixbuf_save_to_buffer(pixels, &bytes, &size, "png", failure.slot(), "compression", compression,
                                  signature_key, signature_of(pixels).c_str(), nullptr) == 0) {
        throw Error("cannot write " + name + ": " + failure.cause());
    }
    return {GMemory<gchar>(bytes).get(), size};
}

} // namespace

bool RasterPicture::is_one(std::string_view bytes) {
    return is_png(bytes) || bytes.starts_with("\xFF\xD8\xFF");
}

RasterPicture::RasterPicture(std::string bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {
    if (!has_its_end(bytes_)) {
        throw Error("cannot decode the picture " + name_ + ": it is cut short");
    }
    const Unpacked unpacked = unpack(bytes_, name_, most_reduction);
    size_ = unpacked.size;
    is_as_stored_ = unpacked.is_as_stored;
}

Bitmap RasterPicture::at_width(int width) const {
    width = std::max(width, 1);
    Bitmap bitmap = bitmap_of(unpack(bytes_, name_, reduction_for(size_.x, width)).pixels.get());
    while (bitmap.width() / 2 >= width) {
        bitmap = halved(bitmap);
    }
    return bitmap;
}

std::string RasterPicture::data_url(bool may_shrink) const {
    constexpr int fine_enough = 2000;
    const int reduction = is_png(bytes_) || !may_shrink ? 1 : reduction_for(std::max(size_.x, size_.y), fine_enough);
    if (is_as_stored_ && reduction == 1) {
        return data_url_of(is_png(bytes_) ? "image/png" : "image/jpeg", bytes_);
    }
    return data_url_of("image/png", png_bytes_of(unpack(bytes_, name_, reduction).pixels.get(), "0", name_));
}

std::string data_url_of(std::string_view type, std::string_view bytes) {
    const GMemory<gchar> text(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
    return "data:" + std::string(type) + ";base64," + text.get();
}

} // namespace detail

void save_png(const Bitmap& bitmap, const std::string& file) {
    if (bitmap.width() == 0 || bitmap.height() == 0) {
        throw Error("cannot write " + file + ": the picture has no pixels");
    }
    const detail::GOwner<GdkPixbuf> pixels(gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, bitmap.width(), bitmap.height()));
    for (int y = 0; pixels && y < bitmap.height(); ++y) {
        guchar* bytes =
            gdk_pixbuf_get_pixels(pixels.get()) + std::ptrdiff_t{y} * gdk_pixbuf_get_rowstride(pixels.get());
        for (const Pixel pixel : std::span(bitmap.row(y), bitmap.width())) {
            for (const unsigned shift : {16U, 8U, 0U}) {
                *bytes++ = static_cast<guchar>(pixel >> shift);
            }
        }
    }
    save_text(file, detail::png_bytes_of(pixels.get(), "6", file));
}

bool is_saved_png(const std::string& file) {
    const detail::GOwner<GdkPixbuf> pixels(gdk_pixbuf_new_from_file(file.c_str(), nullptr));
    const gchar* const signature = pixels ? gdk_pixbuf_get_option(pixels.get(), detail::signature_key) : nullptr;
    return signature != nullptr && signature == detail::signature_of(pixels.get());
}

} // namespace throng
