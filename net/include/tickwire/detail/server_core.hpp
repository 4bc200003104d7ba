// The two interfaces between the Server<G> template and the server's core, which is compiled once
// for all games. server.hpp documents the methods.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/detail/physics_core.hpp"
#include "tickwire/detail/platform.hpp"
#include "tickwire/detail/records.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire::detail {

struct PlayerBody {
  Seat seat;
  BodyWords body{};
};

/// Calls from the core into the game.
class ServerHooks {
 public:
  virtual ~ServerHooks() = default;

  virtual PayloadWriter map() = 0;
  virtual std::optional<std::string> admit(const Applicant& who, PayloadReader hello) = 0;
  virtual std::optional<std::string> admit_without_player(const Applicant& who,
                                                          PayloadReader hello) = 0;
  virtual std::optional<std::string> admit_spectator(const Applicant& who, PayloadReader hello) = 0;
  virtual void join_spectator(ClientId client, PayloadReader hello) = 0;
  virtual void leave_spectator(ClientId client, Departure why) = 0;
  virtual void join(Seat seat, PayloadReader hello) = 0;
  virtual void leave(Seat seat, Departure why) = 0;
  virtual void away(Seat seat) = 0;
  virtual void back(Seat seat) = 0;
  virtual void hear(ClientId client, PayloadReader request) = 0;

  /// Runs the game's `read` on each Input, which may throw BadMessage.
  virtual void check_inputs(Words inputs) = 0;
  /// Runs `move`, then `Rules::act`.
  virtual void apply(Seat seat, Words input) = 0;
  virtual void read_bot_controls(Seat seat, std::span<Word> input) = 0;
  virtual void step() = 0;
  virtual Interest interest(Seat viewer, EntityId id, Words entity) = 0;

  /// Passes each player's `body` to `ServerCore::set_entity`.
  virtual void publish_players() = 0;
  virtual void write_player(EntityId id, std::span<Word> out) = 0;
  virtual void write_status(ClientId client, std::span<Word> out) = 0;
  virtual void write_spectator_status(std::span<Word> out) = 0;

  /// The players in play that have a shared body.
  virtual std::vector<PlayerBody> player_bodies() = 0;
  virtual std::vector<BodySpawn> step_bodies(BodyRows& rows) = 0;
  virtual void set_player_body(EntityId id, const BodyWords& body) = 0;
  /// Draws a body on its entity, which is empty for a new one, and calls `ServerCore::set_entity`.
  virtual void draw_body(EntityId id, const BodyWords& body, Words entity) = 0;
};

/// Calls from Server<G> and World<G> into the core.
class ServerCore {
 public:
  virtual ~ServerCore() = default;

  virtual void update() = 0;
  virtual void wait() = 0;
  [[nodiscard]] virtual Time next_tick() const = 0;
  virtual void stop(std::string_view reason) = 0;
  [[nodiscard]] virtual bool stopped() const = 0;
  virtual void reconfigure(const ServerOptions& options) = 0;
  [[nodiscard]] virtual Address address() const = 0;
  [[nodiscard]] virtual std::string fingerprint() const = 0;
  [[nodiscard]] virtual ServerStats stats() const = 0;
  [[nodiscard]] virtual std::optional<std::string> recording_failure() const = 0;

  [[nodiscard]] virtual Tick tick() const = 0;
  [[nodiscard]] virtual std::span<const Seat> seats() const = 0;
  [[nodiscard]] virtual std::optional<ConnectionStats> connection(ClientId client) const = 0;
  [[nodiscard]] virtual std::vector<ClientId> clients_without_player() const = 0;
  virtual Patches& patches() = 0;
  virtual void map_changed() = 0;
  virtual std::optional<Seat> add_bot(const PayloadWriter& hello) = 0;

  virtual std::optional<EntityId> reserve_entity() = 0;
  virtual void set_entity(EntityId id, Words words, Place place, std::uint32_t warp) = 0;
  virtual void remove_entity(EntityId id) = 0;
  [[nodiscard]] virtual Words entity(EntityId id) const = 0;
  [[nodiscard]] virtual std::vector<EntityId> entity_ids() const = 0;
  virtual std::span<const SamplePair> rewound(Seat seat) = 0;
  virtual void warn_of_set_on_player() = 0;
  virtual void set_shared_body(EntityId id, const BodyWords& body) = 0;
  /// Null unless the entity is a shared body, and not a player.
  [[nodiscard]] virtual const BodyWords* shared_body(EntityId id) const = 0;
  virtual void use_interest_hook(bool use) = 0;
  /// A null `value` removes the detail.
  virtual void set_detail(EntityId id, Audience audience, const PayloadWriter& value) = 0;

  virtual void send(std::span<const ClientId> clients, const PayloadWriter& message) = 0;
  virtual void broadcast(const PayloadWriter& message) = 0;
  virtual void send_to_spectators(const PayloadWriter& message) = 0;
  virtual bool send_blob(ClientId client, std::shared_ptr<const Blob> blob) = 0;
  virtual void mark(std::uint8_t kind, std::string_view text) = 0;
  virtual void kick(ClientId client, std::string_view reason) = 0;
};

[[noreturn]] void throw_not_a_player(EntityId id);

std::unique_ptr<ServerCore> make_server_core(const GameInfo& game, ServerHooks& hooks,
                                             const ServerOptions& options, Platform& platform);

}  // namespace tickwire::detail
