// The client's main loop. Each tick makes a command, predicts it and sends it. Each snapshot goes
// to reconciliation and interpolation.
#include <algorithm>
#include <cmath>
#include <utility>

#include "net/base/inspection.hpp"
#include "net/base/prefetch.hpp"
#include "net/base/sanitize.hpp"
#include "net/blobs/blob_receiver.hpp"
#include "net/client/client_session.hpp"
#include "net/client/command_history.hpp"
#include "net/client/link_estimator.hpp"
#include "net/client/spectator_state.hpp"
#include "net/client/uplink_pacer.hpp"
#include "net/netsim/shaped_socket.hpp"
#include "net/prediction/body_view.hpp"
#include "net/prediction/interpolation_clock.hpp"
#include "net/prediction/interpolator.hpp"
#include "net/prediction/predictor.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

constexpr Duration interruption_timeout = 1s;
// Ticks overdue by more than this are dropped, since the user's input then is unknown anyway.
constexpr Duration max_catch_up_time = 250ms;
// When pulses carry copies of the commands, the reliable channel is only the fallback, and batching
// saves acknowledgements.
constexpr int reliable_batches_per_second = 10;
// When the server asks for fewer pulses.
constexpr int reduced_pulses_per_second = 30;
// Over eight years at any tick rate. Without a limit, a server could skip ahead until our time
// arithmetic overflows.
constexpr Tick max_server_tick = Tick{1} << 35;

/// Sends the first commands in one datagram, halving the count until they fit. Returns that count.
template <typename Write>
std::size_t send_commands(ClientSession& session, Channel channel,
                          std::span<const Command> commands, Write write) {
  for (std::size_t count = std::min(commands.size(), max_commands_per_batch);; count /= 2) {
    Packer packer;
    write(packer, commands.first(count));
    const Bytes packet = packer.finish();
    if (packet.size() > session.max_packet_bytes()) continue;
    session.send(channel, packet);
    return count;
  }
}

class PredictingCore final : public InspectableClient, private ClientSession::Listener {
 public:
  PredictingCore(const detail::GameInfo& game, detail::ClientHooks& hooks,
                 const ClientOptions& options, Platform& platform)
      : game_{validate_game(game)},
        hooks_{hooks},
        platform_{platform},
        without_player_{options.without_player || options.spectate},
        socket_{shape(platform.open({.outgoing_only = true}), platform, options.link,
                      options.link_seed)},
        session_{game, options, *socket_, platform, *this} {
    if (options.spectate) spectator_.emplace();
    PredictingCore::set_aids(options.aids);
    check_payload_size(hooks.hello());
  }

  void update() override try {
    prefetch_state();
    const std::optional<Tick> newest_before = newest_tick_;
    predictor_.shared().forget_corrections();
    session_.receive();
    const Time now = platform_.now();
    if (newest_tick_ != newest_before) {
      interpolation_clock_.on_snapshot(now, *newest_tick_);
      interpolator_.discard_before(shown_tick());
    }

    const Tick due = rate_.whole_ticks(now - start_);
    if (tick_ == due) return socket_->flush();
    tick_ = std::max(tick_, due - rate_.whole_ticks(max_catch_up_time));
    while (tick_ < due) {
      ++tick_;
      ++ticks_since_echo_;
      if (can_make_command()) make_command(start_ + rate_.span(tick_));
    }

    if (session_.can_send()) {
      if (!pulse_due() || !pacer_.allows(now, session_.traffic(), session_.silence())) {
        session_.flush_attempts();
        return socket_->flush();
      }
      last_pulse_ = tick_;
      send_reliable_commands();
      send_pulse(now);
      acknowledge_blob();
      if (spectator_) spectator_->send_viewpoint(session_, now);
    }
    session_.flush();
  } catch (const GameException& thrown) {
    std::rethrow_exception(thrown.original);
  }

  void wait() override { socket_->wait(next_update()); }

  [[nodiscard]] Time next_update() const override {
    return std::min(start_ + rate_.span(tick_ + 1), socket_->next_due().value_or(Time::max()));
  }

  void leave() override { session_.leave(); }

