// The authoritative side: a game's Rules, the World that they act on, and the Server that runs
// them. One thread at a time may use a Server, and every hook runs on it.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tickwire/detail/server_core.hpp"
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

  /// Those in play, in order of arrival. Valid until the hook returns.
  [[nodiscard]] std::span<const Seat> seats() const { return core_->seats(); }

  /// A seat's player, from the end of `join` to the end of `leave`. A change reaches its client as
  /// a correction, or as a warp.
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
    for (const detail::Bracket& bracket : core_->rewound(seat)) {
      seen.push_back({bracket.id, detail::blend_bracket<G>(bracket)});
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

  /// Takes effect after the current hook has returned.
  void kick(ClientId client, std::string_view reason) { core_->kick(client, reason); }

 private:
  friend class Server<G>;

  explicit World(typename G::Map map) : map_{std::move(map)} {}
  static std::size_t index(EntityId id) { return static_cast<std::size_t>(id); }

  typename G::Map map_;
  std::unique_ptr<detail::ServerCore> core_;
  std::deque<std::optional<Player>> players_;
};

/// What a game does on the server alone. A tick applies each client's commands (`move`, then
/// `act`), calls `step`, and sends snapshots.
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

  /// Asked for each snapshot.
  virtual typename G::Status status(World<G>& /*world*/, ClientId /*client*/) { return {}; }
};

/// The caller owns the loop:
///
///     while (!server.stopped()) {
///       server.wait();
///       server.update();
///     }
template <Game G>
class Server final : private detail::ServerHooks {
 public:
  /// `rules` and `platform` must outlive the server. Throws Error if the port cannot be had.
  explicit Server(Rules<G>& rules, const ServerOptions& options = {},
                  Platform& platform = system_platform())
      : rules_{rules}, world_{rules.map()} {
    world_.core_ = detail::make_server_core(detail::describe<G>(), *this, options, platform);
    rules_.start(world_);
  }

  /// Reads what has arrived, and runs a tick if one is due. Never blocks.
  void update() { core().update(); }

  /// Blocks until `update` has work: for one tick at most.
  void wait() { core().wait(); }
  [[nodiscard]] Time next_tick() const { return core().next_tick(); }

  /// Tells every client why. Keep updating until `stopped`, which takes a second at most.
  void stop(std::string_view reason) { core().stop(reason); }
  [[nodiscard]] bool stopped() const { return core().stopped(); }

  /// What the socket is bound to, with the real port if 0 was asked for.
  [[nodiscard]] Address address() const { return core().address(); }
  [[nodiscard]] ServerStats stats() const { return core().stats(); }

  /// For the host, between updates.
  [[nodiscard]] World<G>& world() { return world_; }

  /// For the lab.
  [[nodiscard]] detail::ServerCore& core() const { return *world_.core_; }

 private:
  using Hello = typename G::Hello;
  using Input = typename G::Input;

  detail::PayloadWriter map() override { return detail::to_payload(world_.map_); }

  std::optional<std::string> admit(const Applicant& who, detail::PayloadReader hello) override {
    return rules_.admit(world_, who, detail::from_payload<Hello>(hello));
  }

  void join(Seat seat, detail::PayloadReader hello) override {
    const std::size_t index = World<G>::index(seat.id);
    if (world_.players_.size() <= index) world_.players_.resize(index + 1);
    world_.players_[index] = rules_.join(world_, seat, detail::from_payload<Hello>(hello));
  }

  void leave(Seat seat, Departure why) override {
    rules_.leave(world_, seat, why);
    world_.players_[World<G>::index(seat.id)].reset();
  }

  void away(Seat seat) override { rules_.away(world_, seat); }
  void back(Seat seat) override { rules_.back(world_, seat); }

  void hear(ClientId client, detail::PayloadReader request) override {
    rules_.hear(world_, client, detail::from_payload<typename G::Request>(request));
  }

  void check_inputs(detail::Words inputs) override { detail::check_records<Input>(inputs); }

  void apply(Seat seat, detail::Words words) override {
    const auto input = detail::from_words<Input>(words);
    typename G::Player& player = world_.player(seat.id);
    const typename G::Player before = player;
    Level<G> level = world_.level();

    G::move(player, input, level);
    rules_.act(world_, seat, input, before);
  }

  void step() override { rules_.step(world_); }

  void publish_bodies() override {
    for (const Seat seat : world_.seats()) world_.set(seat.id, G::body(world_.player(seat.id)));
  }

  void write_player(EntityId id, std::span<detail::Word> out) override {
    std::ranges::copy(detail::to_words(world_.player(id)), out.begin());
  }

  void write_status(ClientId client, std::span<detail::Word> out) override {
    std::ranges::copy(detail::to_words(rules_.status(world_, client)), out.begin());
  }

  Rules<G>& rules_;
  World<G> world_;
};

}  // namespace tickwire
