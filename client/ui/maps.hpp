// The lands from above.
#pragma once

#include <imgui.h>

#include <array>
#include <optional>

#include "client/render/gl.hpp"
#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// A picture of each land, a pixel to a tile, with whatever ground is known.
class MapTextures {
 public:
  /// Paints only the plots that have changed. Always give it the same ground.
  void update(const Terrain& terrain, int land_size);

  [[nodiscard]] ImTextureID texture(int land) const;
  /// In tiles. It may be a little larger than the land.
  [[nodiscard]] float side() const { return static_cast<float>(side_); }

 private:
  std::array<std::optional<gl::Texture>, 2> lands_;
  int side_ = 0;
  std::uint64_t uploaded_revision_ = 0;
};

/// At the viewport's top right, turning with the camera. Gives its lower edge.
float draw_minimap(const MapTextures& maps, const WorldView& view, const SeatView& seat,
                   const Camera& camera, const Viewport& viewport);

/// One whole land in a square, with its name and everyone in it.
void draw_land(const MapTextures& maps, cubes::Land land, const WorldView& view,
               std::span<const cubes::Sighting> entities, glm::vec2 corner, float side);

}  // namespace client
