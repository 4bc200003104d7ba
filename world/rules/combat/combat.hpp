// Judges players' swings and shots against the world as each attacker saw it.
#pragma once

#include "world/rules/enemies/enemies.hpp"

namespace cubes {

class Combat {
 public:
  Combat(Stage& stage, Wounds& wounds, Horde& horde)
      : stage_{stage}, wounds_{wounds}, horde_{horde} {}

  void swing(Seat seat);
  void shoot(Seat seat);

 private:
  struct Weapon;

  /// False if the victim has died or gone since the attacker saw it.
  bool land_blow(Seat attacker, const Sighting& victim, const Weapon& weapon);

  Stage& stage_;
  Wounds& wounds_;
  Horde& horde_;
};

}  // namespace cubes
