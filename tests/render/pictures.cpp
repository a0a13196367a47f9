// The expected colours are those of the SVG, CSS and Exif standards, which Chromium shows too.
#include <support/catch.hpp>
#include <support/scratch.hpp>

#include <throng/core/error.hpp>
#include <throng/render/detail/desktop/gobject.hpp>
#include <throng/render/detail/desktop/raster_picture.hpp>
#include <throng/render/detail/picture_file.hpp>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>

namespace throng::pictures {
namespace {

using detail::PictureFile;

constexpr Pixel nothing = 0;
constexpr Pixel pure_red = 0xffff0000;
constexpr Pixel pure_blue = 0xff0000ff;

/// The middles of the quarters, in reading order.
using Quarters = std::array<Pixel, 4>;

void expect_quarters(const std::string& file, const Quarters& expected) {
    const Bitmap picture = PictureFile(file).at_width(40);
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Pixel found =
            picture.row(picture.height() * (1 + quarter / 2 * 2) / 4)[picture.width() * (1 + quarter % 2 * 2) / 4];
        int worst = 0;
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            const auto channel = [shift](Pixel pixel) { return static_cast<int>((pixel >> shift) & 0xffU); };
            worst = std::max(worst, std::abs(channel(found) - channel(expected.at(quarter))));
        }
        INFO("quarter " << quarter << " is " << std::hex << found);
        CHECK(worst <= 4);
    }
}

std::string svg_of(const std::string& elements) {
    return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' viewBox='0 0 4 4'>\n" +
           elements + "</svg>";
}

/// 64 by 32 pixels, and blue but for its first quarter.
std::string jpeg_of(guint32 first_rgba = 0xff0000ff) {
    const detail::GOwner<GdkPixbuf> pixels(gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, 64, 32));
    gdk_pixbuf_fill(pixels.get(), 0x0000ffff);
    gdk_pixbuf_fill(detail::GOwner<GdkPixbuf>(gdk_pixbuf_new_subpixbuf(pixels.get(), 0, 0, 32, 16)).get(), first_rgba);
    gchar* bytes = nullptr;
    gsize size = 0;
    REQUIRE(gdk_pixbuf_save_to_buffer(pixels.get(), &bytes, &size, "jpeg", nullptr, "quality", "100", nullptr) != 0);
    return {detail::GMemory<gchar>(bytes).get(), size};
}

std::string with_segment(const std::string& jpeg, char marker, const std::string& body) {
    const std::size_t size = body.size() + 2;
    return jpeg.substr(0, 2) + '\xFF' + marker + static_cast<char>(size / 256) + static_cast<char>(size % 256) + body +
           jpeg.substr(2);
}

std::string held_as(char orientation, bool big_endian) {
    using namespace std::string_literals;
    const std::string directory = big_endian ? "MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0"s + orientation
                                             : "II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s + orientation + '\0';
    return with_segment(jpeg_of(), '\xE1', "Exif\0\0"s + directory + std::string(6, '\0'));
}

