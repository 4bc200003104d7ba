// Report keys ground.*: checks that an edited tile keeps its predicted height.
#pragma once

#include <optional>
#include <vector>

#include "client/bots/metrics/bot_metrics.hpp"

namespace bots {

class GroundMetrics final : public BotMetrics {
 public:
  using BotMetrics::BotMetrics;

  void before_move(const Client& client, const cubes::Player& self,
                   const cubes::Input& input) override;
  void after_move(const Client& client) override;
  void after_update(const Client& client) override;

 private:
  struct Edit {
    cubes::Land land{};
    cubes::Tile tile;
    /// The height that the client last showed.
    std::optional<cubes::Height> height;
    tickwire::Duration when{};

    [[nodiscard]] std::optional<cubes::Height> height_in(const Client& client) const;
  };

  std::optional<Edit> attempt_;
  std::vector<Edit> recent_;
};

}  // namespace bots
