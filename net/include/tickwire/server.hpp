// The authoritative server: a game's Rules, the World that they change, and the Server that runs
// them. Only one thread at a time may use a Server, and every hook runs on that thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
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

/// The server's game state, for the hooks of Rules and for the code that runs the Server. It lives
/// as long as its Server.
template <Game G>
class World {
 public:
  using Player = typename G::Player;
  using Entity = typename G::Entity;
  using Message = typename G::Message;

  using InterestHook = std::function<Interest(Seat viewer, EntityId id, const Entity& entity)>;
  using BotControls = std::function<typename G::Input(Seat seat)>;

  World(const World&) = delete;
  World& operator=(const World&) = delete;

  [[nodiscard]] Tick tick() const { return core_->tick(); }
  [[nodiscard]] Level<G> level() { return {map_, core_->patches()}; }
  /// Replaces the map for clients that join later. The others keep theirs, so change only what
  /// `move` does not read, such as a title.
  void set_map(typename G::Map map) {
    map_ = std::move(map);
    core_->map_changed();
  }

  /// The players in the game, in order of arrival, without those who are away. The span is valid
  /// until the current hook returns or, outside a hook, until the next `update`.
  [[nodiscard]] std::span<const Seat> seats() const { return core_->seats(); }

  /// The Player with a seat's id. It exists, and the reference is valid, from the end of `join` to
  /// the end of `leave`. Any other id throws std::out_of_range. The client cannot predict a change
  /// that you make here, so it sees a correction, or a warp if you also increment `warp`.
  [[nodiscard]] Player& player(EntityId id) {
    if (!is_player(id)) detail::throw_not_a_player(id);
    return *players_[index(id)];
  }
  [[nodiscard]] bool is_player(EntityId id) const {
    return index(id) < players_.size() && players_[index(id)].has_value();
  }

  /// Empty once the client's session has ended.
  [[nodiscard]] std::optional<ConnectionStats> connection(ClientId client) const {
    return core_->connection(client);
  }
  /// The spectators, and the clients that `Rules::admit_without_player` accepted.
  [[nodiscard]] std::vector<ClientId> clients_without_player() const {
    return core_->clients_without_player();
  }

  /// Adds a player that has no connection. On the next tick it joins, without `admit`. From then on
  /// each tick calls `controls`, and applies the input with `move` and `act`. `rewound` gives what
  /// the bot sees, and `kick` removes it. Returns no seat if the server is full.
  std::optional<Seat> add_bot(const typename G::Hello& hello, BotControls controls) {
    if (!controls) throw std::invalid_argument{"World::add_bot was given no controls"};
    const std::optional<Seat> seat = core_->add_bot(detail::to_payload(hello));
    if (seat) bots_[seat->id] = std::move(controls);
    return seat;
  }

  /// Adds an entity that is not a player. Returns no id if all 65,535 are in use.
  std::optional<EntityId> spawn(const Entity& entity) {
    const std::optional<EntityId> id = core_->reserve_entity();
    if (id) set(*id, entity);
    return id;
  }
  /// Updates an entity that `spawn` made. Not for players: the server sets their entities from
  /// `body` on each tick. For a player it does nothing, but the first such call prints a warning.
  void set(EntityId id, const Entity& entity) {
    if (is_player(id)) return core_->warn_of_set_on_player();
    publish(id, entity);
  }
  void despawn(EntityId id) { core_->remove_entity(id); }

  /// Makes an entity from `spawn` a shared body, or changes that body. From then on the game's
  /// shared `step` moves it, and its `draw` updates the entity. For a player this throws
  /// std::logic_error: change `player` instead.
  void set_shared_body(EntityId id, const detail::BodyOf<G>& body) {
    if (is_player(id)) throw std::logic_error{"World::set_shared_body was given a player"};
    core_->set_shared_body(id, detail::to_padded_words<detail::BodyWords>(body));
  }
  /// Empty for a player, and for an entity that is not a shared body.
  [[nodiscard]] std::optional<detail::BodyOf<G>> shared_body(EntityId id) const {
    const detail::BodyWords* const words = core_->shared_body(id);
    if (words == nullptr) return std::nullopt;
    return detail::from_words<detail::BodyOf<G>>(*words);
  }

