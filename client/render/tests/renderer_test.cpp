// The renderer's draw calls and uploads, counted by a fake OpenGL driver.
#include "client/render/renderer.hpp"

#include <doctest/doctest.h>
#include <glad/gl.h>

#include "client/scene/units.hpp"
#include "client/session/seat_scene.hpp"
#include "world/shared/landmarks.hpp"

using namespace client;

namespace {

/// What the graphics driver was asked for in one frame.
struct DriverCalls {
  int draw_calls = 0;
  int instances = 0;
  int meshes_uploaded = 0;
};
DriverCalls driver_calls;

template <typename... Functions>
void do_nothing(Functions&... functions) {
  ((functions = []<typename... Arguments>(
                    Arguments...) { return std::invoke_result_t<Functions, Arguments...>(); }),
   ...);
}

/// Replaces the OpenGL functions with stubs that count calls.
struct CountingDriver {
  CountingDriver() {
    do_nothing(glAttachShader, glBindBuffer, glBindVertexArray, glBlendFuncSeparate, glClear,
               glClearColor, glCompileShader, glCreateProgram, glCreateShader, glDeleteBuffers,
               glDeleteProgram, glDeleteShader, glDeleteVertexArrays, glDepthFunc, glDepthMask,
               glDisable, glEnable, glEnableVertexAttribArray, glGenBuffers, glGenVertexArrays,
               glGetUniformLocation, glLinkProgram, glShaderSource, glUniform1f, glUniform3f,
               glUniformMatrix4fv, glUseProgram, glVertexAttribDivisor, glVertexAttribPointer,
               glViewport);
    glGetShaderiv = glGetProgramiv = [](GLuint, GLenum, GLint* status) { *status = GL_TRUE; };
    glDrawArrays = [](GLenum, GLint, GLsizei) { ++driver_calls.draw_calls; };
    glDrawArraysInstanced = [](GLenum, GLint, GLsizei, GLsizei instances) {
      ++driver_calls.draw_calls;
      driver_calls.instances += instances;
    };
    glBufferData = [](GLenum, GLsizeiptr, const void*, GLenum use) {
      if (use == GL_STATIC_DRAW) ++driver_calls.meshes_uploaded;
    };
  }
};

/// A player in the middle of a flat land.
struct RenderFixture : CountingDriver {
  SceneRenderer renderer{31};
  WorldView view;
  SeatView seat{.body = {.at = {20 * cubes::tile_side, 0, 20 * cubes::tile_side}, .health = 1}};
  Camera camera;

  RenderFixture() {
    for (int i = 0; i < 25; ++i) set(i % 5 * chunk_side, i / 5 * chunk_side, {});
    camera.follow({20, 0, 20}, view.terrain(), 0, 0);
  }

  void set(int x, int z, const cubes::Patch& patch) {
    view.terrain_cache.update(view.map, chunk_at(0, x, z), patch);
  }

  DriverCalls frame() {
    driver_calls = {};
    renderer.start_frame({1280, 720});
    renderer.draw(seat_scene(view, seat, camera, false, 0), camera, {.size = {1280, 720}});
    return driver_calls;
  }
};

}  // namespace

TEST_CASE_FIXTURE(RenderFixture, "a crowd takes no more draw calls than an empty land") {
  const DriverCalls empty = frame();
  for (int i = 0; i < 255; ++i) {
    cubes::Entity entity = seat.body;
    entity.kind = std::array{cubes::Kind::player, cubes::Kind::hound, cubes::Kind::brute}[i % 3];
    entity.at.x += i * cubes::tile_side / 20;
    view.entities.push_back({static_cast<cubes::EntityId>(i), entity});
  }
  const DriverCalls crowded = frame();

  CHECK(crowded.instances > empty.instances + 255);
  CHECK(crowded.draw_calls == empty.draw_calls);
  CHECK(renderer.counts().draw_calls == crowded.draw_calls);
}

TEST_CASE_FIXTURE(RenderFixture, "only the edited chunk's mesh is uploaded again") {
  CHECK(frame().meshes_uploaded > 9);
  CHECK(frame().meshes_uploaded == 0);

  cubes::Patch raised;
  raised.set_height({28, 20}, 1);
  set(28, 20, raised);

  CHECK(frame().meshes_uploaded == 1);
  CHECK(frame().meshes_uploaded == 0);
}

TEST_CASE_FIXTURE(RenderFixture, "a gate becomes translucent while it would hide the player") {
  view.map.size = 40;
  const glm::vec3 gate = in_tiles(cubes::centre_of(cubes::gate_tile(view.map, seat.body.land)));
  const auto opaque_boxes_seen_from = [&](float tiles_beyond) {
    camera.follow(gate + direction_of(camera.heading) * tiles_beyond, view.terrain(), 0, 0);
    return seat_scene(view, seat, camera, false, 0).opaque.size();
  };

  CHECK(opaque_boxes_seen_from(3) < opaque_boxes_seen_from(-3));
}
