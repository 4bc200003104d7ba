// Creates the cube game's bots for the lab, in virtual or real time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/bots/metrics/ball_log.hpp"
#include "client/bots/metrics/chat_metrics.hpp"
#include "client/bots/metrics/mission_metrics.hpp"
#include "client/bots/metrics/pickup_metrics.hpp"
#include "tickwire/lab.hpp"
#include "world/shared/game.hpp"

namespace bots {

class CubeBot;

struct BotProfile {
  /// The name of a single bot, or the prefix of the names of several.
  std::string name = "Bot";
  /// A chat line that each bot sends once, after joining.
  std::string greeting;
  /// Whether the bots leave out the remarks that their behaviour would make.
  bool quiet = false;

  [[nodiscard]] std::string name_for(const tickwire::Role& role) const;
};

/// State that all the bots of one run share.
struct SharedState {
  BotProfile profile;
  ChatMetrics chat;
  MissionMetrics::Rounds mission;
  /// Set only in a simulation of ball mode.
  std::optional<BallLog> ball;
  int last_counted_match = 0;
  std::vector<CubeBot*> bots;
};

/// Use a new CubeCrew for each run.
class CubeCrew final : public tickwire::Crew<cubes::Cubes> {
 public:
  explicit CubeCrew(BotProfile profile = {}) : shared_{std::move(profile)} {}

  /// Adds the report keys ball.*, which need the referee. Call it before the run.
  void measure_ball() { shared_.ball.emplace(); }

  std::unique_ptr<tickwire::Bot<cubes::Cubes>> make_bot(const tickwire::Role& role) override;
  [[nodiscard]] tickwire::Vocabulary vocabulary() const override;
  void referee(tickwire::World<cubes::Cubes>& world, tickwire::Meter& meter) override;
  [[nodiscard]] bool settled() const override;
  void finish() override;

 private:
  SharedState shared_;
  PickupMetrics pickups_;
};

}  // namespace bots
