#include "client/scene/pitch_scenery.hpp"

#include <glm/geometric.hpp>

#include "client/scene/camera.hpp"
#include "client/scene/entity_models.hpp"
#include "client/scene/hash_noise.hpp"
#include "client/scene/units.hpp"
#include "world/shared/match.hpp"
#include "world/shared/pitch.hpp"

namespace client {
namespace {

namespace pitch = cubes::pitch;

constexpr float half_width = in_tiles(pitch::half_width);
constexpr float half_length = in_tiles(pitch::half_length);
constexpr float goal_half_width = in_tiles(pitch::goal_half_width);

glm::vec3 from_centre(float x, float y, float z) {
  return in_tiles(pitch::centre) + glm::vec3{x, y, z};
}

/// `style` gives the height, the width and the looks.
void add_bar(Scene& scene, glm::vec3 from, glm::vec3 to, Box style) {
  style.centre = (from + to) / 2.0F;
  style.size.x = glm::distance(from, to) + style.size.z;
  style.heading = heading_of(to - from);
  scene.add(style);
}

void add_line(Scene& scene, glm::vec3 from, glm::vec3 to) {
  add_bar(scene, from, to, {.size = {0, 0.02F, 0.1F}, .glow = 0.3F});
}

void add_centre_lines(Scene& scene) {
  constexpr int segments = 32;
  const auto on_circle = [](int index) {
    return from_centre(0, 0, 0) +
           direction_of(static_cast<float>(index) * 2 * pi / segments) * 2.0F;
  };
  for (int i = 0; i < segments; ++i) add_line(scene, on_circle(i), on_circle(i + 1));
  add_line(scene, from_centre(-half_width, 0, 0), from_centre(half_width, 0, 0));
}

// `end` and `side` are -1 or 1. The glass shows that the ball bounces back at any height.
void add_boards(Scene& scene, float end, float side, Colour colour) {
  constexpr float thickness = 0.16F;
  constexpr float cut = in_tiles(pitch::corner_cut);
  constexpr float x = half_width + thickness / 2;
  constexpr float z = half_length + thickness / 2;
  const std::array corners{
      from_centre(side * x, 0, end * thickness / 2), from_centre(side * x, 0, end * (z - cut)),
      from_centre(side * (x - cut), 0, end * z), from_centre(side * goal_half_width, 0, end * z)};

  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    const auto add = [&](float middle, const Box& style) {
      add_bar(scene, corners.at(i) + up * middle, corners.at(i + 1) + up * middle, style);
    };
    add(0.25F, {.size = {0, 0.5F, thickness}, .colour = colour});
    add(0.53F, {.size = {0, 0.06F, thickness}, .glow = 0.6F});
    add(1.3F, {.size = {0, 1.5F, 0.02F}, .colour = colour, .opacity = 0.1F, .glow = 1});
  }
}

void add_goal(Scene& scene, float end, Colour colour, bool flashing) {
  constexpr float height = in_tiles(pitch::goal_height);
  constexpr float depth = in_tiles(pitch::goal_depth);
  const float line = end * half_length;
  const float middle = end * (half_length + depth / 2);
  const float net = flashing ? 0.45F + 0.25F * std::sin(scene.seconds * 14) : 0.22F;
  const auto add_net = [&](glm::vec3 centre, glm::vec3 size) {
    scene.add({centre, size, 0, 0, colour, net, 1});
  };

  for (const float x : {-goal_half_width, goal_half_width}) {
    scene.add({from_centre(x, height / 2, line), {0.2F, height, 0.2F}, 0, 0, Colour{1}, 1, 0.4F});
    add_net(from_centre(x, height / 2, middle), {0.02F, height, depth});
    add_line(scene, from_centre(x * 1.7F, 0, line), from_centre(x * 1.7F, 0, line - end * 3));
  }
  add_bar(scene, from_centre(-goal_half_width, height, line),
          from_centre(goal_half_width, height, line), {.size = {0, 0.2F, 0.2F}, .glow = 0.4F});
  add_net(from_centre(0, height / 2, line + end * depth), {2 * goal_half_width, height, 0.02F});
  add_net(from_centre(0, height, middle), {2 * goal_half_width, 0.02F, depth});

  add_line(scene, from_centre(-goal_half_width, 0, line), from_centre(goal_half_width, 0, line));
  add_line(scene, from_centre(-goal_half_width * 1.7F, 0, line - end * 3),
           from_centre(goal_half_width * 1.7F, 0, line - end * 3));
}

// A team's fans sit along its own half, and jump when it scores.
void add_fans(Scene& scene, float end, float side, Colour colour, bool cheering) {
  for (int row = 0; row < 4; ++row) {
    for (int seat = 0; seat < 12; ++seat) {
      const float chance = hash_noise(row, seat, static_cast<int>(end * 2 + side) + 3);
      if (chance < 0.4F) continue;

      glm::vec3 at = from_centre(side * (half_width + 2.5F + static_cast<float>(row)), 0,
                                 end * (0.5F + static_cast<float>(seat)));
      const float bounce =
          std::abs(std::sin(scene.seconds * (cheering ? 7.0F : 2.0F) + chance * 50));
      at.y =
          scene.terrain.height_under(scene.land, at) + 0.25F + bounce * (cheering ? 0.7F : 0.05F);
      scene.add({at, glm::vec3{0.5F}, 0, 0, colour * (0.5F + chance / 2)});
      for (const float eye : {-0.11F, 0.11F}) {
        scene.add({at + glm::vec3{-side * 0.25F, 0.07F, eye}, {0.03F, 0.13F, 0.11F}});
      }
    }
  }
}

}  // namespace

void add_pitch(Scene& scene, const cubes::MatchStatus& match) {
  add_centre_lines(scene);
  for (const cubes::Team team : {cubes::Team::red, cubes::Team::blue}) {
    const auto end = static_cast<float>(pitch::own_end(team));
    const Colour colour = player_colour(cubes::team_colour(team));
    add_goal(scene, end, colour, match.scoring_team == cubes::opponent_of(team));
    for (const float side : {-1.0F, 1.0F}) {
      add_boards(scene, end, side, colour);
      add_fans(scene, end, side, colour, match.scoring_team == team);
    }
  }
}

}  // namespace client
