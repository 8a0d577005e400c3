#include "client/gui/renderer.hpp"

#include <rlgl.h>

#include <stdexcept>

namespace snakepit::client::gui {
namespace {

// As many as 16-bit indices reach.
constexpr std::size_t kBatchQuads = 16384;

constexpr const char* kVertexShader = R"(#version 330
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 mapping;
layout(location = 2) in float number;
layout(location = 3) in vec4 tint;
uniform vec2 screen;
out vec2 uv;
out vec2 extra;
flat out float shape;
out vec4 colour;

void main() {
  uv = mapping.xy;
  extra = mapping.zw;
  shape = number;
  colour = tint;
  gl_Position = vec4(2.0 * at.x / screen.x - 1.0, 1.0 - 2.0 * at.y / screen.y, 0.0, 1.0);
})";

// The numbers are those of Shape.
constexpr const char* kFragmentShader = R"(#version 330
in vec2 uv;
in vec2 extra;
flat in float shape;
in vec4 colour;
uniform sampler2D atlas;
out vec4 pixel;

// How much of this pixel lies below the edge, for a value that changes by `slope` a pixel.
float below(float edge, float value, float slope) { return clamp((edge - value) / slope + 0.5, 0.0, 1.0); }

// 1 on the markings of a snake's back, in the order of kSnakePatterns.
float markings(float side, float slope) {
  int pattern = int(extra.x + 0.5) % 8;
  float across = abs(side);
  float along = abs(fract(uv.y) - 0.5);
  float spot = length(vec2(across, 2.9 * along));
  float outside = pattern == 0 ? across + 2.0 * along - 0.8
                : pattern == 1 ? 3.0 * along - 0.55
                : pattern == 2 ? across - 0.27
                : pattern == 3 ? spot - 0.52
                : pattern == 4 ? 1.0
                : pattern == 5 ? 3.0 * abs(fract(uv.y - 0.45 * across) - 0.5) - 0.5
                : pattern == 6 ? abs(spot - 0.72) - 0.22
                : max(-side * sign(along - 0.25), -3.0 * abs(along - 0.25));
  return below(0.0, outside, 1.5 * slope);
}

void main() {
  int kind = int(shape);
  // 0 in the middle and 1 on the edge.
  float side = uv.x / extra.y;
  float reach = kind == 8 ? abs(side) : length(max(abs(uv) - extra, 0.0));
  vec2 rise = kind == 8 ? vec2(dFdx(side), dFdy(side)) * sign(side) : vec2(dFdx(reach), dFdy(reach));
  float slope = max(length(rise), 1e-5);
  float inside = below(1.0, reach, slope);
  pixel = colour;
  if (kind == 1) {
    pixel.a *= textureLod(atlas, uv, 0.0).r;
  } else if (kind == 2) {
    pixel.a *= inside;
  } else if (kind == 3) {
    float glow = max(1.0 - reach * reach, 0.0);
    pixel.a *= glow * glow * glow;
  } else if (kind == 5) {
    pixel.a *= inside * (1.0 - below(fract(shape), reach, slope));
  } else if (kind == 6) {
    pixel.rgb *= 1.0 + 0.13 * mod(floor(uv.x) + floor(uv.y), 2.0);
  } else if (kind == 7) {
    pixel.a *= 0.45 + 0.55 * smoothstep(0.22, 0.28, abs(fract(2.0 * (uv.x + uv.y)) - 0.5));
  } else if (kind != 0) {
    float out_by = min(reach, 1.0);
    vec3 normal = vec3(rise / slope * out_by, sqrt(1.0 - out_by * out_by));
    float light = max(dot(normal, vec3(-0.3, 0.42, 0.856)), 0.0);
    float gloss = smoothstep(0.9, 1.0, light);
    vec3 skin = colour.rgb * (kind == 8 ? 1.0 - 0.45 * markings(side, slope) : 1.0);
    skin = skin * (0.55 + 0.52 * light) + 0.13 * gloss;
    float shade = clamp((1.4 - reach) / 0.4, 0.0, 1.0);
    vec4 beyond = kind == 4 ? vec4(skin, 0.0)
                : extra.x > 7.5 ? vec4(1.0, 1.0, 1.0, below(1.23, reach, slope))
                : vec4(0.0, 0.0, 0.0, 0.45 * shade * shade);
    pixel = mix(beyond, vec4(skin, 1.0), inside) * vec4(1.0, 1.0, 1.0, colour.a);
  }
})";

