// The authoritative side: a game's Rules, the World that they act on, and the Server that runs
// them. One thread at a time may use a Server, and every hook runs on it.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tickwire/detail/server_glue.hpp"
#include "tickwire/game.hpp"
#include "tickwire/server_types.hpp"

namespace tickwire {

template <Game G>
class Server;

/// The server's state, as hooks and the host see it. It lives as long as its Server.
template <Game G>
class World {
 public:
  using Player = typename G::Player;
  using Entity = typename G::Entity;
  using Message = typename G::Message;

  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] Tick tick() const { return core_->tick(); }
  [[nodiscard]] Level<G> level() { return {map_, core_->patches()}; }

  /// Those in play, in order of arrival. Valid until the hook returns, or outside a hook until the
  /// next `update`.
  [[nodiscard]] std::span<const Seat> seats() const { return core_->seats(); }

  /// A seat's player, from the end of `join` to the end of `leave`. The reference lasts as long. A
  /// change reaches its client as a correction, or as a warp. Any other id throws.
  [[nodiscard]] Player& player(EntityId id) { return players_.at(index(id)).value(); }
  [[nodiscard]] bool is_player(EntityId id) const {
    return index(id) < players_.size() && players_[index(id)].has_value();
  }

  /// Empty once the client is gone for good.
  [[nodiscard]] std::optional<ConnectionStats> connection(ClientId client) const {
    return core_->connection(client);
  }

  /// Adds an entity that is not a player. Empty when all 65,535 ids are in use.
  std::optional<EntityId> spawn(const Entity& entity) {
    const std::optional<EntityId> id = core_->reserve_entity();
    if (id) set(*id, entity);
    return id;
  }
  /// For what `spawn` made. A player's entity follows from its `body` on each tick.
  void set(EntityId id, const Entity& entity) {
    core_->set_entity(id, detail::to_words(entity), G::place(entity), detail::warp_of(entity));
  }
  void despawn(EntityId id) { core_->remove_entity(id); }

  /// A copy of every entity as clients get it, with players as of the end of the last tick.
  [[nodiscard]] std::vector<Sighting<Entity>> entities() const {
    std::vector<Sighting<Entity>> all;
    for (const EntityId id : core_->entity_ids()) {
      all.push_back({id, detail::from_words<Entity>(core_->entity(id))});
    }
    return all;
  }

  /// For `act`: the other entities as this seat's client showed them when it made the command. Goes
  /// back at most 1 s, and no further than that client's measured delay explains. Those that have
  /// gone since are left out.
  [[nodiscard]] std::vector<Sighting<Entity>> rewound(Seat seat) const {
    std::vector<Sighting<Entity>> seen;
    for (const detail::SamplePair& pair : core_->rewound(seat)) {
      seen.push_back({pair.id, detail::interpolate<G>(pair)});
    }
    return seen;
  }

  /// Messages arrive once and in order, across resumes too. Each call serializes once, however many
  /// clients it names. Throws std::length_error past `max_message_bytes`.
  void send(std::span<const ClientId> clients, const Message& message) {
    core_->send(clients, detail::to_payload(message));
  }
  void send(ClientId client, const Message& message) { send({&client, 1}, message); }
  void broadcast(const Message& message) { core_->broadcast(detail::to_payload(message)); }

  /// Takes effect after the current hook has returned. Earlier messages are delivered as by `stop`.
  void kick(ClientId client, std::string_view reason) { core_->kick(client, reason); }

 private:
  friend Server<G>;
  friend detail::ServerGlue<G>;

  explicit World(typename G::Map map) : map_{std::move(map)} {}
  static std::size_t index(EntityId id) { return static_cast<std::size_t>(id); }

  typename G::Map map_;
  std::unique_ptr<detail::ServerCore> core_;
  std::deque<std::optional<Player>> players_;
};

