// What only the server decides: where tanks start, and whom a shot hits.
#pragma once

#include <tickwire/server.hpp>

#include "tanks.hpp"

namespace tanks {

inline constexpr std::uint8_t full_armour = 3;

class TankRules : public tickwire::Rules<Tanks> {
 public:
  using World = tickwire::World<Tanks>;

  Arena map() override;
  Tank join(World& world, tickwire::Seat seat, const tickwire::Nothing& hello) override;
  void act(World& world, tickwire::Seat seat, const Controls& controls,
           const Tank& before) override;

 private:
  Tank spawn();

  std::uint8_t spawns_ = 0;
};

}  // namespace tanks