  [[nodiscard]] ClientState state() const override {
    if (session_.ending()) return session_.leaving() ? ClientState::leaving : ClientState::ended;
    if (!newest_tick_) return ClientState::connecting;
    const Duration outage = std::max(session_.silence(), rate_.span(ticks_since_echo_));
    return outage >= interruption_timeout ? ClientState::interrupted : ClientState::playing;
  }

  [[nodiscard]] const Ending& ending() const override {
    static const Ending none;
    return session_.ending() ? *session_.ending() : none;
  }

  [[nodiscard]] std::optional<ServerSecurity> security() const override {
    return session_.security();
  }

  [[nodiscard]] ClientStats stats() const override {
    ClientStats stats = counts_;
    stats.commands_sent = commands_.last_made();
    stats.bytes_sent = session_.traffic().bytes_sent;
    stats.bytes_received = session_.traffic().bytes_received;
    stats.round_trip = link_estimator_.round_trip();
    stats.loss_up = link_estimator_.loss_up();
    stats.loss_down = link_estimator_.loss_down_after(session_.silence());
    if (newest_tick_ && aids_.interpolation) {
      stats.interpolation_delay = interpolation_clock_.delay(platform_.now());
    }
    return stats;
  }

  [[nodiscard]] std::vector<LinkSample> link_history() const override {
    return link_estimator_.history(session_.silence());
  }
  void set_link(const TwoWayLink& link) override { socket_->set_link(link); }

  void set_aids(Aids aids) override {
    aids_ = aids;
    predictor_.show_prediction(aids.prediction);
    predictor_.shared().set_aids(aids);
  }

  bool send(const detail::PayloadWriter& request) override {
    Packer packer;
    return send_payload(packer, packer.init<wire::ToServer>().initRequest(), request);
  }

  bool add_partner(const detail::PayloadWriter& hello) override {
    Packer packer;
    return send_payload(packer, packer.init<wire::ToServer>().initAddPartner(), hello);
  }

  bool drop_partner() override {
    Packer packer;
    packer.init<wire::ToServer>().setDropPartner();
    return session_.send_numbered(packer.finish());
  }

  std::optional<std::string> take_partner_refusal() override {
    return std::exchange(partner_refusal_, std::nullopt);
  }

  [[nodiscard]] int seats() const override { return predictor_.seats(); }
  [[nodiscard]] EntityId id(int seat) const override { return predictor_.id(seat); }
  [[nodiscard]] detail::Words player(int seat) const override { return predictor_.player(seat); }
  [[nodiscard]] detail::Words confirmed_player(int seat) const override {
    return predictor_.confirmed(seat);
  }
  [[nodiscard]] detail::Words status() const override { return status_; }
  detail::Patches& patches() override { return predictor_.patches(); }
  [[nodiscard]] double shown_game_tick() const override {
    return std::max(shown_tick() - spectator_delay_, 0.0);
  }

  std::optional<Blob> receive_blob() override { return blobs_.take(); }
  [[nodiscard]] std::optional<BlobProgress> blob_progress() const override {
    return blobs_.progress();
  }

  [[nodiscard]] bool spectating() const override { return spectator_.has_value(); }
  [[nodiscard]] std::span<const EntityId> players() const override {
    return spectator_ ? spectator_->players() : std::span<const EntityId>{};
  }
  void watch(const detail::Viewpoint& viewpoint) override {
    if (!spectator_) throw std::logic_error{"Client::watch needs ClientOptions::spectate"};
    spectator_->watch(viewpoint);
  }

  std::span<const detail::PredictionLayer> prediction_layers(int seat) override {
    return predictor_.prediction_layers(seat, platform_.now());
  }
  std::span<const detail::SamplePair> entities() override { return interpolator_.at(shown_tick()); }
  detail::PredictedBodies* bodies() override {
    return game_.physics != nullptr ? &body_view_ : nullptr;
  }

  void set_probe(ClientProbe* probe) override { probe_ = probe; }
  void freeze_input() override { frozen_ = true; }
  void make_light() override { light_ = true; }
  [[nodiscard]] std::uint64_t connect_attempts() const override {
    return session_.traffic().connect_attempts;
  }
  [[nodiscard]] Tick overdue_snapshots() const override {
    return std::max<Tick>((platform_.now() - newest_arrival_) / snapshot_interval_ - 1, 0);
  }
  void lag_view(Duration extra) override { forged_lag_ = extra; }
  const InterpolationStats& interpolation_stats() override {
    return interpolator_.stats(shown_tick());
  }
  [[nodiscard]] const Table& newest_entities() const override { return interpolator_.newest(); }
  [[nodiscard]] bool in_newest_snapshot(EntityId id) const override {
    return interpolator_.is_fresh(id);
  }