  /// Lets `hook` decide what each player is sent, in place of `view_range` alone. For each
  /// snapshot, it is asked about the entities in range and those that the client has. It is asked
  /// about the rest of the viewer's space four times a second. It must not change the world.
  void set_interest(InterestHook hook) {
    core_->use_interest_hook(hook != nullptr);
    interest_ = std::move(hook);
  }

  /// Attaches a Detail to an entity, or to `whole_world`. An entity has at most one for its viewers
  /// and one for its owner. Clients get the latest when it changes and when the entity comes into
  /// view, and may skip earlier values. Throws std::length_error above `max_message_bytes`.
  void set_detail(EntityId id, const detail::DetailOf<G>& value,
                  Audience audience = Audience::viewers) {
    core_->set_detail(id, audience, detail::to_payload(value));
  }
  /// Removing an entity also clears its details.
  void clear_detail(EntityId id, Audience audience = Audience::viewers) {
    core_->set_detail(id, audience, nullptr);
  }

  /// A copy of every entity, quantised as clients receive it. Players' entities are included, as
  /// they were at the end of the last tick.
  [[nodiscard]] std::vector<Sighting<Entity>> entities() const {
    std::vector<Sighting<Entity>> all;
    for (const EntityId id : core_->entity_ids()) {
      all.push_back({id, detail::from_words<Entity>(core_->entity(id))});
    }
    return all;
  }

  /// Lag compensation, for hit tests in `Rules::act`. Returns the other entities as this seat's
  /// client displayed them when it made the current command. It rewinds at most 1 s, and no further
  /// than the client's measured latency justifies. Entities removed since then are left out, and
  /// those that have entered or left the client's view since then are included. Shared bodies that
  /// the client predicts are not rewound, since it saw them in the present.
  [[nodiscard]] std::vector<Sighting<Entity>> rewound(Seat seat) const {
    std::vector<Sighting<Entity>> seen;
    for (const detail::SamplePair& pair : core_->rewound(seat)) {
      seen.push_back({pair.id, detail::interpolate<G>(pair)});
    }
    return seen;
  }

  /// Each message arrives exactly once and in order, even across a resume. A call serializes the
  /// message once for all its recipients. Throws std::length_error above `max_message_bytes`.
  void send(std::span<const ClientId> clients, const Message& message) {
    core_->send(clients, detail::to_payload(message));
  }
  void send(ClientId client, const Message& message) { send({&client, 1}, message); }
  /// Sends to every client, and also does what `send_to_spectators` does.
  void broadcast(const Message& message) { core_->broadcast(detail::to_payload(message)); }
  /// Marks a message as public: spectators get it after their delay, and a replay records it.
  void send_to_spectators(const Message& message) {
    core_->send_to_spectators(detail::to_payload(message));
  }

  /// Sends a blob with the bandwidth that snapshots and messages leave free. Blobs arrive whole and
  /// in order, even across a resume. The server keeps the pointer until then, and makes no copy, so
  /// many clients can share one blob. Returns false if the client has left, cannot take blobs (a
  /// bot, or protocol 1), or has 256 waiting. Throws std::length_error above `max_blob_bytes`.
  bool send_blob(ClientId client, std::shared_ptr<const Blob> blob) {
    return core_->send_blob(client, std::move(blob));
  }

  /// Puts a mark at this tick of the replay, if one is being recorded. The game gives `kind` its
  /// meaning. Only the first 200 bytes of the text are kept.
  void mark(std::uint8_t kind, std::string_view text) { core_->mark(kind, text); }

