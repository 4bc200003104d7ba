// The keys ground.*: whether a tile stays as the digger left it.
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
    /// As last shown.
    std::optional<cubes::Height> height;
    tickwire::Duration when{};

    [[nodiscard]] std::optional<cubes::Height> height_in(const Client& client) const;
  };

  std::optional<Edit> attempt_;
  std::vector<Edit> recent_;
};

}  // namespace bots
