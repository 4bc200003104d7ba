#include <doctest/doctest.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "client/scene/camera.hpp"
#include "client/scene/effects.hpp"
#include "client/scene/hash_noise.hpp"
#include "client/scene/label_layout.hpp"
#include "client/scene/terrain_mesh.hpp"

using namespace client;
using doctest::Approx;

namespace {

const Viewport screen{{0, 0}, {1280, 720}};

/// Three plots by three, one tile high.
Ground plain() {
  PlotTiles tiles;
  tiles.fill({1});
  Ground ground;
  for (int i = 0; i < 9; ++i) ground.set(plot_at(0, i % 3 * plot_side, i / 3 * plot_side), tiles);
  return ground;
}

void set_height(Ground& ground, int x, int z, float height) {
  PlotTiles tiles = ground.plot(plot_at(0, x, z))->tiles;
  tiles.at(z % plot_side * plot_side + x % plot_side).height = height;
  ground.set(plot_at(0, x, z), tiles);
}

int plots_rebuilt_by(int x, int z, float height) {
  Ground ground = plain();
  const Ground before = ground;
  set_height(ground, x, z, height);
  return static_cast<int>(std::ranges::count_if(ground.plots(), [&](const auto& entry) {
    return entry.second.revision != before.plot(entry.first)->revision;
  }));
}

std::vector<glm::vec4> colours_of(const Ground& ground, tickwire::PatchKey key) {
  std::vector<glm::vec4> colours;
  for (const GroundVertex& vertex : mesh_plot(ground, key)) colours.push_back(vertex.colour);
  return colours;
}

}  // namespace

TEST_CASE("an edit rebuilds only the plots that touch its tile") {
  CHECK(plots_rebuilt_by(12, 12, 2) == 1);
  CHECK(plots_rebuilt_by(8, 12, 2) == 2);
  CHECK(plots_rebuilt_by(15, 15, 2) == 4);
  CHECK(plots_rebuilt_by(12, 12, 1) == 0);
}

TEST_CASE("a plot that is not rebuilt would look the same if it were") {
  Ground ground = plain();
  for (int edit = 0; edit < 30; ++edit) {
    const Ground before = ground;
    const auto dice = [&](int salt, int sides) {
      return static_cast<int>(scatter(edit, 0, salt) * sides);
    };
    set_height(ground, 6 + dice(0, 4), 6 + dice(1, 4), static_cast<float>(dice(2, 8)) / 2);

    for (const tickwire::PatchKey key : {plot_at(0, 0, 0), plot_at(0, 8, 0), plot_at(0, 8, 8)}) {
      const bool rebuilt = ground.plot(key)->revision != before.plot(key)->revision;
      CHECK((rebuilt || colours_of(ground, key) == colours_of(before, key)));
    }
  }
}

TEST_CASE("a hole has four walls, and every triangle faces outwards") {
  Ground ground = plain();
  set_height(ground, 12, 12, 0);
  const auto mesh = mesh_plot(ground, plot_at(0, 12, 12));

  float wall_area = 0;
  for (std::size_t i = 0; i < mesh.size(); i += 3) {
    const glm::vec3 area = glm::cross(mesh[i + 1].position - mesh[i].position,
                                      mesh[i + 2].position - mesh[i].position) /
                           2.0F;
    REQUIRE(glm::dot(area, mesh[i].normal) > 0);
    if (mesh[i].normal.y == 0) wall_area += glm::length(area);
  }
  CHECK(wall_area == Approx(4));
}

TEST_CASE("a shadow falls into a hole, and never climbs a wall") {
  Ground ground = plain();
  set_height(ground, 12, 12, 0);
  set_height(ground, 11, 12, 4);
  Scene scene{ground, 0, 0};

  scene.mark(Mark::shadow, {12, 1, 12.5F}, 0.4F, {}, 1);

  REQUIRE(scene.decals.size() == 1);
  CHECK(scene.decals[0].tile == glm::vec3{12, 0, 12});
}

TEST_CASE("the camera moves alike at any frame rate") {
  const Ground ground = plain();
  const auto height_after_a_step = [&](int frames) {
    Camera camera;
    camera.follow({12, 1, 12}, ground, 0, 0);
    for (int i = 0; i < frames; ++i) camera.follow({12, 2, 12}, ground, 0, 0.2F / frames);
    return camera.eye().y;
  };

  CHECK(height_after_a_step(4) == Approx(height_after_a_step(48)));
  CHECK(height_after_a_step(4) > height_after_a_step(0) + 0.5);
}

