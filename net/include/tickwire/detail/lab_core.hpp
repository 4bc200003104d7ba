// The interface between the lab's typed skin and its compiled core. lab.hpp documents the meaning.
#pragma once

#include <functional>
#include <memory>

#include "tickwire/detail/client_core.hpp"
#include "tickwire/detail/server_core.hpp"
#include "tickwire/lab_types.hpp"
#include "tickwire/report.hpp"

namespace tickwire::detail {

/// A client and the bot that plays it.
class BotClient {
 public:
  virtual ~BotClient() = default;

  virtual ClientCore& core() = 0;
  /// Unless it is `acting`, nothing is pressed.
  virtual void update(bool acting) = 0;
  virtual void look() = 0;
  virtual void ended() = 0;
};

/// What the core asks of the game.
class LabHooks {
 public:
  virtual ~LabHooks() = default;

  [[nodiscard]] virtual Vocabulary vocabulary() const = 0;
  virtual std::unique_ptr<BotClient> dial(const Role& role, const ClientOptions& options,
                                          Platform& platform) = 0;
  [[nodiscard]] virtual bool settled() const = 0;
  virtual void finish() = 0;
};

struct LabServer {
  std::shared_ptr<ServerCore> core;
  /// Shows the game its world.
  std::function<void(Meter&)> referee;
  /// Updates the core, and gives how long that keeps it busy in virtual time.
  std::function<Duration(ServerCore&)> update = [](ServerCore& server) {
    server.update();
    return Duration{};
  };
};

using ServerMaker = std::function<LabServer(const ServerOptions&, Platform&)>;

Report simulate(const Scenario& scenario, const ServerMaker& make_server, LabHooks& hooks,
                const RunOptions& options);
Report run_bots(const BotOptions& bots, LabHooks& hooks, const RunOptions& options);

}  // namespace tickwire::detail
