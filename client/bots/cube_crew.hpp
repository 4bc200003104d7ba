// The cube game's bots, as the lab runs them in virtual or real time.
#pragma once

#include <string>
#include <vector>

#include "client/bots/metrics/chat_metrics.hpp"
#include "client/bots/metrics/mission_metrics.hpp"
#include "client/bots/metrics/pickup_metrics.hpp"
#include "tickwire/lab.hpp"
#include "world/shared/game.hpp"

namespace bots {

class CubeBot;

struct Introduction {
  /// One bot's name, or the stem of many.
  std::string name = "Bot";
  /// Each says this once, on joining.
  std::string greeting;
};

/// What the bots of one run share.
struct Company {
  Introduction introduction;
  ChatBook chat;
  MissionGauge::Record mission;
  std::vector<CubeBot*> bots;
};

/// Serves one run.
class Crew final : public tickwire::Crew<cubes::Cubes> {
 public:
  explicit Crew(Introduction introduction = {}) : company_{std::move(introduction)} {}

  std::unique_ptr<tickwire::Bot<cubes::Cubes>> make_bot(const tickwire::Role& role) override;
  [[nodiscard]] tickwire::Vocabulary vocabulary() const override;
  void referee(tickwire::World<cubes::Cubes>& world, tickwire::Meter& meter) override;
  [[nodiscard]] bool settled() const override;
  void finish() override;

 private:
  Company company_;
  PickupReferee pickups_;
};

}  // namespace bots