TEST_CASE("the camera rises over a wall that would hide the player") {
  Ground ground = plain();
  set_height(ground, 10, 12, 5);
  Camera camera;
  camera.follow({12.5F, 1, 12.5F}, ground, 0, 0);

  const glm::vec3 line = camera.eye() - camera.focus();
  CHECK(camera.focus().y + line.y / -line.x * 1.5F > 4.5F);
}

TEST_CASE("what the right key walks towards is on the right, and a pixel's ray finds it") {
  Camera camera;
  camera.follow({12, 1, 12}, plain(), 0, 0);
  const glm::vec3 right{12, 1, 14};
  const glm::mat4 lens = camera.view_projection(screen);

  const auto pixel = project(lens, screen, right);
  REQUIRE(pixel);
  CHECK(pixel->x > screen.size.x / 2);
  CHECK(glm::distance(camera.ray(screen, *pixel), glm::normalize(right - camera.eye())) < 0.001);
  CHECK(may_show(lens, right, right + 1.0F));

  const glm::vec3 behind{-20, 1, 12};
  CHECK_FALSE(project(lens, screen, behind));
  CHECK_FALSE(may_show(lens, behind, behind + 1.0F));
}

TEST_CASE("a shot shows once, even if a replay takes it back for a while") {
  Effects effects;
  int tracers = 0;
  float now = 0;
  const auto see = [&](std::uint8_t shots, std::uint8_t warp = 0) {
    const std::vector<cubes::Sighting> view{{{}, {.shots = shots, .warp = warp, .health = 1}}};
    effects.observe(view, now += 0.01F, [&](const cubes::Sighting&) {
      ++tracers;
      return cubes::Shot{};
    });
  };

  see(255);
  CHECK(tracers == 0);
  for (const std::uint8_t shots : {0, 0, 255, 0}) see(shots);
  CHECK(tracers == 1);

  see(40, 1);
  CHECK(tracers == 1);
  see(41, 1);
  CHECK(tracers == 2);

  SUBCASE("and so does the next, if an outage has taken some back for good") {
    now += 3;
    for (const std::uint8_t shots : {38, 39}) see(shots, 1);
    CHECK(tracers == 3);
  }
}

TEST_CASE("an enemy appears in a burst, unlike a player who walks into view") {
  const auto boxes_for = [](cubes::Kind kind) {
    const Ground ground;
    Scene scene{ground, 0, 0};
    Effects effects;
    effects.observe(std::vector<cubes::Sighting>{{{}, {.kind = kind, .health = 1}}}, 0, {});
    effects.add_to(scene);
    return scene.solids.size();
  };

  CHECK(boxes_for(cubes::Kind::hound) > 0);
  CHECK(boxes_for(cubes::Kind::player) == 0);
}

TEST_CASE("effects stay in their land, are bounded, and pass") {
  const Ground ground;
  Effects effects;
  const auto boxes_in = [&](int land, float now) {
    effects.observe({}, now, {});
    Scene scene{ground, land, now};
    effects.add_to(scene);
    return scene.solids.size();
  };
  effects.raise_dust(1, {}, 0);
  const std::size_t each = boxes_in(1, 0);
  for (int i = 0; i < 1000; ++i) effects.raise_dust(1, {}, 0);

  CHECK(each > 0);
  CHECK(boxes_in(1, 0.1F) == each * Effects::limit);
  CHECK(boxes_in(0, 0.1F) == 0);
  CHECK(boxes_in(1, 2) == 0);
}

TEST_CASE("the name tags of a huddle pile up, as far as they can be told apart") {
  LabelPile pile;
  const glm::vec2 size{40, 10};

  CHECK(pile.place({100, 100}, size) == glm::vec2{100, 100});
  CHECK(pile.place({140, 100}, size) == glm::vec2{140, 100});
  CHECK(pile.place({90, 105}, size) == glm::vec2{90, 89});
  CHECK(pile.place({100, 100}, size) == glm::vec2{100, 78});
  CHECK(pile.place({100, 100}, size) == glm::vec2{100, 67});
  CHECK_FALSE(pile.place({100, 100}, size));
}