std::string refusal_of(const std::string& file) {
    try {
        PictureFile{file};
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

} // namespace

TEST_CASE("An SVG is drawn as a browser draws it") {
    const std::string corner = "<rect id='c' width='2' height='2' fill='red'/>";
    const std::string whole = "<rect width='4' height='4' ";
    const Quarters first{pure_red, nothing, nothing, nothing};
    const Quarters last{nothing, nothing, nothing, pure_red};
    const std::vector<std::pair<std::string, Quarters>> cases{
        {"<defs>" + corner + "</defs><use xlink:href='#c' x='2' y='2'/>", last},
        {whole + "fill='url(#p)'/><pattern id='p' width='1' height='1'>" + corner + "</pattern>", first},
        {"<rect width='2' height='2' fill='url(#g)'/><linearGradient id='g'><stop stop-color='red'/></linearGradient>",
         first},
        {"<clipPath id='k'>" + corner + "</clipPath>" + whole + "fill='red' clip-path='url(#k)'/>", first},
        {"<mask id='m' style='mask-type:alpha'>" + corner + "</mask>" + whole + "fill='red' mask='url(#m)'/>", first},
        {corner + whole + "visibility='hidden'/><g style='display:none'><image href='lost.png'/></g>", first},
        {"<style>.a{fill:crimson}</style><rect class='a' width='2' height='2'/>"
         "<rect x='2' width='2' height='2' fill='rgba(0,0,255,.5)'/>",
         {0xffdc143c, 0x80000080, nothing, nothing}},
        {"<style>#c{transform:rotate(180deg);transform-origin:center}</style>" + corner, last},
        {"<g transform='scale(-1)' transform-origin='2 2'>" + corner + "</g>", last},
        {"<rect width='50vw' height='.125rem' fill='red'/>", first},
        {"<polygon points='0,0 2,0 2,2 0,2 9' fill='red'/>", first},
        {"<g transform='translate(NaN)'>" + corner + "</g>", first},
        {"<style>svg{--ink:red}</style><rect width='2' height='2' fill='var(--ink, blue)'/>", first},
        {"<style>svg{background:blue}</style>" + corner, {pure_red, pure_blue, pure_blue, pure_blue}},
        {"<switch><foreignObject requiredExtensions='ai'/>" + corner + whole + "/></switch>", first},
        {"<filter id='f' width='3' height='3'><feDropShadow stdDeviation='0' flood-color='blue'/></filter>"
         "<g filter='url(#f)'>" +
             corner + "</g>",
         {pure_red, nothing, nothing, pure_blue}},
    };
    const test::Scratch folder;
    for (const auto& [elements, expected] : cases) {
        INFO(elements);
        expect_quarters(folder.write("a.svg", svg_of(elements)), expected);
    }
    expect_quarters(folder.write("illustrator.svg", R"(<?xml version="1.0" encoding="iso-8859-1"?>
        <!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY st0 "fill:#FF0000;">]>
        <svg xmlns="&ns_svg;" width="3pt" height="4px"><rect style="&st0;" width="2" height="2"/></svg>)"),
                    first);
}

TEST_CASE("Text is drawn about its baseline") {
    const test::Scratch folder;
    const auto ink = [&](const std::string& baseline) {
        const std::string text = "<text y='2' font-size='2' dominant-baseline='" + baseline + "'>HH</text>";
        const Bitmap picture = PictureFile(folder.write("a.svg", svg_of(text))).at_width(100);
        const auto in_rows = [&](int top, int bottom) {
            return std::count_if(picture.row(top), picture.row(bottom), [](Pixel pixel) { return pixel != 0; }) > 50;
        };
        return std::pair(in_rows(0, 46), in_rows(54, 100));
    };
    CHECK(ink("auto") == std::pair(true, false));
    CHECK(ink("central") == std::pair(true, true));
    CHECK(ink("hanging") == std::pair(false, true));
}

TEST_CASE("Letters stand where their lists put them") {
    const test::Scratch folder;
    const auto picture = [&](const std::string& spans) {
        const Bitmap drawn =
            PictureFile(folder.write("a.svg", svg_of("<g font-size='2'>" + spans + "</g>"))).at_width(40);
        return std::vector(drawn.row(0), drawn.row(drawn.height()));
    };
    const std::vector<Pixel> apart = picture("<text y='2'>Ü</text><text x='2' y='3'>T</text>");
    CHECK((picture("<text x='0 2' y='2' dy='0,1'>ÜT</text>") == apart));
    CHECK((picture("<text y='2'>ÜT</text>") != apart));
}

TEST_CASE("An SVG's size is in its own units, and has a browser's proportions") {
    const test::Scratch folder;
    const auto size = [&](const std::string& attributes) {
        return PictureFile(folder.write("a.svg", "<svg " + attributes + "><rect x='-5' width='20' height='10'/></svg>"))
            .size();
    };
    CHECK(size("width='30mm' height='2cm' viewBox='0 0 3 2'") == Vec2{30, 20});
    CHECK(size("width='100vw' height='100%' viewBox='5 5 30 20'") == Vec2{30, 20});
    CHECK(size("height='40' viewBox='0 0 3 2'") == Vec2{60, 40});
    CHECK(size("") == Vec2{64, 32});
    expect_quarters(folder / "a.svg", {0xff000000, 0xff000000, 0xff000000, 0xff000000});
}

