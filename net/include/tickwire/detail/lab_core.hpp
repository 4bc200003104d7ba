// The interface between the lab's typed skin and its compiled core. lab.hpp documents the meaning.
#pragma once

#include <capnp/schema.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "tickwire/detail/client_core.hpp"
#include "tickwire/detail/observer.hpp"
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
  virtual void attach_observer(Observer& observer) = 0;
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

/// A part's `read`, followed by its `write`.
struct RoundTrip {
  capnp::StructSchema schema;
  void (*message)(PayloadReader from, capnp::AnyPointer::Builder to) = nullptr;
  /// The same, but quick enough for every record of a run.
  bool (*keeps)(Words record) = nullptr;
  std::size_t words = 0;
};

/// What the checker may ask of a game.
struct GameUnderTest {
  GameInfo info;
  /// By Part. Empty for those that the game lacks.
  std::array<std::optional<RoundTrip>, part_count> parts;

  enum class MapOf { server, client };
  std::function<void(std::span<Word> player, Words input, MapOf map, Patches& patches)> move{};
  /// A player's entity, as written.
  std::vector<Word> (*body)(Words player) = nullptr;
  /// Where that entity is, before the wire and after it.
  std::pair<Place, Place> (*places)(Words player) = nullptr;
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
  /// Empty for a server that is not to be checked.
  std::function<GameUnderTest(Observer&)> attach_observer;
};

using ServerMaker = std::function<LabServer(const ServerOptions&, Platform&)>;

Report simulate(const Scenario& scenario, const ServerMaker& make_server, LabHooks& hooks,
                const RunOptions& options);
Report run_bots(const BotOptions& bots, LabHooks& hooks, const RunOptions& options);

}  // namespace tickwire::detail
