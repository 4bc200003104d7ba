// The predicting side. A Client has no window: the caller supplies input and draws what it shows.
// One thread at a time may use it, and that includes its const methods.
#pragma once

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tickwire/client_types.hpp"
#include "tickwire/detail/client_core.hpp"
#include "tickwire/game.hpp"

namespace tickwire {

template <Game G>
class Client final : private detail::ClientHooks {
 public:
  using Input = typename G::Input;
  using Player = typename G::Player;
  using Entity = typename G::Entity;
  using Hello = typename G::Hello;
  using Message = typename G::Message;

  /// Gives a seat's input for one tick. It may read the client and send requests.
  using Controls = std::function<Input(int seat)>;

  /// Starts connecting. `platform` must outlive the client. Throws Error if no socket can be had.
  explicit Client(const ClientOptions& options, Hello hello = {},
                  Platform& platform = system_platform())
      : hello_{std::move(hello)},
        core_{detail::make_client_core(detail::describe<G>(), *this, options, platform)} {}

  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  /// Reads what has arrived, and runs the ticks that are due. Never blocks. Call it at least four
  /// times a second, or the player loses time.
  void update(const Controls& controls) {
    controls_ = &controls;
    core_->update();
  }

  /// Blocks until `update` has work: for one tick at most.
  void wait() { core_->wait(); }
  [[nodiscard]] Time next_update() const { return core_->next_update(); }

  /// Tells the server. Keep updating until the state is `ended`, which takes a second at most.
  /// Destroying a client tells the server too, but only with one datagram.
  void leave() { core_->leave(); }

  [[nodiscard]] ClientState state() const { return core_->state(); }
  /// Meaningful once the state is `ended`.
  [[nodiscard]] const Ending& ending() const { return core_->ending(); }

  /// 0 while connecting, then 1 or 2. The calls that take a seat need one below this.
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
    std::optional<Entity> shown;
    for (const detail::Stride& stride : core_->strides(seat)) {
      const Entity from = G::body(detail::from_words<Player>(stride.previous));
      const Entity to = G::body(detail::from_words<Player>(stride.current));
      const bool warped = detail::warp_of(from) != detail::warp_of(to);
      const Entity now = warped ? to : G::blend(from, to, stride.progress);
      shown = shown ? G::blend(*shown, now, stride.weight) : now;
    }
    return *shown;
  }

  /// Everything else in view of either seat as it should be drawn now, in order of id. That moment
  /// lies a little in the past, but never shows a space that no seat is in.
  [[nodiscard]] std::vector<Sighting<Entity>> entities() const {
    if (seats() == 0) return {};
    const auto space = G::place(body(0)).space;
    const auto other_space = seats() > 1 ? G::place(body(1)).space : space;

    const auto brackets = core_->entities();
    std::vector<Sighting<Entity>> seen;
    seen.reserve(brackets.size());
    for (const detail::Bracket& bracket : brackets) {
      const Entity entity = detail::blend_bracket<G>(bracket);
      const auto its_space = G::place(entity).space;
      if (its_space == space || its_space == other_space) seen.push_back({bracket.id, entity});
    }
    return seen;
  }

  /// The map, and every patch that has arrived, with your own edits predicted.
  [[nodiscard]] const Level<G>& level() const { return level_; }
  [[nodiscard]] typename G::Status status() const {
    return detail::from_words<typename G::Status>(core_->status());
  }

  /// Requests arrive once and in order, across resumes too. False if the session is over or too
  /// many are still under way. Throws std::length_error past `max_message_bytes`.
  bool send(const typename G::Request& request) { return core_->send(detail::to_payload(request)); }

  /// The oldest message not yet taken. Only the newest `inbox_limit` are kept.
  std::optional<Message> receive() {
    if (inbox_.empty()) return std::nullopt;
    std::optional<Message> oldest{std::move(inbox_.front())};
    inbox_.pop_front();
    return oldest;
  }
  static constexpr std::size_t inbox_limit = 16384;

  /// Asks for the second seat, or gives it up. `seats` follows a round trip later, unless there is
  /// a refusal to take. False as for `send`.
  bool add_partner(const Hello& hello) { return core_->add_partner(detail::to_payload(hello)); }
  bool drop_partner() { return core_->drop_partner(); }
  std::optional<std::string> take_partner_refusal() { return core_->take_partner_refusal(); }

  [[nodiscard]] ClientStats stats() const { return core_->stats(); }
  /// The last two minutes, oldest first.
  [[nodiscard]] std::vector<LinkSample> link_history() const { return core_->link_history(); }
  void set_link(const TwoWayLink& link) { core_->set_link(link); }
  void set_aids(Aids aids) { core_->set_aids(aids); }

  /// For the lab.
  [[nodiscard]] detail::ClientCore& core() const { return *core_; }

 private:
  detail::PayloadWriter hello() override { return detail::to_payload(hello_); }

  void take_map(detail::PayloadReader map) override {
    map_ = detail::from_payload<typename G::Map>(map);
  }

  void take_message(detail::PayloadReader message) override {
    if (inbox_.size() == inbox_limit) inbox_.pop_front();
    inbox_.push_back(detail::from_payload<Message>(message));
  }

  void check(detail::Words players, detail::Words entities, detail::Words status,
             detail::Words patches) override {
    detail::check_records<Player>(players);
    detail::check_records<Entity>(entities);
    detail::check_records<typename G::Status>(status);
    detail::check_records<typename G::Patch>(patches);
  }

  void read_controls(int seat, std::span<detail::Word> input) override {
    std::ranges::copy(detail::to_words((*controls_)(seat)), input.begin());
  }

  void move(std::span<detail::Word> words, detail::Words input, detail::Patches& patches) override {
    auto player = detail::from_words<Player>(words);
    Level<G> level{map_, patches};
    G::move(player, detail::from_words<Input>(input), level);
    std::ranges::copy(detail::to_words(player), words.begin());
  }

  detail::Mismatch compare(detail::Words predicted, detail::Words actual) override {
    using enum detail::Mismatch::Kind;
    if (std::ranges::equal(predicted, actual)) return {};

    const auto ours = detail::from_words<Player>(predicted);
    const auto theirs = detail::from_words<Player>(actual);
    if (detail::warp_of(ours) != detail::warp_of(theirs)) return {warp};

    if constexpr (requires { G::error(ours, theirs); }) {
      const double size = G::error(ours, theirs);
      return {size <= G::tolerance ? none : correction, size};
    } else {
      const Place a = G::place(G::body(ours));
      const Place b = G::place(G::body(theirs));
      return {correction, std::hypot(1.0 * a.x - b.x, 1.0 * a.y - b.y)};
    }
  }

  Hello hello_;
  typename G::Map map_{};
  std::deque<Message> inbox_;
  const Controls* controls_ = nullptr;
  std::unique_ptr<detail::ClientCore> core_;
  Level<G> level_{map_, core_->patches()};
};

}  // namespace tickwire
