// The keys shots.*: whether the server agrees with what the shooter saw.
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
  /// One that hit in the shooter's view.
  struct Shot {
    /// As predicted just after it.
    cubes::Player shooter;
    tickwire::Duration when{};
  };

  /// Counts it, unless the server has yet to say.
  bool try_count(const Shot& shot, const cubes::Player& confirmed, const cubes::Verdicts& verdicts);

  std::optional<std::uint8_t> shots_before_;
  std::vector<cubes::Sighting> view_;
  std::vector<Shot> pending_;
};

}  // namespace bots
