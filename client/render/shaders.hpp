// The renderer's GLSL shader sources.
#pragma once

namespace client::shaders {

inline constexpr const char* preamble = R"(
uniform mat4 view_projection;
uniform vec3 eye, focus, fog, towards_sun, sunlight, ambient;
uniform float fog_starts, fog_ends, seconds;

// Measured from the player, like the server's view range, so nothing pops in at any zoom.
float fog_amount(vec3 point) {
  return smoothstep(fog_starts, fog_ends, distance(point.xz, focus.xz));
}

// Fades distant shapes out, because even a fog-coloured shape would show against the mountains.
float fog_alpha(vec3 point) {
  return 1.0 - smoothstep(0.7, 1.0, fog_amount(point));
}

vec3 lit(vec3 colour, vec3 normal, float glow) {
  vec3 light = ambient * (0.92 + 0.08 * normal.y) + sunlight * max(dot(normal, towards_sun), 0.0);
  return colour * mix(light, vec3(1.0), glow);
}

const vec2 square[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1),
                              vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
)";

inline constexpr const char* terrain_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
out vec4 shade;

void main() {
  shade = vec4(mix(lit(colour.rgb, normal, colour.a), fog, fog_amount(position)),
               fog_alpha(position));
  gl_Position = view_projection * vec4(position, 1.0);
}
)";

inline constexpr const char* terrain_fragment = R"(
in vec4 shade;
out vec4 pixel;

void main() {
  pixel = shade;
}
)";

inline constexpr const char* box_vertex = R"(
layout(location = 0) in vec3 centre;
layout(location = 1) in vec3 size;
layout(location = 2) in vec2 angles;
layout(location = 3) in vec4 colour;
layout(location = 4) in float glow;
out vec4 shade;
out vec2 face_xy;

void main() {
  int face = gl_VertexID / 6;
  float side = face < 3 ? 1.0 : -1.0;
  mat3 axes = mat3(1.0);
  vec3 normal = axes[face % 3] * side;
  face_xy = square[gl_VertexID % 6];
  vec3 corner = normal + axes[(face + 1) % 3] * face_xy.x * side + axes[(face + 2) % 3] * face_xy.y;

  vec2 c = cos(angles), s = sin(angles);
  mat3 rotation = mat3(c.x, 0, s.x, 0, 1, 0, -s.x, 0, c.x) *
                  mat3(c.y, s.y, 0, -s.y, c.y, 0, 0, 0, 1);
  vec3 position = centre + rotation * (corner * size * 0.5);

  shade = vec4(mix(lit(colour.rgb, rotation * normal, glow), fog, fog_amount(centre)), colour.a);
  shade.a *= fog_alpha(centre);
  face_xy *= (1.0 - fog_amount(centre)) * (1.0 - glow);
  gl_Position = view_projection * vec4(position, 1.0);
}
)";

inline constexpr const char* box_fragment = R"(
in vec4 shade;
in vec2 face_xy;
out vec4 pixel;

void main() {
  float edge = smoothstep(0.72, 0.95, max(abs(face_xy.x), abs(face_xy.y)));
  pixel = vec4(shade.rgb * (1.0 + 0.14 * edge), shade.a);
}
)";

inline constexpr const char* decal_vertex = R"(
layout(location = 0) in vec3 tile;
layout(location = 1) in vec4 shape;
layout(location = 2) in vec4 colour;
out vec2 decal_xy;
flat out int shape_index;
flat out vec4 shade;

void main() {
  vec2 corner = clamp(shape.xy + square[gl_VertexID].yx * shape.z, tile.xz, tile.xz + 1.0);
  decal_xy = (corner - shape.xy) / shape.z;
  shape_index = int(shape.w);
  shade = vec4(colour.rgb, colour.a * (1.0 - fog_amount(tile)));
  gl_Position = view_projection * vec4(corner.x, tile.y + 0.012, corner.y, 1.0);
}
)";

// `coverage` is indexed by DecalShape.
inline constexpr const char* decal_fragment = R"(
in vec2 decal_xy;
flat in int shape_index;
flat in vec4 shade;
out vec4 pixel;

void main() {
  float from_centre = length(decal_xy);
  float coverage[3] = float[](
      1.0 - smoothstep(0.5, 1.0, from_centre),
      smoothstep(0.78, 0.84, from_centre) - smoothstep(0.94, 1.0, from_centre),
      0.25 + 0.75 * smoothstep(0.82, 0.88, max(abs(decal_xy.x), abs(decal_xy.y))));
  pixel = vec4(shade.rgb, shade.a * coverage[shape_index]);
}
)";

inline constexpr const char* sky_vertex = R"(
uniform mat4 unproject;
out vec3 view_ray;

void main() {
  gl_Position = vec4(square[gl_VertexID], 1.0, 1.0);
  vec4 point = unproject * gl_Position;
  view_ray = point.xyz / point.w - eye;
}
)";

// The mountains start below the true horizon, because the camera looks down and fog ends the land.
inline constexpr const char* sky_fragment = R"(
uniform vec3 zenith, mountains, clouds, sea;
uniform float sea_level;
in vec3 view_ray;
out vec4 pixel;

float zigzag(float x) {
  return abs(fract(x) - 0.5) * 2.0;
}

// A row of clouds with flat undersides, made of blocks.
float cloud(float turns, float above) {
  float angle = floor(turns * 280.0) / 280.0 * 6.2831853;
  float blocks = 3.0 * sin(angle * 11.0) + 1.2 * sin(angle * 29.0) + 0.6 * sin(angle * 67.0) - 0.6;
  return step(0.0, above) * step(above * 75.0, floor(blocks));
}

float ridge(float turns) {
  return 0.55 * zigzag(turns * 9.0) + 0.3 * zigzag(turns * 23.0) + 0.15 * zigzag(turns * 59.0);
}

void main() {
  vec3 ray = normalize(view_ray);
  float turns = atan(ray.z, ray.x) / 6.2831853;
  float horizon = (focus.y - eye.y) / (fog_ends + distance(eye.xz, focus.xz));
  float elevation = ray.y - horizon;
  vec3 colour = mix(fog, zenith, smoothstep(0.02, 0.36, elevation));

  float drift = turns + seconds * 0.0004;
  colour = mix(colour, clouds, 0.8 * cloud(drift, elevation - 0.16));
  colour = mix(colour, clouds, 0.6 * cloud(0.13 - drift, elevation - 0.25));

  float lift = smoothstep(0.0, 0.11, elevation);
  float far = smoothstep(0.0, 0.002, 0.06 + 0.11 * ridge(turns + 0.37) - elevation);
  float near = smoothstep(0.0, 0.002, 0.02 + 0.09 * ridge(turns * 2.0) - elevation);
  colour = mix(colour, mix(fog, mountains, 0.55 * lift), far);
  colour = mix(colour, mix(fog, mountains, lift), near);

  if (ray.y < -0.01) {
    vec3 point = eye + ray * (sea_level - eye.y) / ray.y;
    vec2 wave = floor(point.xz);
    float glint = sin(wave.x * 1.7 + seconds) * sin(wave.y * 2.3 - seconds * 0.7);
    colour = mix(sea * (1.0 + 0.06 * glint), colour, fog_amount(point));
  }
  pixel = vec4(colour, 1.0);
}
)";

}  // namespace client::shaders
