// The base of the classes that observe one bot's client and fill in the game's own report keys.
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

  /// Called before and after each predicted tick. No server data is applied between the two calls.
  virtual void before_move(const Client& /*client*/, const cubes::Player& /*self*/,
                           const cubes::Input& /*input*/) {}
  virtual void after_move(const Client& /*client*/) {}

  virtual void after_update(const Client& /*client*/) {}
  virtual void on_frame(const Client& /*client*/) {}

  /// False while a measurement still waits for a result from the server.
  [[nodiscard]] virtual bool settled() const { return true; }
  /// Called when no more results will arrive, to count those that are still pending.
  virtual void finish() {}

 protected:
  [[nodiscard]] tickwire::Duration now() const { return meter_.now(); }
  void count(std::string_view key) { meter_.count(key, now()); }

  tickwire::Meter& meter_;
};

}  // namespace bots