TEST_CASE("A JPEG stands as the camera was held, alone and in an SVG") {
    const test::Scratch folder;
    const std::array red_quarters{0, 1, 3, 2, 0, 1, 3, 2};
    for (char orientation = 1; orientation <= 8; ++orientation) {
        CAPTURE(int{orientation});
        Quarters expected{pure_blue, pure_blue, pure_blue, pure_blue};
        expected.at(red_quarters.at(orientation - 1)) = pure_red;
        // Phones append a film, or a second picture.
        const std::string bytes = held_as(orientation, orientation % 3 == 0) + "ftypmp42" + jpeg_of(0);
        const std::string file = folder.write("my art/IMG.JPG", bytes);
        CHECK(PictureFile(file).size() == (orientation < 5 ? Vec2{64, 32} : Vec2{32, 64}));
        expect_quarters(file, expected);
        for (const std::string& link : {std::string("../my%20art/IMG.JPG"), detail::data_url_of("image/jpeg", bytes)}) {
            const std::string image = "<image width='4' height='4' preserveAspectRatio='none' href='" + link + "'/>";
            expect_quarters(folder.write("maps/a.svg", svg_of(image)), expected);
        }
    }
}

TEST_CASE("A JPEG's colour profile is applied") {
    const cmsCIExyY white{0.3127, 0.329, 1};
    const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
    cmsToneCurve* const linear = cmsBuildGamma(nullptr, 1);
    const std::array curves{linear, linear, linear};
    cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, curves.data());
    std::string bytes(4096, '\0');
    auto size = static_cast<cmsUInt32Number>(bytes.size());
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(linear);
    const test::Scratch folder;
    const std::string jpeg =
        with_segment(jpeg_of(0x808080ff), '\xE2', std::string("ICC_PROFILE\0\1\1", 14) + bytes.substr(0, size));
    expect_quarters(folder.write("a.jpg", jpeg), {0xffbcbcbc, pure_blue, pure_blue, pure_blue}); // half the light
}

TEST_CASE("What would be missing from a picture is refused at its place") {
    const test::Scratch folder;
    std::string clones;
    for (int index = 0; index < 3000; ++index) {
        clones += "<use id='c" + std::to_string(index + 1) + "' href='#c" + std::to_string(index) + "'/>";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {clones, "more than 128 deep"},
        {"<image href='http://localhost/a.png'/>", "is not fetched"},
        {"<image href='lost.png'/>", "there is no file \"lost.png\""},
        {"<image href='a.svg'/>", "no other SVG in it"},
        {"<image href='data:image/png;base64,AAAA'/>", "must be a PNG"},
        {"<use href='b.svg#c'/>", "its original is not in the file"},
        {"<text><textPath/></text>", "text on a path"},
        {"<foreignObject/>", "HTML"},
        {"<g style='--a:red' fill='var(--a)'/><g style='--a:blue'/>", "different values"},
        {"<g>", "not sound XML"},
    };
    for (const auto& [elements, cause] : cases) {
        CHECK_THAT(refusal_of(folder.write("a.svg", svg_of(elements))),
                   ContainsSubstring("a.svg:2:") && ContainsSubstring(cause));
    }
    const std::string jpeg = with_segment(jpeg_of(), '\xE1', jpeg_of());
    CHECK_THAT(refusal_of(folder.write("a.jpg", jpeg.substr(0, jpeg.size() - 9))), ContainsSubstring("cut short"));
    save_png(Bitmap(9, 9), folder / "a.png");
    const std::string png = test::text_of(folder / "a.png");
    CHECK_THAT(refusal_of(folder.write("a.png", png.substr(0, png.size() - 20))), ContainsSubstring("cut short"));
    CHECK_THAT(refusal_of(folder.write("a.jpg", "    ftypheic")), ContainsSubstring("it is HEIC"));
}

TEST_CASE("A drawing that asks for hours of work is given up on, and others are drawn after it") {
    const test::Scratch folder;
    const std::string endless = folder.write("a.svg", svg_of(R"svg(<filter id="f"><feTurbulence baseFrequency="1"
        numOctaves="1000000000"/></filter><rect width="4" height="4" filter="url(#f)"/>)svg"));
    CHECK_THROWS_WITH(PictureFile(endless, std::chrono::milliseconds(50)), ContainsSubstring("more than 0.05 seconds"));
    expect_quarters("tests/render/halves.svg", {pure_red, pure_blue, pure_red, pure_blue});
}

} // namespace throng::pictures