 private:
  // For a program that runs thousands of clients. The loads of each depth then overlap.
  void prefetch_state() const {
    prefetch(this);
    prefetch_elements(commands_.pending());
    predictor_.prefetch_seats();
    for (std::size_t depth = 0; depth < prefetch_depths; ++depth) {
      session_.prefetch_connection(depth);
      reader_.prefetch_baselines(depth);
    }
  }

  // Ticks.

  // The server's token bucket can catch up on only one second of commands beyond the round trip.
  [[nodiscard]] bool can_make_command() const {
    const Tick max_pending =
        rate_.whole_ticks(1s + std::min<Duration>(link_estimator_.round_trip(), 1s));
    return newest_tick_ && !without_player_ && !frozen_ && !session_.ending() &&
           !session_.send_buffer_full() && std::ssize(commands_.pending()) < max_pending;
  }

  void make_command(Time due) {
    Command command{.number = commands_.last_made() + 1,
                    .view_time = std::llround(shown_tick_at(due) * view_time_per_tick)};

    // Controls that read the entities see them at exactly the command's view time.
    command_view_time_ = command.view_time;
    for (int seat = 0; seat < seats(); ++seat) {
      hooks_.read_controls(seat, {command.inputs[seat].data(), game_.input_words});
    }
    command_view_time_.reset();

    commands_.add(command);
    if (!light_) {
      body_view_.remember();
      predictor_.advance(command, due);
      body_view_.advance(command, shown_tick_at(due));
    }
    if (probe_ != nullptr) probe_->command_made(command.number);
  }

  void send_reliable_commands() {
    const Tick interval = rate_.per_second() / reliable_batches_per_second;
    if (aids_.input_copies && tick_ - last_batch_ < interval) return;
    last_batch_ = tick_;

    while (!commands_.unsent().empty()) {
      commands_.mark_sent(send_commands(
          session_, Channel::reliable, commands_.unsent(), [&](Packer& packer, auto batch) {
            write_commands(batch, game_.input_words, packer.init<wire::ToServer>().initCommands());
          }));
    }
  }

  // A pulse is the unreliable packet of each tick. It repeats every unacknowledged command, so it
  // grows with the round trip, and large pulses are sent less often. That makes each lost pulse
  // cost more, so it starts later on a path that has never been congested.
  [[nodiscard]] bool pulse_due() const {
    const Tick waited = tick_ - last_pulse_;
    // At least one per snapshot, since a patch is resent until a pulse names its snapshot.
    const int reduced_rate = std::max(reduced_pulses_per_second, game_.snapshot_rate);
    if (fewer_pulses_ && waited < game_.tick_rate / reduced_rate) return false;

    const Tick copies = aids_.input_copies ? std::ssize(commands_.unacknowledged()) : 0;
    const Duration per_skipped_tick =
        std::chrono::milliseconds{pacer_.ever_congested() ? 500 : 800};
    return waited > rate_.span(copies) / per_skipped_tick;
  }

  void send_pulse(Time now) {
    const auto copies =
        aids_.input_copies ? commands_.unacknowledged() : std::span<const Command>{};
    send_commands(session_, Channel::unreliable, copies, [&](Packer& packer, auto batch) {
      auto pulse = packer.init<wire::Pulse>();
      pulse.setClockMs(clock_ms(now));
      pulse.setMessagesSeen(session_.messages_seen());
      pulse.setLossUp(std::lround(link_estimator_.loss_up() * pulse_loss_scale));
      pulse.setLossDown(std::lround(link_estimator_.loss_down() * pulse_loss_scale));
      pulse.setDeclinesBodies(predictor_.shared().declines_bodies());
      if (const std::optional<Tick> newest = reader_.newest()) {
        pulse.setHasSnapshot(true);
        pulse.setSnapshotTick(static_cast<std::uint32_t>(*newest));
        pulse.setHeldMs(std::clamp<std::int64_t>((now - newest_arrival_) / 1ms, 0, UINT8_MAX));
      }
      if (!batch.empty()) write_commands(batch, game_.input_words, pulse.initCopies());
    });
  }

