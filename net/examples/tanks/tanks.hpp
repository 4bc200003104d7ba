// Tanks in an arena, seen from above: what both the server and the clients know of the game.
#pragma once

#include <tickwire/game.hpp>

#include "records.hpp"

namespace tanks {

inline constexpr float hull_radius = 2;
inline constexpr float top_speed = 12;

struct Tanks : tickwire::GameDefaults {
  static constexpr std::string_view name = "tanks";
  static constexpr int tick_rate = 30;
  static constexpr int snapshot_rate = 15;
  /// Places are in decimetres.
  static constexpr std::int32_t view_range = 1000;

  using Input = Controls;
  using Player = Tank;
  using Entity = Hull;
  using Map = Arena;
  using Message = Wreck;

  static void move(Tank& tank, const Controls& controls, const tickwire::Level<Tanks>& level);
  static Hull body(const Tank& tank) { return tank; }
  static Hull blend(const Hull& from, const Hull& to, tickwire::Fraction progress);
  static tickwire::Place place(const Hull& hull);

  /// Two builds may round differently, which is no reason to correct.
  static double error(const Tank& predicted, const Tank& actual);
  static constexpr double tolerance = 0.01;
};

}  // namespace tanks
