// Draws a Scene with OpenGL: one draw call per visible terrain chunk, and four for everything else.
#pragma once

#include <map>

#include "client/render/gl.hpp"
#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"

namespace client {

class SceneRenderer {
 public:
  /// Counted since `start_frame`, except `chunks_built`, which is a running total.
  struct Counts {
    int draw_calls = 0;
    int boxes = 0;
    int chunks_built = 0;
  };

  /// Fog hides everything further than `draw_distance` tiles from the camera's focus.
  explicit SceneRenderer(float draw_distance);

  void start_frame(glm::ivec2 window_size);
  void draw(const Scene& scene, const Camera& camera, const Viewport& viewport);

  [[nodiscard]] const Counts& counts() const { return counts_; }

 private:
  struct ChunkMesh {
    gl::DrawBatch vertices{{3, 3, 4}, 0};
    std::uint64_t revision = 0;
    std::uint64_t last_frame = 0;
  };

  void draw_terrain(const Scene& scene, glm::vec3 focus, const glm::mat4& view_projection);
  void draw_chunk(const Terrain& terrain, tickwire::PatchKey key, std::uint64_t revision);
  void draw(const gl::DrawBatch& batch);

  float draw_distance_;
  gl::Program terrain_program_;
  gl::Program box_program_;
  gl::Program decal_program_;
  gl::Program sky_program_;
  gl::DrawBatch boxes_{{3, 3, 2, 4, 1}, 36};
  gl::DrawBatch decals_{{3, 4, 4}, 6};
  gl::DrawBatch sky_{{1}, 6};
  std::map<tickwire::PatchKey, ChunkMesh> meshes_;

  std::uint64_t frame_ = 0;
  int window_height_ = 0;
  Counts counts_;
};

}  // namespace client
