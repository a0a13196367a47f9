/** A plain disc, and then a scene's first sprites. */
export const mostLooks = 64;

/** Each input is the simulation's column of that name, as it comes. Colours leave premultiplied. */
export const crowdShaders = [
  `#version 300 es
  in uvec2 id; // the bits of a double
  in uint emitter;
  in vec2 position, velocity;
  in float angle, radius, height, age, scale;
  in vec4 colour;
  in int sprite;
  uniform vec4 looks[${mostLooks}];   // first layer, frames, size, size for a radius of 1
  uniform vec4 manners[${mostLooks}]; // frame rate, timed by age, additive, shadow
  uniform vec2 world;
  uniform float clock, lag;
  uniform bool shadows;
  out vec3 texel;
  flat out vec4 tint;
  const vec3 plain[6] = vec3[](vec3(232, 78, 60), vec3(66, 135, 245), vec3(250, 190, 40),
                               vec3(165, 98, 240), vec3(36, 186, 166), vec3(245, 110, 170));
  void main() {
    int index = sprite + 1 < ${mostLooks} ? sprite + 1 : 0;
    vec4 look = looks[index], manner = manners[index];
    float size = (radius > 0. ? radius * look.w : look.z) * scale;
    float stagger = float((id.x * 2654435761u + id.y) * 2654435761u >> 24) * .618;
    float played = manner.y > 0. ? age : dot(velocity, velocity) > 9. ? clock + stagger : 0.;
    vec3 paint = index == 0 && colour.rgb == vec3(1) ? plain[emitter % 6u] / 255. : colour.rgb;
    vec2 at = position - velocity * lag;
    if (shadows) {
      at += .7 * manner.w * size;
      size *= manner.z == 0. && (manner.w > 0. || height > 0.) ? 1. : 0.;
      tint = vec4(0, 0, 0, .3 * colour.a);
    } else {
      at.y -= .5 * height;
      tint = vec4(paint, 1. - manner.z) * colour.a;
    }
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), along = vec2(cos(radians(angle)), sin(radians(angle)));
    at += mat2(along, -along.y, along.x) * (corner - .5) * size;
    texel = vec3(corner, look.x + float(int(played * manner.x) % int(look.y)));
    gl_Position = vec4((at / world * 2. - 1.) * vec2(1, -1), 0, 1);
  }`,
  `#version 300 es
  precision highp float;
  uniform mediump sampler2DArray frames;
  in vec3 texel;
  flat in vec4 tint;
  out vec4 pixel;
  void main() { pixel = texture(frames, texel, -.4) * tint; } // the bias keeps small creeps sharp`,
];

/** Covers the view with a picture. */
export const sheetShaders = [
  `#version 300 es
  out vec2 corner;
  void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((corner * 2. - 1.) * vec2(1, -1), 0, 1);
  }`,
  `#version 300 es
  precision highp float;
  uniform sampler2D sheet;
  in vec2 corner;
  out vec4 pixel;
  void main() { pixel = texture(sheet, corner); }`,
];
