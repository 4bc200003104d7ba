// Opens the window and draws the game. It uses OpenGL 1.1, which needs no shaders or loader.
#pragma once

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <tickwire/client.hpp>
#include <vector>

#include "tanks.hpp"

namespace tanks {

class Renderer {
 public:
  Renderer() {
    glfwInit();
    window_ = glfwCreateWindow(800, 800, "tanks", nullptr, nullptr);
    if (window_ == nullptr) throw tickwire::Error{"cannot open a window; is there a display?"};
    glfwMakeContextCurrent(window_);
    // Sticky keys make sure that a key press shorter than a tick is not missed.
    glfwSetInputMode(window_, GLFW_STICKY_KEYS, GLFW_TRUE);
  }
  ~Renderer() { glfwTerminate(); }
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  [[nodiscard]] GLFWwindow* window() const { return window_; }
  void add_score(const Wreck& wreck) { ++scores_[wreck.shooter]; }

  void draw(const tickwire::Client<Tanks>& client) {
    const Arena& arena = client.level().map();
    begin_frame(arena.radius + 3);
    show_title(client);

    if (client.seats() > 0) {
      disc({0, 0, arena.radius}, {0.76F, 0.70F, 0.52F});
      auto tanks = client.entities();
      tanks.push_back({client.id(), client.body()});
      start_effects(tanks, arena);

      for (const Flash& flash : flashes_) draw_flash(flash);
      for (const Circle& pillar : arena.pillars) disc(pillar, {0.35F, 0.35F, 0.38F});
      for (const auto& [id, hull] : tanks) draw_tank(hull, id == client.id());
    }
    glfwSwapBuffers(window_);
  }

 private:
  using Colour = std::array<float, 3>;

  /// A brief effect: a shot of the given length, or an explosion if the length is 0.
  struct Flash {
    Hull from;
    float length = 0;
    double start = glfwGetTime();
  };

  void begin_frame(float half_width) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    const int side = std::min(width, height);
    glViewport((width - side) / 2, (height - side) / 2, side, side);
    glClearColor(0.1F, 0.11F, 0.13F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadIdentity();
    glScalef(1 / half_width, 1 / half_width, 1);
  }

  void show_title(const tickwire::Client<Tanks>& client) {
    if (glfwGetTime() < next_title_) return;
    next_title_ = glfwGetTime() + 0.5;

    std::string title = "tanks: connecting";
    if (client.state() == tickwire::ClientState::playing) {
      const tickwire::ClientStats stats = client.stats();
      title = "tanks: " + std::to_string(scores_[client.id()]) + " wrecked, " +
              std::to_string(stats.round_trip / std::chrono::milliseconds{1}) + " ms, " +
              std::to_string(std::lround(stats.loss_down * 100)) + "% loss, " +
              std::to_string(stats.corrections) + " corrections";
    }
    glfwSetWindowTitle(window_, title.c_str());
  }

  // Starts an effect when a displayed tank's `shots` or `warp` counter changes. Each effect then
  // appears exactly once, in step with the tank.
  void start_effects(const std::vector<tickwire::Sighting<Hull>>& tanks, const Arena& arena) {
    std::erase_if(flashes_, [](const Flash& flash) { return glfwGetTime() > flash.start + 0.3; });

    std::map<tickwire::EntityId, Hull> shown;
    for (const auto& [id, hull] : tanks) {
      shown[id] = hull;
      if (!shown_.contains(id)) continue;

      if (hull.warp != shown_[id].warp) {
        flashes_.push_back({shown_[id]});
      } else if (hull.shots != shown_[id].shots) {
        float length = shot_distance(hull, arena);
        for (const auto& [other_id, other] : tanks) {
          if (other_id == id) continue;
          length = std::min(length, shot_distance(hull, Circle{other.x, other.y, hull_radius}));
        }
        flashes_.push_back({hull, length});
      }
    }
    shown_ = std::move(shown);
  }

  static void draw_flash(const Flash& flash) {
    const auto age = static_cast<float>(glfwGetTime() - flash.start);
    if (flash.length == 0) return disc({flash.from.x, flash.from.y, 2 + 12 * age}, {1, 0.5F, 0.1F});
    box(flash.from, {0, -0.15F, flash.length, 0.15F}, {1, 1, 0.8F - 2 * age});
  }

  static void draw_tank(const Hull& hull, bool own) {
    const Colour dark{0.13F, 0.13F, 0.13F};
    box(hull, {-2, -1.7F, 2, 1.7F}, dark);
    box(hull, {-1.8F, -1.1F, 1.8F, 1.1F}, own ? Colour{0.2F, 0.5F, 1} : Colour{0.85F, 0.25F, 0.2F});
    box(hull, {0, -0.25F, 3.2F, 0.25F}, dark);
    disc({hull.x, hull.y, 0.8F}, dark);
    for (int i = 0; i < hull.armour; ++i) disc({hull.x + i - 1, hull.y + 3.4F, 0.4F}, {1, 1, 1});
  }

  /// Draws a rectangle in the hull's frame. `sides` are its back, right, front and left edges.
  static void box(const Hull& hull, const std::array<float, 4>& sides, const Colour& colour) {
    glPushMatrix();
    glTranslatef(hull.x, hull.y, 0);
    glRotatef(hull.heading * 360 / full_turn, 0, 0, 1);
    glColor3fv(colour.data());
    glRectf(sides[0], sides[1], sides[2], sides[3]);
    glPopMatrix();
  }

  static void disc(const Circle& circle, const Colour& colour) {
    glColor3fv(colour.data());
    glBegin(GL_TRIANGLE_FAN);
    for (int i = 0; i < 64; ++i) {
      glVertex2f(circle.x + circle.radius * std::cos(i * full_turn / 64),
                 circle.y + circle.radius * std::sin(i * full_turn / 64));
    }
    glEnd();
  }

  GLFWwindow* window_ = nullptr;
  double next_title_ = 0;
  std::map<tickwire::EntityId, int> scores_;
  std::map<tickwire::EntityId, Hull> shown_;
  std::vector<Flash> flashes_;
};

}  // namespace tanks