  /// Disconnects a client after the current hook has returned. Messages already sent to it are
  /// delivered first, with the same time limit as in `Server::stop`.
  void kick(ClientId client, std::string_view reason) { core_->kick(client, reason); }

 private:
  friend Server<G>;
  friend detail::ServerGlue<G>;

  explicit World(typename G::Map map) : map_{std::move(map)} {}
  static std::size_t index(EntityId id) { return static_cast<std::size_t>(id); }

  void publish(EntityId id, const Entity& entity) {
    core_->set_entity(id, detail::to_words(entity), G::place(entity), detail::warp_of(entity));
  }

  typename G::Map map_;
  std::unique_ptr<detail::ServerCore> core_;
  std::deque<std::optional<Player>> players_;
  std::map<EntityId, BotControls> bots_;
  InterestHook interest_;
};

/// The game logic that runs only on the server. Derive from this and override the hooks that you
/// need. On each tick the server applies each client's commands (`move`, then `act`), steps any
/// shared bodies, calls `step`, and sends snapshots.
///
/// Only the World outlives a call, so copy any other argument that you keep. A hook must not call
/// `Server::update`. A BadMessage thrown by `admit` or `hear` disconnects that client. Any other
/// exception propagates out of `Server::update`, after which the Server may only be destroyed.
template <Game G>
class Rules {
 public:
  virtual ~Rules() = default;

  /// Called once, before `start`. Returns the level data that never changes.
  virtual typename G::Map map() { return {}; }

  /// Called once, from the Server's constructor. Create the initial patches and entities here.
  virtual void start(World<G>& /*world*/) {}

  /// Called when a player or a partner asks to join, but not when a client resumes. Check names and
  /// bans here. Return nothing to accept, or a reason for the refusal, which is sent to the client.
  virtual std::optional<std::string> admit(World<G>& /*world*/, const Applicant& /*who*/,
                                           const typename G::Hello& /*hello*/) {
    return std::nullopt;
  }

  /// Like `admit`, for a client that set `ClientOptions::without_player`. Such a client has no seat
  /// and does not count towards `max_players`. It receives messages, and `hear` gets its requests.
  /// No other hook is called for it.
  virtual std::optional<std::string> admit_without_player(World<G>& /*world*/,
                                                          const Applicant& /*who*/,
                                                          const typename G::Hello& /*hello*/) {
    return "it accepts only players";
  }

  /// Like `admit`, for a spectator, if `ServerOptions::max_spectators` leaves room. A spectator has
  /// no seat. `hear` gets its requests.
  virtual std::optional<std::string> admit_spectator(World<G>& /*world*/, const Applicant& /*who*/,
                                                     const typename G::Hello& /*hello*/) {
    return std::nullopt;
  }

  /// Called after `admit_spectator` has accepted, and when that spectator leaves permanently.
  virtual void join_spectator(World<G>& /*world*/, ClientId /*client*/,
                              const typename G::Hello& /*hello*/) {}
  virtual void leave_spectator(World<G>& /*world*/, ClientId /*client*/, Departure /*why*/) {}

  /// Called after `admit` has accepted. Returns the new player's initial state. You can already
  /// send messages to the client, and `World::connection` gives its address and key, but the seat
  /// is not yet in `World::seats`.
  virtual typename G::Player join(World<G>& world, Seat seat, const typename G::Hello& hello) = 0;

  /// Called when a player leaves permanently, possibly while away. Save or free their data here.
  /// The seat is no longer in `World::seats`, but `World::player` still works.
  virtual void leave(World<G>& /*world*/, Seat /*seat*/, Departure /*why*/) {}

  /// Called when nothing has arrived from a client for 12 s. The player is now *away*: out of
  /// `World::seats` and hidden from others, but kept for 60 s. Either `back` or `leave` follows.
  virtual void away(World<G>& /*world*/, Seat /*seat*/) {}

