// The client, which predicts its own players and interpolates all other entities. It has no window:
// you supply the input and draw the result. Only one thread at a time may use a Client, even
// through its const methods.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tickwire/client_types.hpp"
#include "tickwire/detail/client_glue.hpp"
#include "tickwire/detail/drawing.hpp"
#include "tickwire/game.hpp"

namespace tickwire {

template <Game G>
class Replay;

/// A session with one server. It starts no thread, so you write the main loop:
///
///     while (client.state() != ClientState::ended) {
///       client.update([&](int seat) { return read_keys(seat); });
///       if (client.seats() > 0) draw(client.body(), client.entities());
///     }
template <Game G>
class Client final {
 public:
  using Input = typename G::Input;
  using Player = typename G::Player;
  using Entity = typename G::Entity;
  using Hello = typename G::Hello;
  using Message = typename G::Message;

  /// Returns the input of one seat (local player) for one tick. `update` calls it for each seat on
  /// each tick that is due, and does not keep it. It may read the client and send requests.
  using Controls = std::function<Input(int seat)>;

  /// Starts connecting. Throws Error if no socket can be opened, or the options are invalid.
  explicit Client(const ClientOptions& options, Hello hello = {})
      : Client{options, std::move(hello), system_platform()} {}
  /// For the library's simulator.
  Client(const ClientOptions& options, Hello hello, Platform& platform)
      : glue_{std::move(hello)},
        core_{detail::make_client_core(detail::describe<G>(), glue_, options, platform)} {}

  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  /// Handles the received packets, and runs the ticks that are due. Never blocks. Call it on each
  /// frame. With fewer than four calls a second, the client skips ticks.
  void update(const Controls& controls) {
    glue_.controls = &controls;
    glue_.corrections.clear();
    core_->update();
  }

  /// Blocks until `update` has work to do, for one tick at most.
  void wait() { core_->wait(); }
  /// When `update` is next due, on std::chrono::steady_clock. For a loop that does not use `wait`.
  [[nodiscard]] Time next_update() const { return core_->next_update(); }

  /// Starts a clean disconnect: delivers the requests sent so far, then notifies the server. Keep
  /// calling `update` until the state is `ended`, which takes a second at most. Requests that the
  /// link cannot carry in that time are lost. The destructor also notifies the server, but with a
  /// single datagram, which may be lost.
  void leave() { core_->leave(); }

  [[nodiscard]] ClientState state() const { return core_->state(); }
  /// Why the session ended. Meaningful once the state is `ended`, and then valid as long as the
  /// client.
  [[nodiscard]] const Ending& ending() const { return core_->ending(); }
  /// Empty until the server has identified itself. Always set once the state has been `playing`.
  [[nodiscard]] std::optional<ServerSecurity> security() const { return core_->security(); }

  /// The number of seats, or local players: 0 while connecting, then 1, or 2 with a partner.
  /// Methods that take a `seat` throw std::out_of_range unless it is less than this number.
  [[nodiscard]] int seats() const { return core_->seats(); }
  [[nodiscard]] EntityId id(int seat = 0) const { return core_->id(seat); }

  /// The predicted state after the latest tick. Use it for game logic and the HUD.
  [[nodiscard]] Player player(int seat = 0) const {
    return detail::from_words<Player>(core_->player(seat));
  }
  /// The authoritative state in the newest snapshot.
  [[nodiscard]] Player confirmed_player(int seat = 0) const {
    return detail::from_words<Player>(core_->confirmed_player(seat));
  }

  /// Your own player, for drawing now: interpolated between ticks, with corrections smoothed out.
  [[nodiscard]] Entity body(int seat = 0) const { return detail::draw_player<G>(*core_, seat); }

  /// The corrections of the local players that the last `update` made. Warps, resumes and
  /// wrongly predicted patches are not listed.
  [[nodiscard]] const std::vector<Correction<Player>>& corrections() const {
    return glue_.corrections;
  }

  /// The server's tick that `entities` shows now, with a fraction. 0 while connecting.
  [[nodiscard]] double shown_tick() const { return core_->shown_game_tick(); }

  /// All other entities in view of either seat, for drawing now, in order of id. They are
  /// interpolated, so they are slightly in the past, except for predicted shared bodies. Entities
  /// are left out if no seat is in their space, which matters just after a seat has moved to
  /// another space.
  [[nodiscard]] std::vector<Sighting<Entity>> entities() const {
    std::vector<Sighting<Entity>> seen = detail::draw_entities<G>(*core_);
    if (seats() == 0) return seen;

    const auto space = G::place(body(0)).space;
    const auto other_space = seats() > 1 ? G::place(body(1)).space : space;
    std::erase_if(seen, [&](const Sighting<Entity>& sighting) {
      const auto entity_space = G::place(sighting.entity).space;
      return entity_space != space && entity_space != other_space;
    });
    return seen;
  }

