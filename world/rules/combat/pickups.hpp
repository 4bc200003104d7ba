// What enemies drop. Exactly one player gets each.
#pragma once

#include <vector>

#include "world/rules/spawn_points.hpp"

namespace cubes {

class Pickups {
 public:
  explicit Pickups(Stage& stage) : stage_{stage} {}

  /// `kind` is a heart or a spark.
  void drop(Kind kind, Spot spot);
  void step();
  void clear();

 private:
  struct Pickup {
    EntityId id{};
    Entity entity;
    Tick gone_at = 0;
  };

  /// False once it is gone.
  bool offer(Pickup& pickup);

  Stage& stage_;
  std::vector<Pickup> lying_;
};

}  // namespace cubes
