#include "client/scene/terrain_mesh.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "client/scene/hash_noise.hpp"
#include "client/scene/units.hpp"

namespace client {
namespace {

constexpr float high_ground_height = 8;
constexpr float turf_depth = 0.12F;

// Ordered around the tile, so that the edge from corner i to corner i + 1 faces sides[i].
constexpr std::array<glm::ivec2, 4> corners{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
constexpr std::array<glm::ivec2, 4> sides{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

class Mesher {
 public:
  Mesher(const Terrain& terrain, int land)
      : terrain_{terrain}, land_{land}, theme_{theme_of(land)} {}

  void add_tile(glm::ivec2 at) {
    const auto found = terrain_.tile(land_, at.x, at.y);
    if (!found) return;

    const TerrainTile tile = *found;
    const float chequer = (at.x + at.y) % 2 == 0 ? 0.02F : 0;
    const float stripe =
        tile.surface == TerrainTile::Surface::lawn && at.y / 2 % 2 == 0 ? 0.09F : 0;
    const Colour top =
        colour_of(tile, theme_) * (0.96F + chequer + stripe + 0.05F * hash_noise(at.x, at.y, 0));

    add_top(at, tile.height, top);
    for (std::size_t side = 0; side < sides.size(); ++side) add_wall(at, side, tile.height, top);
    if (tile.surface == TerrainTile::Surface::natural) add_decoration(at, tile.height);
  }

  std::vector<TerrainVertex> vertices;

 private:
  [[nodiscard]] float height_at(glm::ivec2 at) const {
    return terrain_.tile(land_, at.x, at.y).value_or(TerrainTile{sea_level}).height;
  }

  /// Anticlockwise, seen from outside.
  void add_quad(const std::array<TerrainVertex, 4>& quad) {
    for (const int i : {0, 1, 2, 0, 2, 3}) vertices.push_back(quad[i]);
  }

  // Ambient occlusion: corners next to higher ground are darker, so that steps and holes stand out.
  void add_top(glm::ivec2 at, float height, Colour colour) {
    std::array<TerrainVertex, 4> quad{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const glm::ivec2 corner = at + corners[i];
      float light = 1;
      for (const glm::ivec2 around : corners) {
        light -= 0.11F * std::clamp((height_at(corner - around) - height) * 2, 0.0F, 1.3F);
      }
      quad[i] = {{corner.x, height, corner.y}, up, {colour * light, 0}};
    }
    add_quad(quad);
  }

  void add_wall(glm::ivec2 at, std::size_t side, float height, Colour top) {
    const float foot = height_at(at + sides[side]);
    if (foot >= height) return;

    const glm::vec2 from = at + corners[side];
    const glm::vec2 to = at + corners[(side + 1) % corners.size()];
    const glm::vec3 normal{sides[side].x, 0, sides[side].y};
    const auto band = [&](float low, float high, Colour lower, Colour upper) {
      add_quad({{{{from.x, low, from.y}, normal, {lower, 0}},
                 {{to.x, low, to.y}, normal, {lower, 0}},
                 {{to.x, high, to.y}, normal, {upper, 0}},
                 {{from.x, high, from.y}, normal, {upper, 0}}}});
    };

    const float turf = std::max(foot, height - turf_depth);
    const Colour soil = theme_.soil * (0.94F + 0.12F * hash_noise(at.x, at.y, 1));
    band(turf, height, top * 0.9F, top);
    if (turf > foot) band(foot, turf, soil * 0.78F, soil);

    // A pale strip along the top edge, because the wall itself cannot be seen from above.
    const glm::vec3 inwards = normal * -0.07F;
    const glm::vec3 start{from.x, height + 0.006F, from.y};
    const glm::vec3 end{to.x, height + 0.006F, to.y};
    const glm::vec4 lip{glm::mix(top, Colour{1, 1, 0.8F}, 0.2F), 0};
    add_quad(
        {{{start, up, lip}, {end, up, lip}, {end + inwards, up, lip}, {start + inwards, up, lip}}});
  }

  void add_block(glm::vec3 foot, float half_width, float height, glm::vec4 colour) {
    const auto corner = [&](std::size_t i, float y) {
      const glm::vec2 offset = (glm::vec2{corners[i % corners.size()]} * 2.0F - 1.0F) * half_width;
      return foot + glm::vec3{offset.x, y, offset.y};
    };

    std::array<TerrainVertex, 4> top_face{};
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const glm::vec3 normal = glm::normalize(glm::vec3{sides[i].x, 0.8F, sides[i].y});
      add_quad({{{corner(i, 0), normal, colour},
                 {corner(i + 1, 0), normal, colour},
                 {corner(i + 1, height), normal, colour},
                 {corner(i, height), normal, colour}}});
      top_face[i] = {corner(i, height), up, colour};
    }
    add_quad(top_face);
  }

  // Decorations are low, so that players do not mistake them for obstacles.
  void add_decoration(glm::ivec2 at, float height) {
    const auto noise = [&](int salt) { return hash_noise(at.x, at.y, salt); };
    const glm::vec3 foot{at.x + 0.2F + 0.6F * noise(2), height, at.y + 0.2F + 0.6F * noise(3)};
    const glm::vec4 tuft{theme_.grass, 0};
    const float kind = noise(4);

    if (kind < 0.09F) {
      add_block(foot, 0.03F, 0.2F, tuft);
      add_block(foot + glm::vec3{0.08F, 0, 0.03F}, 0.03F, 0.13F, tuft);
      add_block(foot + glm::vec3{-0.05F, 0, 0.07F}, 0.03F, 0.1F, tuft);
    } else if (kind < 0.15F) {
      const Colour flower = theme_.flowers.at(static_cast<std::size_t>(noise(5) * 3));
      const float stem = theme_.glows ? 0 : 0.15F;
      if (stem > 0) add_block(foot, 0.015F, stem, tuft);
      add_block(foot + up * stem, 0.06F, 0.06F, {flower, theme_.glows ? 1 : 0.3F});
    } else if (kind < 0.165F) {
      add_block(foot, 0.08F + 0.06F * noise(5), 0.1F, {theme_.paving * 0.8F, 0});
    }
  }

  const Terrain& terrain_;
  int land_;
  const LandTheme& theme_;
};

}  // namespace

Colour colour_of(const TerrainTile& tile, const LandTheme& theme) {
  if (tile.surface == TerrainTile::Surface::sea) return theme.sea;
  if (tile.surface == TerrainTile::Surface::paved) return theme.paving;
  if (tile.surface == TerrainTile::Surface::edited) return theme.soil * 1.12F;
  return glm::mix(theme.low_ground, theme.high_ground,
                  std::clamp(tile.height / high_ground_height, 0.0F, 1.0F));
}

std::vector<TerrainVertex> mesh_chunk(const Terrain& terrain, tickwire::PatchKey key) {
  Mesher mesher{terrain, key.space};
  for (int z = 0; z < chunk_side; ++z) {
    for (int x = 0; x < chunk_side; ++x) {
      mesher.add_tile({key.x * chunk_side + x, key.y * chunk_side + z});
    }
  }
  return std::move(mesher.vertices);
}

}  // namespace client
