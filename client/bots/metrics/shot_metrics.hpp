// Report keys shots.*: checks that the server confirms the hits that the shooter saw.
#pragma once

#include <optional>
#include <vector>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class ShotMetrics final : public BotMetrics {
 public:
  using BotMetrics::BotMetrics;

  void before_move(const Client& client, const cubes::Player& self,
                   const cubes::Input& input) override;
  void after_move(const Client& client) override;
  void after_update(const Client& client) override;
  [[nodiscard]] bool settled() const override { return pending_.empty(); }
  void finish() override;

 private:
  /// A shot that hit in the shooter's view.
  struct TrackedShot {
    /// The predicted state just after the shot.
    cubes::Player shooter;
    tickwire::Duration when{};
  };

  /// Counts the shot and returns true, unless the server's verdict is still pending.
  bool try_count(const TrackedShot& shot, const cubes::Player& confirmed,
                 const cubes::ShotResults& verdicts);

  std::optional<std::uint8_t> shots_before_;
  std::vector<cubes::Sighting> view_;
  std::vector<TrackedShot> pending_;
};

}  // namespace bots
