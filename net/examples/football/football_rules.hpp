// The rules that run only on the server: teams, names, goals and the fog.
#pragma once

#include <tickwire/server.hpp>

#include "football.hpp"

namespace football {

/// A player sees the ball and their team at any distance, but opponents only this far.
inline constexpr float fog_distance = 15;

class FootballRules : public tickwire::Rules<Football> {
 public:
  using World = tickwire::World<Football>;

  tickwire::EntityId ball{};

  void start(World& world) override {
    ball = world.spawn({}).value();
    world.set_shared_body(ball, {.kind = Kind::ball});

    // Shared prediction obeys this too: a client is never sent the body of a hidden entity.
    world.set_interest([&world](tickwire::Seat viewer, tickwire::EntityId, const Marker& marker) {
      const Footballer& own = world.player(viewer.id);
      const bool in_fog = marker.kind == Kind::player && marker.team != own.team &&
                          distance(own, marker) > fog_distance;
      return in_fog ? tickwire::Interest::hidden() : tickwire::Interest::always();
    });
  }

  Footballer join(World& world, tickwire::Seat seat, const Name& name) override {
    world.set_detail(seat.id, name);
    const int index = joined_++;
    const int team = index % 2;
    return {{.x = team == 0 ? -10.0F : 10.0F, .y = static_cast<float>(index / 2 % 8 * 2)}, team};
  }

  /// Only the server scores, so no client ever shows a goal that it merely predicted.
  void step(World& world) override {
    const Disc disc = world.shared_body(ball).value();
    if (std::abs(disc.x) < world.level().map().half_length) return;
    ++score_.goals.at(disc.x > 0 ? 0 : 1);
    world.set_shared_body(ball, {.kind = Kind::ball, .warp = std::uint8_t(disc.warp + 1)});
  }

  Score status(World&, tickwire::ClientId) override { return score_; }

 private:
  Score score_;
  int joined_ = 0;
};

}  // namespace football
