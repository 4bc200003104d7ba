// Top-down maps: the minimap, and the map of a whole land.
#pragma once

#include <imgui.h>

#include <array>
#include <optional>

#include "client/render/gl.hpp"
#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// One texture per land, with one pixel per tile of the known terrain.
class MapTextures {
 public:
  /// Uploads only the chunks that changed. Always pass the same `terrain`.
  void update(const Terrain& terrain, int land_size);

  [[nodiscard]] ImTextureID texture(int land) const;
  /// In tiles. It may be a little larger than the land.
  [[nodiscard]] float side() const { return static_cast<float>(side_); }

 private:
  std::array<std::optional<gl::Texture>, 3> lands_;
  int side_ = 0;
  std::uint64_t uploaded_revision_ = 0;
};

/// Draws at the viewport's top right, rotated with the camera. Returns the y of its bottom edge.
float draw_minimap(const MapTextures& maps, const WorldView& view, const SeatView& seat,
                   const Camera& camera, const Viewport& viewport);

/// Draws a whole land in a square, with its name, its entities and a ring around any `viewpoint`.
void draw_land(const MapTextures& maps, cubes::Land land, const WorldView& view,
               std::span<const cubes::Sighting> entities, glm::vec2 corner, float side,
               std::optional<cubes::Point> viewpoint = std::nullopt);

}  // namespace client