  /// Called when the client of an away player resumes. The seat is in `World::seats` again.
  virtual void back(World<G>& /*world*/, Seat /*seat*/) {}

  /// Called after each `move` on the server, so zero or more times a tick for each player. Apply
  /// the command's effects on others here, such as shots and pickups. `before` is the Player as it
  /// was before that `move`.
  virtual void act(World<G>& /*world*/, Seat /*seat*/, const typename G::Input& /*input*/,
                   const typename G::Player& /*before*/) {}

  /// Called once per tick, after the commands. Update NPCs, projectiles and timers here.
  virtual void step(World<G>& /*world*/) {}

  /// Called for each Request from `Client::send`, in order, as soon as it arrives. Handle chat,
  /// menu choices and trades here.
  virtual void hear(World<G>& /*world*/, ClientId /*client*/,
                    const typename G::Request& /*request*/) {}

  /// Called for each snapshot, to get the Status for that client. It must not change the world.
  virtual typename G::Status status(World<G>& /*world*/, ClientId /*client*/) { return {}; }

  /// Like `status`, for all spectators and for a replay.
  virtual typename G::Status spectator_status(World<G>& /*world*/) { return {}; }
};

/// A game server on a UDP port. It starts no thread, unless its options ask for a replay or for
/// more `threads`. You write the main loop:
///
///     while (!server.stopped()) {
///       server.wait();
///       server.update();
///     }
template <Game G>
class Server final {
 public:
  /// `rules` must outlive the server. Throws Error if the port cannot be bound, or the replay
  /// cannot be created.
  explicit Server(Rules<G>& rules, const ServerOptions& options = {})
      : Server{rules, options, system_platform()} {}
  /// For the library's simulator.
  Server(Rules<G>& rules, const ServerOptions& options, Platform& platform)
      : glue_{rules, &world_}, world_{rules.map()} {
    world_.core_ = detail::make_server_core(detail::describe<G>(), glue_, options, platform);
    rules.start(world_);
  }

  /// Handles the received packets, and runs a tick if one is due. Never blocks.
  void update() { core().update(); }

  /// Blocks until `update` has work to do, for one tick at most.
  void wait() { core().wait(); }
  /// When the next tick is due, on std::chrono::steady_clock. For a loop that does not use `wait`.
  [[nodiscard]] Time next_tick() const { return core().next_tick(); }

  /// Starts a clean shutdown: delivers the messages sent so far, then sends every client `reason`.
  /// Keep calling `update` until `stopped`, which takes a second at most. Messages that a link
  /// cannot carry in that time are lost. Destroying a server without `stop` does not call
  /// `Rules::leave`.
  void stop(std::string_view reason) { core().stop(reason); }
  [[nodiscard]] bool stopped() const { return core().stopped(); }

  /// Applies the `name`, `description`, `password` and `max_players` of `options`, and ignores the
  /// rest. Nobody is disconnected. If the options are invalid, throws UsageError and changes
  /// nothing.
  void reconfigure(const ServerOptions& options) { core().reconfigure(options); }

  /// The socket's address. If the options gave port 0, this has the port that the system chose.
  [[nodiscard]] Address address() const { return core().address(); }
  /// Identifies the server's key, for `ClientOptions::server_key`. It is not secret.
  [[nodiscard]] std::string fingerprint() const { return core().fingerprint(); }
  [[nodiscard]] ServerStats stats() const { return core().stats(); }
  /// Why the replay is no longer being recorded, such as a full disk. The game goes on.
  [[nodiscard]] std::optional<std::string> recording_failure() const {
    return core().recording_failure();
  }

  /// For use outside the hooks, between calls to `update`.
  [[nodiscard]] World<G>& world() { return world_; }

 private:
  friend detail::TestAccess;

  [[nodiscard]] detail::ServerCore& core() const { return *world_.core_; }

  detail::ServerGlue<G> glue_;
  World<G> world_;
};

}  // namespace tickwire
