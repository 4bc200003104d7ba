// The game's plain structs, and how each is read from and written to its schema.
#pragma once

#include <tickwire/types.hpp>
#include <vector>

#include "tanks.capnp.h"

namespace tanks {

struct Controls {
  float throttle = 0;
  float steering = 0;
  bool fire = false;

  using Schema = schema::Controls;
  static Controls read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Hull {
  float x = 0;
  float y = 0;
  float heading = 0;
  /// A counter, so that a replay never shows a shot twice.
  std::uint8_t shots = 0;
  std::uint8_t armour = 0;
  std::uint8_t warp = 0;

  using Schema = schema::Hull;
  static Hull read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Tank : Hull {
  float speed = 0;
  std::uint8_t reload_ticks = 0;

  using Schema = schema::Tank;
  static Tank read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Arena {
  struct Pillar {
    float x = 0;
    float y = 0;
    float radius = 0;
  };

  float radius = 0;
  std::vector<Pillar> pillars;

  using Schema = schema::Arena;
  static Arena read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

struct Wreck {
  tickwire::EntityId shooter{};
  tickwire::EntityId victim{};

  using Schema = schema::Wreck;
  static Wreck read(Schema::Reader from);
  void write(Schema::Builder to) const;
};

}  // namespace tanks