  void acknowledge_blob() {
    if (!blobs_.must_acknowledge()) return;
    Packer packer;
    blobs_.write_acknowledgement(packer.init<wire::BlobAck>());
    session_.send_blob_packet(packer.finish());
  }

  bool send_payload(Packer& packer, capnp::AnyPointer::Builder payload,
                    const detail::PayloadWriter& write) {
    write(payload);
    check_payload_size(payload);
    return session_.send_numbered(packer.finish());
  }

  [[nodiscard]] double shown_tick_at(Time time) const {
    if (!newest_tick_) return 0;
    return aids_.interpolation ? rate_.ticks(interpolation_clock_.shown_time(time) - forged_lag_)
                               : static_cast<double>(*newest_tick_);
  }

  [[nodiscard]] double shown_tick() const {
    if (command_view_time_) return static_cast<double>(*command_view_time_) / view_time_per_tick;
    return shown_tick_at(platform_.now());
  }

  // What the server sends.

  detail::PayloadWriter hello() override { return hooks_.hello(); }

  void on_welcome(wire::Welcome::Reader welcome) override {
    if (newest_tick_ && first_seat_ != EntityId{welcome.getPlayer()}) {
      throw BadMessage{"another player on a resume"};
    }
    first_seat_ = EntityId{welcome.getPlayer()};
    spectator_delay_ = welcome.getDelayTicks();
    hooks_.on_map(welcome.getMap());

    if (newest_tick_) {
      ++counts_.resumes;
      predictor_.on_resume();
    }
    reader_ = SnapshotReader{game_};
    commands_.mark_unsent();
    link_estimator_.on_new_connection();
    ticks_since_echo_ = 0;
  }

  void on_message(wire::ToClient::Reader message) override {
    if (message.isMessage()) hooks_.on_message(message.getMessage());
    if (message.isPartnerRefused()) {
      partner_refusal_ = sanitize_line(message.getPartnerRefused().cStr());
    }
    if (message.isPlayers() && spectator_) spectator_->read_players(message.getPlayers());
    if (message.isDetail()) on_detail(message.getDetail());
  }

  void on_detail(wire::Detail::Reader update) {
    std::optional<detail::PayloadReader> value;
    if (!update.getRemoved()) value = within_size_limit(update.getValue());
    hooks_.on_detail(EntityId{update.getEntity()},
                     update.getForOwner() ? Audience::owner : Audience::viewers, value);
  }

  void on_blob_chunk(wire::BlobChunk::Reader chunk, Time arrived) override {
    blobs_.on_chunk(chunk, arrived);
  }

  void on_snapshot(wire::Snapshot::Reader snapshot, std::size_t bytes, Time arrived) override {
    const Tick tick = unwrap(snapshot.getTick(), newest_tick_.value_or(snapshot.getTick()));
    if (tick <= newest_tick_) return;
    if (tick > max_server_tick) throw BadMessage{"a tick out of range"};

    const SnapshotContent content = reader_.read(tick, snapshot, !light_);
    const Baseline& tables = content.tables;
    hooks_.check(tables.players.words, tables.entities.words, tables.status.words,
                 content.patch_words);
    BodySet bodies = read_bodies(snapshot, tables.players);
    commands_.confirm(snapshot.getLastCommand(), snapshot.getQueuedCommands());
    body_view_.remember();
    if (without_player_) {
      predictor_.confirm_patches(content);
    } else if (light_) {
      call_game([&] { predictor_.reconcile(content, {}, first_seat_, 0, {}, arrived); });
    } else {
      count_mismatch(call_game([&] {
        return predictor_.reconcile(content, std::move(bodies), first_seat_,
                                    commands_.last_processed(), commands_.pending(),
                                    platform_.now());
      }));
    }

    std::optional<int> moving;
    if (!light_) moving = interpolator_.add(tick, tables.entities, content.deferred_entities);
    std::ranges::copy(tables.status.words, status_.begin());
    const Tick gap = tick - std::exchange(newest_tick_, tick).value_or(tick - 1);
    newest_arrival_ = arrived;
    // The interpolation clock starts only after the first snapshots.
    body_view_.on_snapshot(tick, counts_.snapshots == 0 ? static_cast<double>(tick) : shown_tick());

    link_estimator_.on_snapshot(snapshot, arrived, session_.connection_traffic());
    const std::optional<Duration> trip = echoed_round_trip(snapshot, arrived);
    if (trip) {
      pacer_.on_round_trip(arrived, *trip);
      ticks_since_echo_ = 0;
    }
    fewer_pulses_ = snapshot.getFewerPulses();
    ++counts_.snapshots;
    counts_.queued_commands = snapshot.getQueuedCommands();
    if (probe_ != nullptr) {
      probe_->snapshot_received(
          {bytes, moving, (gap - 1) / (game_.tick_rate / game_.snapshot_rate), trip});
    }
  }