  /// A shared body after the latest tick, and in the newest snapshot. Each is empty unless the
  /// client predicts that body. These are the game's shared Body, for game logic. `body` and
  /// `entities` give the Entity to draw.
  [[nodiscard]] std::optional<detail::BodyOf<G>> predicted_body(EntityId id) const {
    return to_body(core_->bodies() ? core_->bodies()->predicted(id) : detail::Words{});
  }
  [[nodiscard]] std::optional<detail::BodyOf<G>> confirmed_body(EntityId id) const {
    return to_body(core_->bodies() ? core_->bodies()->confirmed(id) : detail::Words{});
  }
  /// The shared bodies that the last `update` corrected, once for each snapshot that did.
  [[nodiscard]] std::span<const EntityId> corrected_bodies() const {
    return core_->bodies() ? core_->bodies()->corrected() : std::span<const EntityId>{};
  }

  /// The map and every patch received so far, including your own predicted edits. The map is empty
  /// while connecting, and a reference into it is valid until the next `update`.
  [[nodiscard]] const Level<G>& level() const { return level_; }
  /// The Status in the newest snapshot.
  [[nodiscard]] typename G::Status status() const {
    return detail::from_words<typename G::Status>(core_->status());
  }

  /// The latest Detail of an entity in view, of a local player, or of `whole_world`. Null if there
  /// is none, or it has not arrived yet. Valid until the next `update`.
  [[nodiscard]] const detail::DetailOf<G>* detail(EntityId id,
                                                  Audience audience = Audience::viewers) const {
    const auto found =
        glue_.details.find({id, audience == Audience::owner ? audience : Audience::viewers});
    return found == glue_.details.end() ? nullptr : &found->second;
  }

  /// Removes and returns the next blob, once all of it has arrived. The one after it starts only
  /// then, so the client never holds more than one.
  std::optional<Blob> receive_blob() { return core_->receive_blob(); }
  /// Empty unless a blob is arriving or waits for `receive_blob`.
  [[nodiscard]] std::optional<BlobProgress> blob_progress() const { return core_->blob_progress(); }

  /// True for a spectator, and for the client of a Replay. It has no seat, and a viewpoint instead.
  [[nodiscard]] bool spectating() const { return core_->spectating(); }
  /// For a spectator: every player in the game, in order of id. It has the details of them all.
  /// Valid until the next `update`.
  [[nodiscard]] std::span<const EntityId> players() const { return core_->players(); }
  /// These two move a spectator's viewpoint: with an entity, or to a fixed place. Until one is
  /// called, it follows the first of `players`. If the entity is removed, the viewpoint stays put.
  void watch(EntityId id) { core_->watch({.followed = id}); }
  void watch(Place place) { core_->watch({.place = place}); }

  /// Sends a request to `Rules::hear`. Each arrives exactly once and in order, even across a
  /// resume. Returns false, and sends nothing, if the session has ended, if requests exceed the
  /// rate limit, or if too many are unacknowledged. Throws std::length_error above
  /// `max_message_bytes`.
  bool send(const typename G::Request& request) { return core_->send(detail::to_payload(request)); }

  /// Removes and returns the oldest unread message. Only the newest 16,384 unread ones are kept.
  std::optional<Message> receive() {
    // With a second return the message is moved again, and g++ 13 wrongly warns about that move.
    std::optional<Message> oldest;
    if (!glue_.inbox.empty()) {
      oldest.emplace(std::move(glue_.inbox.front()));
      glue_.inbox.pop_front();
    }
    return oldest;
  }

  /// Asks the server to add or remove the *partner*: a second local player, in seat 1. `seats`
  /// changes a round trip later. If the server refuses the partner, `take_partner_refusal` returns
  /// its reason, once. The first two methods return false in the same cases as `send`.
  bool add_partner(const Hello& hello) { return core_->add_partner(detail::to_payload(hello)); }
  bool drop_partner() { return core_->drop_partner(); }
  std::optional<std::string> take_partner_refusal() { return core_->take_partner_refusal(); }

  [[nodiscard]] ClientStats stats() const { return core_->stats(); }
  /// Measurements of the link over the last two minutes, for `capture_scenario`.
  [[nodiscard]] LinkHistory link_history() const { return core_->link_history(); }
  /// These two change `ClientOptions::link` and `ClientOptions::aids` during play.
  void set_link(const TwoWayLink& link) { core_->set_link(link); }
  void set_aids(Aids aids) { core_->set_aids(aids); }

 private:
  friend detail::TestAccess;
  friend Replay<G>;

  using MakeCore = std::function<std::unique_ptr<detail::ClientCore>(detail::ClientHooks& hooks)>;
  explicit Client(const MakeCore& make_core) : glue_{{}}, core_{make_core(glue_)} {}

  static std::optional<detail::BodyOf<G>> to_body(detail::Words words) {
    if (words.empty()) return std::nullopt;
    return detail::from_words<detail::BodyOf<G>>(words);
  }

  detail::ClientGlue<G> glue_;
  std::unique_ptr<detail::ClientCore> core_;
  Level<G> level_{glue_.map, core_->patches()};
};

}  // namespace tickwire
