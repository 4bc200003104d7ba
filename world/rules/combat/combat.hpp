// Resolves players' swings and shots with lag compensation, against what the attacker saw.
#pragma once

#include "world/rules/enemies/enemies.hpp"

namespace cubes {

class Combat {
 public:
  Combat(GameContext& context, HealthSystem& health, Enemies& enemies)
      : context_{context}, health_{health}, enemies_{enemies} {}

  void swing(Seat seat);
  void shoot(Seat seat);

 private:
  struct Weapon;

  /// False if the victim has died, warped, left or been shielded since the attacker saw it.
  bool hit_victim(Seat attacker, const Sighting& victim, const Weapon& weapon);

  GameContext& context_;
  HealthSystem& health_;
  Enemies& enemies_;
};

}  // namespace cubes
