// Watches one bot's client, and adds to the game's own keys of the report.
#pragma once

#include "tickwire/client.hpp"
#include "tickwire/lab_types.hpp"
#include "world/shared/game.hpp"

namespace bots {

using Client = tickwire::Client<cubes::Cubes>;

class BotMetrics {
 public:
  explicit BotMetrics(tickwire::Meter& meter) : meter_{meter} {}
  virtual ~BotMetrics() = default;

  /// Around the prediction of one tick. Nothing from the server comes between the two.
  virtual void before_move(const Client& /*client*/, const cubes::Player& /*self*/,
                           const cubes::Input& /*input*/) {}
  virtual void after_move(const Client& /*client*/) {}

  virtual void after_update(const Client& /*client*/) {}
  virtual void on_frame(const Client& /*client*/) {}

  /// Whether it has heard the outcome of all that it waits for.
  [[nodiscard]] virtual bool settled() const { return true; }
  /// No more will be heard.
  virtual void finish() {}

 protected:
  [[nodiscard]] tickwire::Duration now() const { return meter_.now(); }
  void count(std::string_view key) { meter_.count(key, now()); }

  tickwire::Meter& meter_;
};

}  // namespace bots
