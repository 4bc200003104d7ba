// The behaviour `play`, in ball mode.
#pragma once

#include <optional>
#include <span>

#include "net/base/random.hpp"
#include "world/bots/tactic.hpp"

namespace bots {

/// Gets ready, then plays football. The team's best placed player goes for the ball, the last one
/// defends, and the others follow the play. Like a person, a bot changes direction only a few times
/// a second, needs a moment to react to a touch, and aims imperfectly.
class BallTactic final : public Tactic {
 public:
  explicit BallTactic(std::uint64_t seed) : random_{seed} {}

  cubes::Input next(const View& view, const cubes::Player& self) override;

 private:
  struct Ball {
    cubes::Point at;
    /// Per tick.
    cubes::Point speed;
  };

  static cubes::Point destination(const cubes::Player& self, const Ball& ball,
                                  std::span<const cubes::Sighting> entities);
  void kick(const cubes::Player& self, const Ball& ball, std::span<const cubes::Sighting> entities,
            cubes::Input& input);

  tickwire::Random random_;
  std::optional<cubes::Entity> last_ball_;
  int ticks_since_touch_ = 0;
  std::optional<cubes::Angle> heading_;
  int ticks_to_decision_ = 0;
  /// Whether to push the ball along for now, instead of kicking it from far out.
  bool dribbles_ = false;
};

}  // namespace bots
