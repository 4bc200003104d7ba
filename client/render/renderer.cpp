#include "client/render/renderer.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "client/render/shaders.hpp"
#include "client/scene/terrain_mesh.hpp"

namespace client {
namespace {

constexpr std::uint64_t max_mesh_idle_frames = 3600;

}  // namespace

SceneRenderer::SceneRenderer(float draw_distance)
    : draw_distance_{draw_distance},
      terrain_program_{shaders::preamble, shaders::terrain_vertex, shaders::terrain_fragment},
      box_program_{shaders::preamble, shaders::box_vertex, shaders::box_fragment},
      decal_program_{shaders::preamble, shaders::decal_vertex, shaders::decal_fragment},
      sky_program_{shaders::preamble, shaders::sky_vertex, shaders::sky_fragment} {
  sky_.fill(std::vector{0.0F});
}

void SceneRenderer::start_frame(glm::ivec2 window_size) {
  ++frame_;
  window_height_ = window_size.y;
  counts_ = {.chunks_built = counts_.chunks_built};
  std::erase_if(meshes_, [&](const auto& entry) {
    return entry.second.last_frame + max_mesh_idle_frames < frame_;
  });

  glClearColor(0.05F, 0.06F, 0.1F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void SceneRenderer::draw(const Scene& scene, const Camera& camera, const Viewport& viewport) {
  const glm::ivec2 origin{viewport.origin};
  const glm::ivec2 size{viewport.size};
  if (size.x <= 0 || size.y <= 0) return;

  const LandTheme& theme = theme_of(scene.land);
  const glm::mat4 view_projection = camera.view_projection(viewport);
  const auto use = [&](const gl::Program& program) {
    program.use();
    program.set("view_projection", view_projection);
    program.set("eye", camera.eye());
    program.set("focus", camera.focus());
    program.set("fog", theme.fog);
    program.set("fog_starts", theme.fog_starts);
    program.set("fog_ends", draw_distance_);
    program.set("towards_sun", theme.towards_sun);
    program.set("sunlight", theme.sunlight);
    program.set("ambient", theme.ambient);
    program.set("seconds", scene.seconds);
  };

  glViewport(origin.x, window_height_ - origin.y - size.y, size.x, size.y);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_CULL_FACE);

  use(sky_program_);
  sky_program_.set("unproject", glm::inverse(view_projection));
  sky_program_.set("zenith", theme.zenith);
  sky_program_.set("mountains", theme.mountains);
  sky_program_.set("clouds", theme.clouds);
  sky_program_.set("sea", theme.sea);
  sky_program_.set("sea_level", sea_level);
  draw(sky_);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  use(terrain_program_);
  draw_terrain(scene, camera.focus(), view_projection);

  use(box_program_);
  boxes_.fill(scene.opaque);
  draw(boxes_);

  glDepthMask(GL_FALSE);
  use(decal_program_);
  decals_.fill(scene.decals);
  draw(decals_);

  box_program_.use();
  boxes_.fill(scene.translucent);
  draw(boxes_);

  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  counts_.boxes += static_cast<int>(scene.opaque.size() + scene.translucent.size());
}

void SceneRenderer::draw_terrain(const Scene& scene, glm::vec3 focus,
                                 const glm::mat4& view_projection) {
  const glm::ivec3 first{focus - draw_distance_};
  const glm::ivec3 last{focus + draw_distance_};
  const tickwire::PatchKey from = chunk_at(scene.land, first.x, first.z);
  const tickwire::PatchKey to = chunk_at(scene.land, last.x, last.z);

  for (tickwire::PatchKey key = from; key.y <= to.y; ++key.y) {
    for (key.x = from.x; key.x <= to.x; ++key.x) {
      const Terrain::Chunk* chunk = scene.terrain.chunk(key);
      if (chunk == nullptr) continue;

      const float top = std::ranges::max(chunk->tiles, {}, &TerrainTile::height).height + 1;
      const glm::vec3 low{key.x * chunk_side, sea_level, key.y * chunk_side};
      const glm::vec3 high{low.x + chunk_side, top, low.z + chunk_side};
      const bool in_range =
          glm::length((glm::clamp(focus, low, high) - focus) * glm::vec3{1, 0, 1}) < draw_distance_;
      if (in_range && box_in_frustum(view_projection, low, high)) {
        draw_chunk(scene.terrain, key, chunk->revision);
      }
    }
  }
}

void SceneRenderer::draw_chunk(const Terrain& terrain, tickwire::PatchKey key,
                               std::uint64_t revision) {
  ChunkMesh& mesh = meshes_[key];
  if (mesh.revision != revision) {
    mesh.vertices.fill(mesh_chunk(terrain, key));
    mesh.revision = revision;
    ++counts_.chunks_built;
  }
  mesh.last_frame = frame_;
  draw(mesh.vertices);
}

void SceneRenderer::draw(const gl::DrawBatch& batch) {
  batch.draw();
  ++counts_.draw_calls;
}

}  // namespace client
