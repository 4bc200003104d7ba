// The interfaces between the lab's templates and its core, which is compiled once for all games.
// lab.hpp documents the methods.
#pragma once

#include <capnp/schema.h>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tickwire/detail/client_core.hpp"
#include "tickwire/detail/observer.hpp"
#include "tickwire/detail/server_core.hpp"
#include "tickwire/lab_types.hpp"
#include "tickwire/report.hpp"

namespace tickwire::detail {

/// A client and the bot that controls it.
class BotClient {
 public:
  virtual ~BotClient() = default;

  virtual ClientCore& core() = 0;
  /// If `acting` is false, the client sends empty input instead of asking the bot.
  virtual void update(bool acting) = 0;
  virtual void look() = 0;
  virtual void ended() = 0;
  virtual void attach_observer(Observer& observer) = 0;
};

/// Calls from the core into the game's Crew.
class LabHooks {
 public:
  virtual ~LabHooks() = default;

  [[nodiscard]] virtual Vocabulary vocabulary() const = 0;
  virtual std::unique_ptr<BotClient> connect(const Role& role, const ClientOptions& options,
                                             Platform& platform) = 0;
  [[nodiscard]] virtual bool settled() const = 0;
  virtual void finish() = 0;
};

/// A serialization round trip of one record or message type: its `read`, then its `write`.
struct RoundTrip {
  capnp::StructSchema schema;
  /// Reads `from`, and writes the result to `to`.
  void (*message)(PayloadReader from, capnp::AnyPointer::Builder to) = nullptr;
  /// True if the round trip leaves the record unchanged. Fast enough to run on every record.
  bool (*is_lossless)(Words record) = nullptr;
  std::size_t words = 0;
};

/// The game's functions, with their types erased, for the checker.
struct GameUnderTest {
  GameInfo info;
  /// Indexed by Part. Empty for the types that the game does not use.
  std::array<std::optional<RoundTrip>, part_count> parts;
  /// The texts of the compiler warnings that the game's declarations cause.
  std::vector<std::string_view> mistakes;

  enum class MapSource { server, client };
  std::function<void(std::span<Word> player, Words input, MapSource map, Patches& patches)> move{};
  std::function<std::vector<BodySpawn>(BodyRows& rows, MapSource map, Patches& patches)> step{};
  /// The serialized entity of a player.
  std::vector<Word> (*body)(Words player) = nullptr;
  /// The position of a player's entity, before and after serialization.
  std::pair<Place, Place> (*places)(Words player) = nullptr;
};

/// The server of a simulation, with its game's types erased.
struct LabServer {
  std::shared_ptr<ServerCore> core;
  /// Calls `Crew::referee` with the server's World.
  std::function<void(Meter&)> referee;
  /// Updates the core, and returns how much virtual time the update took.
  std::function<Duration(ServerCore&)> update = [](ServerCore& server) {
    server.update();
    return Duration{};
  };
  /// Empty if the checker should not run on this server.
  std::function<GameUnderTest(Observer&)> attach_observer;
};

using ServerMaker = std::function<LabServer(const ServerOptions&, Platform&)>;

Report simulate(const Scenario& scenario, const ServerMaker& make_server, LabHooks& hooks,
                const RunOptions& options);
Report run_bots(const BotOptions& bots, LabHooks& hooks, const RunOptions& options);

}  // namespace tickwire::detail