  BodySet read_bodies(wire::Snapshot::Reader snapshot, const Table& players) {
    const detail::PhysicsInfo* const physics = game_.physics;
    if (physics == nullptr) return {};

    // A valid Player may still hold an invalid Body.
    for (std::size_t row = 0; row < players.size(); ++row) {
      if (const auto own = physics->body_of(players.row(row))) {
        hooks_.check_body({own->data(), physics->body_words});
      }
    }
    if (!snapshot.hasBodies()) return {};

    BodySet set = read_body_set(snapshot.getBodies(), *physics);
    for (const KnownBody& known : set.bodies) {
      hooks_.check_body({known.body.data(), physics->body_words});
      for (const detail::ControlsWords& controls : known.controls) {
        hooks_.check_controls({controls.data(), physics->controls_words});
      }
    }
    return set;
  }

  void count_mismatch(detail::Mismatch mismatch) {
    if (mismatch.kind == detail::Mismatch::Kind::warp) {
      ++counts_.warps;
    } else if (mismatch.kind == detail::Mismatch::Kind::correction) {
      ++counts_.corrections;
      if (probe_ != nullptr) probe_->corrected(mismatch.size);
    }
  }

  detail::GameInfo game_;
  detail::ClientHooks& hooks_;
  Platform& platform_;
  bool without_player_;
  TickRate rate_{game_.tick_rate};
  Duration snapshot_interval_ = rate_.span(game_.tick_rate / game_.snapshot_rate);
  Aids aids_;
  std::unique_ptr<ShapedSocket> socket_;
  ClientSession session_;

  Time start_ = platform_.now();
  Tick tick_ = 0;
  Tick last_batch_ = 0;
  Tick last_pulse_ = 0;
  bool fewer_pulses_ = false;
  /// Ticks since a snapshot last echoed a pulse, which shows that the server receives our packets.
  Tick ticks_since_echo_ = 0;
  CommandHistory commands_;
  UplinkPacer pacer_;
  /// Set only while the controls are being read.
  std::optional<ViewTime> command_view_time_;
  bool frozen_ = false;
  bool light_ = false;

  EntityId first_seat_{};
  SnapshotReader reader_{game_};
  /// The newest snapshot's tick. Kept across resumes.
  std::optional<Tick> newest_tick_;
  Time newest_arrival_;
  Predictor predictor_{game_, hooks_};
  Interpolator interpolator_{rate_};
  BodyView body_view_{platform_, predictor_.shared(), interpolator_};
  InterpolationClock interpolation_clock_{rate_, snapshot_interval_};
  std::vector<detail::Word> status_ = std::vector<detail::Word>(game_.status_words);
  std::optional<std::string> partner_refusal_;
  BlobReceiver blobs_;
  std::optional<SpectatorState> spectator_;
  /// In ticks.
  double spectator_delay_ = 0;

  LinkEstimator link_estimator_{snapshot_interval_};
  ClientStats counts_;
  ClientProbe* probe_ = nullptr;
  Duration forged_lag_{};
};

}  // namespace

std::unique_ptr<detail::ClientCore> detail::make_client_core(const GameInfo& game,
                                                             ClientHooks& hooks,
                                                             const ClientOptions& options,
                                                             Platform& platform) {
  return std::make_unique<PredictingCore>(game, hooks, options, platform);
}

}  // namespace tickwire
