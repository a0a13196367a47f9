// The shaders. Those for marks do what SpriteSheet::draw does, and tests compare the two. Textures hold a Pixel's bytes
// as they lie, blue first, since OpenGL ES cannot reorder them on the way in.
#pragma once

namespace throng::detail {

inline constexpr const char* mesh_vertex_shader = R"(
uniform vec4 view;
layout(location = 0) in vec2 place;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 colour;
out vec2 uv;
out vec4 tint;
flat out int shown; // it goes to the frame, which is upside down, and not into a texture

void main() {
    shown = int(view.y < 0.0);
    uv = corner_uv;
    tint = vec4(colour.rgb * colour.a, colour.a);
    gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
})";

inline constexpr const char* mesh_fragment_shader = R"(
uniform sampler2D picture;
in vec2 uv;
in vec4 tint;
flat in int shown;
out vec4 result;

void main() {
    vec4 texel = texture(picture, uv);
    result = (shown != 0 ? texel.bgra : texel) * tint;
})";

inline constexpr const char* mark_vertex_shader = R"(
uniform vec4 view;
uniform int sprites[16];
uniform vec4 traits[16]; // shape, frames, shadow
uniform vec4 texels[16]; // of one frame
layout(location = 0) in uvec4 mark;
out vec4 places;      // in the frame, from -0.5 to 0.5: of the sprite, and of its shadow
flat out vec4 tint;
flat out vec4 bounds; // the frame's size in pixels, and how far from its centre it can be sampled
flat out vec4 source; // the frame's centre and width in the sheet, the level of detail, the shadow's darkness
flat out ivec2 style; // the sheet, or -1 for a dot; whether it is bleached

const vec2 shadow_direction = vec2(0.6, 0.8);
const float shadow_darkness = 80.0 / 256.0;
const float sharpness = 0.9; // in levels of detail

void main() {
    int sheet = -1;
    for (int i = 15; i >= 0; --i) {
        sheet = sprites[i] == int(mark.w & 0xffffu) ? i : sheet;
    }
    vec4 trait = traits[max(sheet, 0)];
    vec2 frame_texels = texels[max(sheet, 0)].xy;
    bool is_dot = (mark.w & 0x1000000u) != 0u;
    vec2 centre = vec2(ivec2(mark.x << 16u, mark.x) >> 16) + 0.5;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    float size = max(uintBitsToFloat(mark.z & ~4095u), 1.0);
    float angle = float(mark.z & 4095u) * (6.2831853 / 4096.0);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));

    vec2 extent = trait.xy * size;
    vec2 fall = (shadow_direction * trait.w * size) * turn;
    vec2 local = corner * (extent + abs(fall) + 1.0) + fall / 2.0;
    float level = max(log2(max(frame_texels.x, frame_texels.y) / size) - sharpness, 0.0);
    float frame = float(((mark.w >> 16u) & 255u) % uint(trait.z));

    places = vec4(local, local - fall) / extent.xyxy;
    tint = vec4((uvec4(mark.y) >> uvec4(16u, 8u, 0u, 24u)) & 255u) / 255.0;
    bounds = vec4(extent, max(0.5 - 0.5 * exp2(ceil(level)) / frame_texels, 0.0));
    source = vec4((frame + 0.5) / trait.z, 1.0 / trait.z, level, trait.w > 0.0 ? shadow_darkness : 0.0);
    style = ivec2(is_dot ? -1 : sheet, mark.w & 0x2000000u);
    vec2 place = centre + (is_dot ? corner : turn * local);
    gl_Position = sheet < 0 ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(place * view.xy + view.zw, 0.0, 1.0);
})";

inline constexpr const char* mark_fragment_shader = R"(
uniform sampler2D sheets[16];
in vec4 places;
flat in vec4 tint;
flat in vec4 bounds;
flat in vec4 source;
flat in ivec2 style;
out vec4 result;

vec2 uv_of(vec2 place) {
    return clamp(place, -bounds.zw, bounds.zw) * vec2(source.y, 1.0) + vec2(source.x, 0.5);
}

float cover_of(vec2 place) {
    vec2 inside = clamp((0.5 - abs(place)) * bounds.xy + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

// Only a constant may choose a sampler.
#define SHEET(i) case i: own = textureLod(sheets[i], uv, source.z); shade = textureLod(sheets[i], shade_uv, source.z).a; break;

void main() {
    if (style.x < 0) {
        result = tint;
        return;
    }
    vec2 uv = uv_of(places.xy);
    vec2 shade_uv = uv_of(places.zw);
    vec4 own = vec4(0.0);
    float shade = 0.0;
    switch (style.x) {
        SHEET(0) SHEET(1) SHEET(2) SHEET(3) SHEET(4) SHEET(5) SHEET(6) SHEET(7)
        SHEET(8) SHEET(9) SHEET(10) SHEET(11) SHEET(12) SHEET(13) SHEET(14) SHEET(15)
    }
    own *= cover_of(places.xy);
    if (style.y != 0) {
        own.rgb = vec3(min(max(max(own.r, own.g), own.b) * 1.25, own.a));
    }
    own.a += (1.0 - own.a) * shade * cover_of(places.zw) * source.w;
    result = own.bgra * tint;
})";

} // namespace throng::detail
