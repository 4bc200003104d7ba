// All the enemies, from their spawning to their drops.
#pragma once

#include <vector>

#include "world/rules/combat/pickups.hpp"
#include "world/rules/enemies/enemy.hpp"

namespace cubes {

class Horde {
 public:
  /// Enemies of one band turn on whoever hurts any of them. Strays leave when they lose their prey.
  using Band = int;
  static constexpr Band strays = -1;
  static constexpr std::size_t most_enemies = 400;

  Horde(Stage& stage, Wounds& wounds, Pickups& pickups)
      : stage_{stage}, wounds_{wounds}, pickups_{pickups}, embers_{stage, wounds} {}

  /// False if there is no room for another.
  bool spawn(Kind kind, Spot spot, Band band, std::optional<EntityId> prey = std::nullopt);
  [[nodiscard]] int living(Band band) const;

  /// A player's blow. False if the enemy is dead or gone.
  bool strike(EntityId id, const Blow& blow, Person& attacker);

  void step();
  /// Removes every enemy, ember and pickup.
  void clear();

 private:
  struct Soldier {
    EntityId id{};
    Band band = strays;
    Enemy enemy;
    /// Set once it is dead, and while it is a stray.
    std::optional<Tick> gone_at;
  };

  void drop_loot(const Entity& fallen);

  Stage& stage_;
  Wounds& wounds_;
  Pickups& pickups_;
  Embers embers_;
  /// In order of spawning, so that nothing depends on the ids that the library hands out.
  std::vector<Soldier> soldiers_;
  Grid pack_;
};

}  // namespace cubes
