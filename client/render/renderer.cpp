#include "client/render/renderer.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "client/render/shaders.hpp"
#include "client/scene/terrain_mesh.hpp"

namespace client {
namespace {

constexpr std::uint64_t frames_to_keep_a_mesh = 3600;

}  // namespace

Renderer::Renderer(float sight)
    : sight_{sight},
      ground_program_{shaders::shared, shaders::ground_vertex, shaders::ground_fragment},
      box_program_{shaders::shared, shaders::box_vertex, shaders::box_fragment},
      decal_program_{shaders::shared, shaders::decal_vertex, shaders::decal_fragment},
      sky_program_{shaders::shared, shaders::sky_vertex, shaders::sky_fragment} {
  sky_.fill(std::vector{0.0F});
}

void Renderer::start_frame(glm::ivec2 window_size) {
  ++frame_;
  window_height_ = window_size.y;
  counts_ = {.plots_built = counts_.plots_built};
  std::erase_if(meshes_, [&](const auto& entry) {
    return entry.second.last_frame + frames_to_keep_a_mesh < frame_;
  });

  glClearColor(0.05F, 0.06F, 0.1F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Renderer::draw(const Scene& scene, const Camera& camera, const Viewport& viewport) {
  const glm::ivec2 origin{viewport.origin};
  const glm::ivec2 size{viewport.size};
  if (size.x <= 0 || size.y <= 0) return;

  const Look& look = look_of(scene.land);
  const glm::mat4 view_projection = camera.view_projection(viewport);
  const auto use = [&](const gl::Program& program) {
    program.use();
    program.set("view_projection", view_projection);
    program.set("eye", camera.eye());
    program.set("focus", camera.focus());
    program.set("fog", look.fog);
    program.set("fog_starts", look.fog_starts);
    program.set("fog_ends", sight_);
    program.set("towards_sun", look.towards_sun);
    program.set("sunlight", look.sunlight);
    program.set("ambient", look.ambient);
    program.set("seconds", scene.seconds);
  };

  glViewport(origin.x, window_height_ - origin.y - size.y, size.x, size.y);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glEnable(GL_CULL_FACE);

  use(sky_program_);
  sky_program_.set("unproject", glm::inverse(view_projection));
  sky_program_.set("zenith", look.zenith);
  sky_program_.set("mountains", look.mountains);
  sky_program_.set("clouds", look.clouds);
  sky_program_.set("sea", look.sea);
  sky_program_.set("sea_level", sea_level);
  draw(sky_);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  use(ground_program_);
  draw_ground(scene, camera.focus(), view_projection);

  use(box_program_);
  boxes_.fill(scene.solids);
  draw(boxes_);

  glDepthMask(GL_FALSE);
  use(decal_program_);
  decals_.fill(scene.decals);
  draw(decals_);

  box_program_.use();
  boxes_.fill(scene.glass);
  draw(boxes_);

  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  counts_.boxes += static_cast<int>(scene.solids.size() + scene.glass.size());
}

void Renderer::draw_ground(const Scene& scene, glm::vec3 focus, const glm::mat4& view_projection) {
  const glm::ivec3 first{focus - sight_};
  const glm::ivec3 last{focus + sight_};
  const tickwire::PatchKey from = plot_at(scene.land, first.x, first.z);
  const tickwire::PatchKey to = plot_at(scene.land, last.x, last.z);

  for (tickwire::PatchKey key = from; key.y <= to.y; ++key.y) {
    for (key.x = from.x; key.x <= to.x; ++key.x) {
      const Ground::Plot* plot = scene.ground.plot(key);
      if (plot == nullptr) continue;

      const float top = std::ranges::max(plot->tiles, {}, &Tile::height).height + 1;
      const glm::vec3 low{key.x * plot_side, sea_level, key.y * plot_side};
      const glm::vec3 high{low.x + plot_side, top, low.z + plot_side};
      const bool in_sight =
          glm::length((glm::clamp(focus, low, high) - focus) * glm::vec3{1, 0, 1}) < sight_;
      if (in_sight && may_show(view_projection, low, high)) {
        draw_plot(scene.ground, key, plot->revision);
      }
    }
  }
}

void Renderer::draw_plot(const Ground& ground, tickwire::PatchKey key, std::uint64_t revision) {
  PlotMesh& mesh = meshes_[key];
  if (mesh.revision != revision) {
    mesh.vertices.fill(mesh_plot(ground, key));
    mesh.revision = revision;
    ++counts_.plots_built;
  }
  mesh.last_frame = frame_;
  draw(mesh.vertices);
}

void Renderer::draw(const gl::Batch& batch) {
  batch.draw();
  ++counts_.draw_calls;
}

}  // namespace client
