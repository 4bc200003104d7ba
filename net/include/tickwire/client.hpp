// The predicting side. A Client has no window: the caller supplies input and draws what it shows.
// One thread at a time may use it, and that includes its const methods.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tickwire/client_types.hpp"
#include "tickwire/detail/client_glue.hpp"
#include "tickwire/game.hpp"

namespace tickwire {

/// The caller owns the loop:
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

  /// Gives a seat's input for one tick. It may read the client and send requests, and is not kept.
  using Controls = std::function<Input(int seat)>;

  /// Starts connecting. Throws Error if no socket can be had.
  explicit Client(const ClientOptions& options, Hello hello = {})
      : Client{options, std::move(hello), system_platform()} {}
  /// For the library's own simulated machines.
  Client(const ClientOptions& options, Hello hello, Platform& platform)
      : glue_{std::move(hello)},
        core_{detail::make_client_core(detail::describe<G>(), glue_, options, platform)} {}

  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  /// Reads what has arrived, and runs the ticks that are due. Never blocks. Call it at least four
  /// times a second, or the player loses time.
  void update(const Controls& controls) {
    glue_.controls = &controls;
    core_->update();
  }

  /// Blocks until `update` has work: for one tick at most.
  void wait() { core_->wait(); }
  /// When that is, on std::chrono::steady_clock, for a caller who does its own waiting.
  [[nodiscard]] Time next_update() const { return core_->next_update(); }

  /// Delivers the requests sent so far, and tells the server. Keep updating until the state is
  /// `ended`, which takes a second at most: what the link cannot carry in that time is lost.
  /// Destroying a client tells the server too, but only with one datagram.
  void leave() { core_->leave(); }

  [[nodiscard]] ClientState state() const { return core_->state(); }
  /// Meaningful once the state is `ended`, and then valid for as long as the client.
  [[nodiscard]] const Ending& ending() const { return core_->ending(); }

  /// 0 while connecting, then 1 or 2. The calls that take a seat throw std::out_of_range unless it
  /// is below this.
  [[nodiscard]] int seats() const { return core_->seats(); }
  [[nodiscard]] EntityId id(int seat = 0) const { return core_->id(seat); }

  /// As predicted after the latest tick.
  [[nodiscard]] Player player(int seat = 0) const {
    return detail::from_words<Player>(core_->player(seat));
  }
  /// As the newest snapshot has it.
  [[nodiscard]] Player confirmed_player(int seat = 0) const {
    return detail::from_words<Player>(core_->confirmed_player(seat));
  }

  /// Your own player as it should be drawn now: between ticks, with corrections eased.
  [[nodiscard]] Entity body(int seat = 0) const {
    return detail::blend_layers<G>(core_->prediction_layers(seat));
  }

  /// Everything else in view of either seat as it should be drawn now, in order of id. That moment
  /// lies a little in the past, but never shows a space that no seat is in.
  [[nodiscard]] std::vector<Sighting<Entity>> entities() const {
    if (seats() == 0) return {};
    const auto space = G::place(body(0)).space;
    const auto other_space = seats() > 1 ? G::place(body(1)).space : space;

    const auto pairs = core_->entities();
    std::vector<Sighting<Entity>> seen;
    seen.reserve(pairs.size());
    for (const detail::SamplePair& pair : pairs) {
      const Entity entity = detail::interpolate<G>(pair);
      const auto its_space = G::place(entity).space;
      if (its_space == space || its_space == other_space) seen.push_back({pair.id, entity});
    }
    return seen;
  }

  /// The map, and every patch that has arrived, with your own edits predicted. The map is
  /// empty while connecting, and a reference into it is valid until the next `update`.
  [[nodiscard]] const Level<G>& level() const { return level_; }
  [[nodiscard]] typename G::Status status() const {
    return detail::from_words<typename G::Status>(core_->status());
  }

  /// Requests arrive once and in order, across resumes too. False if the session is over or too
  /// many are still under way. Throws std::length_error past `max_message_bytes`.
  bool send(const typename G::Request& request) { return core_->send(detail::to_payload(request)); }

  /// The oldest message not yet taken. Only the newest 16,384 are kept.
  std::optional<Message> receive() {
    if (glue_.inbox.empty()) return std::nullopt;
    std::optional<Message> oldest{std::move(glue_.inbox.front())};
    glue_.inbox.pop_front();
    return oldest;
  }

  /// Asks for the second seat, or gives it up. `seats` follows a round trip later, unless there is
  /// a refusal to take. False as for `send`.
  bool add_partner(const Hello& hello) { return core_->add_partner(detail::to_payload(hello)); }
  bool drop_partner() { return core_->drop_partner(); }
  std::optional<std::string> take_partner_refusal() { return core_->take_partner_refusal(); }

  [[nodiscard]] ClientStats stats() const { return core_->stats(); }
  /// The last two minutes.
  [[nodiscard]] LinkHistory link_history() const { return core_->link_history(); }
  /// Change what the options gave, during play.
  void set_link(const TwoWayLink& link) { core_->set_link(link); }
  void set_aids(Aids aids) { core_->set_aids(aids); }

 private:
  friend detail::TestAccess;

  detail::ClientGlue<G> glue_;
  std::unique_ptr<detail::ClientCore> core_;
  Level<G> level_{glue_.map, core_->patches()};
};

}  // namespace tickwire
