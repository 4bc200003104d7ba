// The behaviour `play`, in arena mode.
#pragma once

#include <optional>
#include <span>

#include "net/base/random.hpp"
#include "world/bots/steering.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

/// Gets ready, then hunts opponents and collects pickups. So that a person can beat it, it reacts
/// slowly, pauses between attacks and aims imperfectly.
class ArenaTactic final : public Tactic {
 public:
  explicit ArenaTactic(std::uint64_t seed);

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  using Sightings = std::span<const cubes::Sighting>;

  void decide(const View& view, const cubes::Player& self, cubes::Input& input);
  /// Empty to stand still.
  [[nodiscard]] std::optional<cubes::Angle> choose_heading(const cubes::Map& map,
                                                           const cubes::MatchStatus& match,
                                                           const cubes::Player& self,
                                                           Sightings entities,
                                                           const cubes::Sighting* opponent) const;
  void attack(const cubes::Player& self, const cubes::Entity& victim, cubes::Input& input);

  tickwire::Random random_;
  Steering steering_;
  /// The distance at which this bot likes to fight. Some are close enough to use the sword.
  cubes::Fixed fighting_range_;
  int side_ = 1;
  std::optional<cubes::Angle> heading_;
  int ticks_to_decision_ = 0;
  int decisions_to_attack_;
};

}  // namespace bots