unsigned load_indices() {
  std::vector<std::uint16_t> indices;
  for (std::size_t quad = 0; quad < kBatchQuads; ++quad) {
    for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
      indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
  }
  return rlLoadVertexBufferElement(indices.data(), static_cast<int>(indices.size() * sizeof(indices[0])),
                                   false);
}

}  // namespace

Renderer::Renderer()
    : shader_(LoadShaderFromMemory(kVertexShader, kFragmentShader)),
      atlas_(rlLoadTexture(nullptr, Fonts::kAtlasSide, Fonts::kAtlasSide, PIXELFORMAT_UNCOMPRESSED_GRAYSCALE,
                           1)),
      array_(rlLoadVertexArray()) {
  if (shader_.id == 0 || shader_.id == rlGetShaderIdDefault()) {
    throw std::runtime_error("The display lacks OpenGL 3.3. The terminal client, snakepit, needs none.");
  }
  rlEnableVertexArray(array_);
  vertices_ = rlLoadVertexBuffer(nullptr, kBatchQuads * sizeof(Quad), true);
  rlSetVertexAttribute(0, 2, RL_FLOAT, false, sizeof(Vertex), offsetof(Vertex, at));
  rlSetVertexAttribute(1, 4, RL_FLOAT, false, sizeof(Vertex), offsetof(Vertex, uv));
  rlSetVertexAttribute(2, 1, RL_FLOAT, false, sizeof(Vertex), offsetof(Vertex, shape));
  rlSetVertexAttribute(3, 4, RL_UNSIGNED_BYTE, true, sizeof(Vertex), offsetof(Vertex, colour));
  for (unsigned attribute = 0; attribute < 4; ++attribute) rlEnableVertexAttribute(attribute);
  indices_ = load_indices();
  rlDisableVertexArray();
  rlDisableBackfaceCulling();
}

Renderer::~Renderer() {
  rlUnloadVertexBuffer(indices_);
  rlUnloadVertexBuffer(vertices_);
  rlUnloadVertexArray(array_);
  rlUnloadTexture(atlas_);
  UnloadShader(shader_);
}

void Renderer::draw(const Canvas& canvas, Fonts& fonts) const {
  if (const auto [first, rows] = fonts.take_changed_rows(); rows > 0) {
    rlUpdateTexture(atlas_, 0, first, Fonts::kAtlasSide, rows, PIXELFORMAT_UNCOMPRESSED_GRAYSCALE,
                    &fonts.atlas()[static_cast<std::size_t>(first) * Fonts::kAtlasSide]);
  }
  const Colour ground = canvas.background();
  const Vec screen = canvas.bounds().size();
  ClearBackground({ground.red, ground.green, ground.blue, 255});
  SetShaderValue(shader_, GetShaderLocation(shader_, "screen"), &screen, SHADER_UNIFORM_VEC2);
  rlEnableShader(shader_.id);
  rlEnableTexture(atlas_);
  rlEnableVertexArray(array_);
  // Some compositors would show the desktop through whatever is drawn translucent.
  rlColorMask(true, true, true, false);
  rlEnableScissorTest();

  const std::vector<Quad>& quads = canvas.quads();
  const std::vector<Layer>& layers = canvas.layers();
  for (std::size_t start = 0; start < quads.size(); start += kBatchQuads) {
    const std::size_t end = std::min(quads.size(), start + kBatchQuads);
    rlUpdateVertexBuffer(vertices_, &quads[start], static_cast<int>((end - start) * sizeof(Quad)), 0);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const std::size_t from = std::max(start, layers[i].first);
      const std::size_t to = i + 1 < layers.size() ? std::min(end, layers[i + 1].first) : end;
      if (from >= to) continue;
      const Rect& clip = layers[i].clip;
      rlScissor(static_cast<int>(clip.x), static_cast<int>(screen.y - clip.bottom()),
                static_cast<int>(clip.width), static_cast<int>(clip.height));
      rlDrawVertexArrayElements(static_cast<int>(6 * (from - start)), static_cast<int>(6 * (to - from)),
                                nullptr);
    }
  }
  rlDisableScissorTest();
  rlColorMask(true, true, true, true);
  rlDisableVertexArray();
}

}  // namespace snakepit::client::gui