/// What a game does on the server alone. A tick applies each client's commands (`move`, then
/// `act`), calls `step`, and sends snapshots.
///
/// Copy what you keep of an argument: only the World outlives the call. No hook may call the
/// Server's `update`. A BadMessage from `admit` or `hear` costs that client its connection. Any
/// other exception leaves through `update`, and the Server is then fit only to be destroyed.
template <Game G>
class Rules {
 public:
  virtual ~Rules() = default;

  /// The fixed level data. Asked once, before `start`.
  virtual typename G::Map map() { return {}; }

  /// Makes the first patches and entities.
  virtual void start(World<G>& /*world*/) {}

  /// A reason to refuse a player or a partner, which their client is told. A resume is not asked.
  virtual std::optional<std::string> admit(World<G>& /*world*/, const Applicant& /*who*/,
                                           const typename G::Hello& /*hello*/) {
    return std::nullopt;
  }

  /// Makes an admitted player. The seat can be sent messages, but is not yet among `seats()`.
  /// `World::connection` gives its address and key.
  virtual typename G::Player join(World<G>& world, Seat seat, const typename G::Hello& hello) = 0;

  /// The player is gone for good, and already out of `seats()`. May follow `away`.
  virtual void leave(World<G>& /*world*/, Seat /*seat*/, Departure /*why*/) {}

  /// After 12 s of silence a player is out of play and unseen, and has 60 s to come `back`.
  virtual void away(World<G>& /*world*/, Seat /*seat*/) {}
  virtual void back(World<G>& /*world*/, Seat /*seat*/) {}

  /// One command's effects on others. `move` has just run, on a player who was `before`.
  virtual void act(World<G>& /*world*/, Seat /*seat*/, const typename G::Input& /*input*/,
                   const typename G::Player& /*before*/) {}

  /// All that moves by itself.
  virtual void step(World<G>& /*world*/) {}

  virtual void hear(World<G>& /*world*/, ClientId /*client*/,
                    const typename G::Request& /*request*/) {}

  /// Asked for each snapshot. It must not change the world.
  virtual typename G::Status status(World<G>& /*world*/, ClientId /*client*/) { return {}; }
};

/// The caller owns the loop:
///
///     while (!server.stopped()) {
///       server.wait();
///       server.update();
///     }
template <Game G>
class Server final {
 public:
  /// `rules` must outlive the server. Throws Error if the port cannot be had.
  explicit Server(Rules<G>& rules, const ServerOptions& options = {})
      : Server{rules, options, system_platform()} {}
  /// For the library's own simulated machines.
  Server(Rules<G>& rules, const ServerOptions& options, Platform& platform)
      : glue_{rules, &world_}, world_{rules.map()} {
    world_.core_ = detail::make_server_core(detail::describe<G>(), glue_, options, platform);
    rules.start(world_);
  }

  /// Reads what has arrived, and runs a tick if one is due. Never blocks.
  void update() { core().update(); }

  /// Blocks until `update` has work: for one tick at most.
  void wait() { core().wait(); }
  /// On std::chrono::steady_clock, for a caller who does its own waiting.
  [[nodiscard]] Time next_tick() const { return core().next_tick(); }

  /// Delivers the messages sent so far, and tells every client why. Keep updating until `stopped`,
  /// which takes a second at most: what a link cannot carry in that time is lost. A server that is
  /// destroyed without this calls no `leave`.
  void stop(std::string_view reason) { core().stop(reason); }
  [[nodiscard]] bool stopped() const { return core().stopped(); }

  /// What the socket is bound to, with the real port if 0 was asked for.
  [[nodiscard]] Address address() const { return core().address(); }
  [[nodiscard]] ServerStats stats() const { return core().stats(); }

  /// For the host, between updates.
  [[nodiscard]] World<G>& world() { return world_; }

 private:
  friend detail::TestAccess;

  [[nodiscard]] detail::ServerCore& core() const { return *world_.core_; }

  detail::ServerGlue<G> glue_;
  World<G> world_;
};

}  // namespace tickwire
