// Terrain meshes, decals, the camera, effects and label layout.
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

/// Three by three chunks, all at height 1.
Terrain flat_terrain() {
  ChunkTiles tiles;
  tiles.fill({1});
  Terrain terrain;
  for (int i = 0; i < 9; ++i) {
    terrain.set(chunk_at(0, i % 3 * chunk_side, i / 3 * chunk_side), tiles);
  }
  return terrain;
}

void set_height(Terrain& terrain, int x, int z, float height) {
  ChunkTiles tiles = terrain.chunk(chunk_at(0, x, z))->tiles;
  tiles.at(z % chunk_side * chunk_side + x % chunk_side).height = height;
  terrain.set(chunk_at(0, x, z), tiles);
}

int chunks_rebuilt_by(int x, int z, float height) {
  Terrain terrain = flat_terrain();
  const Terrain before = terrain;
  set_height(terrain, x, z, height);
  return static_cast<int>(std::ranges::count_if(terrain.chunks(), [&](const auto& entry) {
    return entry.second.revision != before.chunk(entry.first)->revision;
  }));
}

std::vector<glm::vec4> colours_of(const Terrain& terrain, tickwire::PatchKey key) {
  std::vector<glm::vec4> colours;
  for (const TerrainVertex& vertex : mesh_chunk(terrain, key)) colours.push_back(vertex.colour);
  return colours;
}

}  // namespace

TEST_CASE("an edit rebuilds only the chunks that touch its tile") {
  CHECK(chunks_rebuilt_by(12, 12, 2) == 1);
  CHECK(chunks_rebuilt_by(8, 12, 2) == 2);
  CHECK(chunks_rebuilt_by(15, 15, 2) == 4);
  CHECK(chunks_rebuilt_by(12, 12, 1) == 0);
}

TEST_CASE("a chunk that is not rebuilt would look the same if it were") {
  Terrain terrain = flat_terrain();
  for (int edit = 0; edit < 30; ++edit) {
    const Terrain before = terrain;
    const auto noise = [&](int salt, int sides) {
      return static_cast<int>(hash_noise(edit, 0, salt) * sides);
    };
    set_height(terrain, 6 + noise(0, 4), 6 + noise(1, 4), static_cast<float>(noise(2, 8)) / 2);

    for (const tickwire::PatchKey key : {chunk_at(0, 0, 0), chunk_at(0, 8, 0), chunk_at(0, 8, 8)}) {
      const bool rebuilt = terrain.chunk(key)->revision != before.chunk(key)->revision;
      CHECK((rebuilt || colours_of(terrain, key) == colours_of(before, key)));
    }
  }
}

TEST_CASE("a hole has four walls, and every triangle faces outwards") {
  Terrain terrain = flat_terrain();
  set_height(terrain, 12, 12, 0);
  const auto mesh = mesh_chunk(terrain, chunk_at(0, 12, 12));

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
  Terrain terrain = flat_terrain();
  set_height(terrain, 12, 12, 0);
  set_height(terrain, 11, 12, 4);
  Scene scene{terrain, 0, 0};

  scene.add_decal(DecalShape::shadow, {12, 1, 12.5F}, 0.4F, {}, 1);

  REQUIRE(scene.decals.size() == 1);
  CHECK(scene.decals[0].tile == glm::vec3{12, 0, 12});
}

TEST_CASE("the camera moves the same way at any frame rate") {
  const Terrain terrain = flat_terrain();
  const auto height_after_a_step = [&](int frames) {
    Camera camera;
    camera.follow({12, 1, 12}, terrain, 0, 0);
    for (int i = 0; i < frames; ++i) camera.follow({12, 2, 12}, terrain, 0, 0.2F / frames);
    return camera.eye().y;
  };

  CHECK(height_after_a_step(4) == Approx(height_after_a_step(48)));
  CHECK(height_after_a_step(4) > height_after_a_step(0) + 0.5);
}

TEST_CASE("the camera rises over a wall that would hide the player") {
  Terrain terrain = flat_terrain();
  set_height(terrain, 10, 12, 5);
  Camera camera;
  camera.follow({12.5F, 1, 12.5F}, terrain, 0, 0);

  const glm::vec3 line = camera.eye() - camera.focus();
  CHECK(camera.focus().y + line.y / -line.x * 1.5F > 4.5F);
}

TEST_CASE("a point to the player's right projects to the right, and its pixel's ray hits it") {
  Camera camera;
  camera.follow({12, 1, 12}, flat_terrain(), 0, 0);
  const glm::vec3 right{12, 1, 14};
  const glm::mat4 view_projection = camera.view_projection(screen);

  const auto pixel = project(view_projection, screen, right);
  REQUIRE(pixel);
  CHECK(pixel->x > screen.size.x / 2);
  CHECK(glm::distance(camera.ray(screen, *pixel), glm::normalize(right - camera.eye())) < 0.001);
  CHECK(box_in_frustum(view_projection, right, right + 1.0F));

  const glm::vec3 behind{-20, 1, 12};
  CHECK_FALSE(project(view_projection, screen, behind));
  CHECK_FALSE(box_in_frustum(view_projection, behind, behind + 1.0F));
}

TEST_CASE("a shot shows once, even if a rollback briefly lowers its counter") {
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

  SUBCASE("the next shot shows after an outage has lowered the counter permanently") {
    now += 3;
    for (const std::uint8_t shots : {38, 39}) see(shots, 1);
    CHECK(tracers == 3);
  }
}

TEST_CASE("an enemy appears in a burst, unlike a player who walks into view") {
  const auto boxes_for = [](cubes::Kind kind) {
    const Terrain terrain;
    Scene scene{terrain, 0, 0};
    Effects effects;
    effects.observe(std::vector<cubes::Sighting>{{{}, {.kind = kind, .health = 1}}}, 0, {});
    effects.add_to(scene);
    return scene.opaque.size();
  };

  CHECK(boxes_for(cubes::Kind::hound) > 0);
  CHECK(boxes_for(cubes::Kind::player) == 0);
}

TEST_CASE("effects stay in their land, are limited in number, and expire") {
  const Terrain terrain;
  Effects effects;
  const auto boxes_in = [&](int land, float now) {
    effects.observe({}, now, {});
    Scene scene{terrain, land, now};
    effects.add_to(scene);
    return scene.opaque.size();
  };
  effects.add_dust(1, {}, 0);
  const std::size_t each = boxes_in(1, 0);
  for (int i = 0; i < 1000; ++i) effects.add_dust(1, {}, 0);

  CHECK(each > 0);
  CHECK(boxes_in(1, 0.1F) == each * Effects::max_effects);
  CHECK(boxes_in(0, 0.1F) == 0);
  CHECK(boxes_in(1, 2) == 0);
}

TEST_CASE("overlapping name tags are stacked, up to a limit") {
  LabelLayout layout;
  const glm::vec2 size{40, 10};

  CHECK(layout.place({100, 100}, size) == glm::vec2{100, 100});
  CHECK(layout.place({140, 100}, size) == glm::vec2{140, 100});
  CHECK(layout.place({90, 105}, size) == glm::vec2{90, 89});
  CHECK(layout.place({100, 100}, size) == glm::vec2{100, 78});
  CHECK(layout.place({100, 100}, size) == glm::vec2{100, 67});
  CHECK_FALSE(layout.place({100, 100}, size));
}
