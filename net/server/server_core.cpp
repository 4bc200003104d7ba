// The server's main loop. Each tick applies commands, steps the world and sends snapshots.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "net/base/inspection.hpp"
#include "net/discovery/responder.hpp"
#include "net/secure/fingerprint.hpp"
#include "net/server/overload_control.hpp"
#include "net/server/sessions.hpp"
#include "net/server/state_check.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// A few late ticks are scheduler jitter, and run at once. More is a stall, and they are dropped.
constexpr Tick max_catch_up_ticks = 3;
constexpr Duration min_read_interval = 1ms;

const ServerOptions& validate_options(const ServerOptions& options) {
  if (options.max_players < 1 || options.max_players > player_limit) {
    throw UsageError{fmt::format("a server takes from 1 to {} players, not {}", player_limit,
                                 options.max_players)};
  }
  return options;
}

// Spare slots let a full server send its refusal, let a client resume while its old connection is
// still open, and give a handshake time to finish during a flood.
// There can be more sessions than the player limit allows, if it has been lowered.
std::size_t peer_slots(const ServerOptions& options, std::size_t sessions = 0) {
  const std::size_t for_players = 2 * static_cast<std::size_t>(options.max_players);
  return std::min(std::max(for_players, sessions) + 1024, max_peers);
}

class AuthoritativeCore final : public InspectableServer {
 public:
  AuthoritativeCore(const detail::GameInfo& game, detail::ServerHooks& hooks,
                    const ServerOptions& options, Platform& platform)
      : hooks_{hooks},
        platform_{platform},
        lag_compensation_{options.lag_compensation},
        schedule_{platform.now(), TickRate{validate_game(game).tick_rate}},
        state_{game},
        socket_{platform.open({.bind = options.bind, .busy = true})},
        discovery_{game.name, options, platform},
        responder_{options.key, platform},
        transport_{make_transport(*socket_, platform,
                                  {.peers = max_peers,
                                   .listens = true,
                                   .responder = &responder_,
                                   .on_non_enet_datagram =
                                       [this](const Datagram& query) {
                                         return discovery_.answer(query, seats().size());
                                       }})},
        sessions_{hooks, state_, *transport_, platform, schedule_, options} {
    transport_->limit_peers(peer_slots(options));
    check_payload_size(hooks.map());
  }

  void update() override try {
    const Time began = platform_.now();
    // Also done before receiving. Otherwise the hooks would handle the packets that piled up during
    // a stall with the tick number from before the stall.
    drop_ticks_before(schedule_.tick_at(began));
    transport_->receive([this](const TransportEvent& event) { sessions_.handle(event); });
    last_read_ = platform_.now();

    const Tick due = schedule_.tick_at(last_read_);
    drop_ticks_before(due);
    if (tick_ < due) {
      while (tick_ < due) run_tick();
      transport_->flush();
    }
    overload_.record_update(began, platform_.now());
  } catch (const GameException& thrown) {
    std::rethrow_exception(thrown.original);
  }

  void wait() override {
    platform_.sleep_until(std::min(last_read_ + read_interval(), next_tick()));
    socket_->wait(next_tick());
  }

  [[nodiscard]] Time next_tick() const override { return time_of(tick_ + 1); }

  void stop(std::string_view reason) override {
    if (!std::exchange(stopping_, true)) sessions_.shut_down(reason);
  }

  [[nodiscard]] bool stopped() const override {
    return stopping_ && sessions_.all().empty() && !transport_->closing();
  }

  void reconfigure(const ServerOptions& options) override {
    sessions_.reconfigure(validate_options(options));
    transport_->limit_peers(peer_slots(options, sessions_.all().size()));
    discovery_.reconfigure(options);
  }

  [[nodiscard]] Address address() const override { return socket_->address(); }
  [[nodiscard]] std::string fingerprint() const override {
    return secure::fingerprint(responder_.public_key());
  }

  [[nodiscard]] ServerStats stats() const override {
    const Traffic& traffic = transport_->traffic();
    return {.tick = tick_,
            .dropped_ticks = dropped_ticks_,
            .players = static_cast<int>(seats().size()),
            .entities = static_cast<int>(state_.entities.ids_in_play().size()),
            .commands = counts_,
            .refusals = sessions_.refusals(),
            .snapshots = snapshots_,
            .snapshots_per_second = overload_.snapshots_per_second(),
            .shed_snapshots = shed_snapshots_,
            .bytes_sent = traffic.bytes_sent,
            .bytes_received = traffic.bytes_received,
            .datagrams_sent = traffic.datagrams_sent,
            .datagrams_received = traffic.datagrams_received,
            .send_errors = socket_->send_errors()};
  }

  [[nodiscard]] Tick tick() const override { return tick_; }
  [[nodiscard]] std::span<const Seat> seats() const override { return sessions_.seats_in_play(); }

  [[nodiscard]] std::vector<ClientId> clients_without_player() const override {
    std::vector<ClientId> clients;
    for (const auto& session : sessions_.all()) {
      if (session->without_player) clients.push_back(session->id);
    }
    return clients;
  }

  [[nodiscard]] std::optional<ConnectionStats> connection(ClientId client) const override {
    const Session* const session = sessions_.find(client);
    if (session == nullptr) return std::nullopt;

    ConnectionStats stats{.address = session->address,
                          .key = session->key,
                          .away = session->away,
                          .loss_up = session->loss_up,
                          .loss_down = session->loss_down,
                          .queued_commands = session->commands.depth(),
                          .commands = session->counts,
                          .backlog_bytes = session->resend_queue.bytes(),
                          .encrypted = session->protocol == Protocol::encrypted,
                          .silence = schedule_.rate.span(session->silent_ticks)};
    if (session->connection) {
      stats.round_trip = session->connection->snapshots.round_trip();
      stats.snapshot_budget_bytes = session->connection->snapshots.budget_bytes();
    }
    return stats;
  }

  detail::Patches& patches() override { return state_.patches; }
  std::optional<EntityId> reserve_entity() override { return state_.entities.reserve(); }
  void set_entity(EntityId id, detail::Words words, Place place, std::uint32_t warp) override {
    state_.entities.set(id, words, place, warp);
  }
  void remove_entity(EntityId id) override { state_.entities.release(id); }
  [[nodiscard]] detail::Words entity(EntityId id) const override {
    return state_.entities.words(id);
  }
  [[nodiscard]] std::vector<EntityId> entity_ids() const override {
    return state_.entities.ids_in_play();
  }

  std::span<const detail::SamplePair> rewound(Seat seat) override {
    pairs_.clear();
    const Session* const session = sessions_.find(seat.client);
    if (session == nullptr || !session->connection) return pairs_;

    const ViewTime present = tick_ * view_time_per_tick;
    const auto add = [&](EntityId id, ViewTime moment) {
      if (const auto pair = state_.entities.at(id, moment)) pairs_.push_back(*pair);
    };
    for (const EntityId id : session->connection->snapshots.writer().interest().ids()) {
      add(id, command_view_time_.value_or(present));
    }
    // The client predicts its other seat too, so it sees that player in the present.
    for (const Seat other : session->seats) {
      if (other != seat) add(other.id, present);
    }
    return pairs_;
  }

  void send(std::span<const ClientId> clients, const detail::PayloadWriter& message) override {
    const SharedPacket packet = pack(message);
    for (const ClientId client : clients) {
      if (Session* const session = sessions_.find(client)) session->send(packet);
    }
  }

  void broadcast(const detail::PayloadWriter& message) override {
    const SharedPacket packet = pack(message);
    for (const auto& session : sessions_.all()) session->send(packet);
  }

  void kick(ClientId client, std::string_view reason) override {
    if (Session* const session = sessions_.find(client)) {
      session->end(Departure::kicked,
                   DisconnectReason{wire::Goodbye::Reason::KICKED, std::string{reason}});
    }
  }

  void set_probe(ServerProbe* probe) override { probe_ = probe; }
  void freeze_world() override { frozen_ = true; }
  [[nodiscard]] Time time_of(Tick tick) const override { return schedule_.time_of(tick); }
  [[nodiscard]] std::uint64_t world_hash() override {
    return hash_world(state_, sessions_, hooks_);
  }
  [[nodiscard]] std::optional<std::string> disagreement(InspectableClient& client) override {
    return find_disagreement(state_, sessions_, hooks_, client);
  }

 private:
  static SharedPacket pack(const detail::PayloadWriter& message) {
    Packer packer;
    const auto payload = packer.init<wire::ToClient>().initMessage();
    message(payload);
    check_payload_size(payload);
    return share(packer.finish());
  }

  // Waking up is costly, so between ticks the socket is read only often enough that the clients'
  // normal traffic fills at most half of its buffer.
  [[nodiscard]] Duration read_interval() const {
    const Tick per_second = (std::ssize(sessions_.all()) + 1) * schedule_.rate.per_second();
    return std::max(Duration{1s} * socket_capacity_ / 2 / per_second, min_read_interval);
  }

  // The tick number stays tied to the clock, so clients need not resynchronise after a stall.
  void drop_ticks_before(Tick due) {
    if (due - tick_ <= max_catch_up_ticks) return;
    const Tick count = due - tick_ - 1;
    // Time before the first tick was spent creating the world, and is not counted as a stall.
    if (tick_ > 0) dropped_ticks_ += count;
    tick_ += count;
    for (const auto& session : sessions_.all()) session->commands.credit_dropped_ticks(count);
  }

  void run_tick() {
    ++tick_;
    sessions_.process_handshakes();
    sessions_.check_timeouts();
    sessions_.remove_ended();

    for (const auto& session : sessions_.all()) {
      if (!session->away) apply_commands(*session);
    }
    if (!frozen_) hooks_.step();
    hooks_.publish_bodies();
    state_.record(tick_);

    const Time now = platform_.now();
    for (const auto& session : sessions_.all()) {
      if (session->connection && tick_ >= session->next_snapshot) send_to(*session, now);
    }
  }

  // Messages and acknowledgements share the snapshot's datagram, since a second datagram would cost
  // as much as the first.
  void send_to(Session& session, Time now) {
    const Tick interval = state_.game.tick_rate / state_.game.snapshot_rate;
    session.next_snapshot =
        tick_ + interval - (tick_ + interval - session.snapshot_phase) % interval;

    auto& [peer, snapshots, last_send_tick] = *session.connection;
    // Offset by id, so that different clients' snapshots are shed on different ticks.
    const Tick offset = static_cast<Tick>(session.id) / interval;
    if (!overload_.allows(last_send_tick / interval + offset, tick_ / interval + offset)) {
      ++shed_snapshots_;
      return;
    }
    overload_.record_snapshot(schedule_.rate.span(tick_ - std::exchange(last_send_tick, tick_)));

    MessageWindow& window = snapshots.message_window();
    session.resend_queue.send_pending(*transport_, peer, window.bytes(), window.burst_bytes());
    window.record_use(transport_->unacknowledged_bytes(peer), !session.resend_queue.all_sent());
    if (snapshots.ready(tick_)) send_snapshot(session, now);
    transport_->flush_peer(peer, snapshots.min_resend_delay(tick_));
  }

  void apply_commands(Session& session) {
    const bool started = session.commands.next_expected() > 1;
    const CommandQueue::TickPlan plan = session.commands.plan_tick();

    for (const auto& [command, arrived] : plan.apply) {
      if (lag_compensation_ && session.connection) {
        const Tick earliest = arrived - session.connection->snapshots.max_plausible_lag();
        command_view_time_ = std::max(command.view_time, earliest * view_time_per_tick);
      }
      step_seats(session, command);
      command_view_time_.reset();
    }
    if (plan.neutral_step && !frozen_) step_seats(session, Command{});
    if (started) record_command_stats(session, plan);
  }

  void step_seats(const Session& session, const Command& command) {
    for (const Seat seat : session.seats) {
      hooks_.apply(seat, {command.inputs[seat.index].data(), state_.game.input_words});
    }
  }

  void record_command_stats(Session& session, const CommandQueue::TickPlan& plan) {
    for (CommandCounts* counts : {&session.counts, &counts_}) {
      counts->applied += plan.apply.size();
      counts->skipped += plan.skipped;
      counts->ticks += 1;
      counts->starved_ticks += plan.starved ? 1 : 0;
    }
    if (probe_ == nullptr) return;

    const EntityId player = session.seats.front().id;
    for (int i = 0; i < plan.skipped; ++i) probe_->command_skipped(player, plan.first_skipped + i);
    for (const auto& queued : plan.apply) probe_->command_applied(player, queued.command.number);
    if (plan.starved) probe_->starved(player);
  }

  void send_snapshot(Session& session, Time now) {
    gather_own_records(session);

    const PeerId peer = session.connection->peer;
    Packer packer;
    auto snapshot = packer.init<wire::Snapshot>();
    snapshot.setLastCommand(static_cast<std::uint32_t>(session.commands.last_processed()));
    snapshot.setQueuedCommands(std::min(session.commands.depth(), UINT8_MAX));
    snapshot.setMessagesSeen(session.messages_seen);
    session.connection->snapshots.write(state_, players_, status_, transport_->traffic(peer), now,
                                        snapshot);
    transport_->send(peer, Channel::unreliable, packer.finish());
    ++snapshots_;
  }

  void gather_own_records(const Session& session) {
    players_.reshape(session.seats.size(), state_.game.player_words);
    std::ranges::transform(session.seats, players_.ids.begin(), &Seat::id);
    std::ranges::sort(players_.ids);
    for (std::size_t row = 0; row < players_.size(); ++row) {
      hooks_.write_player(players_.ids[row], players_.row(row));
    }

    if (state_.game.status_words == 0) return;
    status_.reshape(session.seats.empty() ? 0 : 1, state_.game.status_words);
    if (!session.seats.empty()) hooks_.write_status(session.id, status_.row(0));
  }

  detail::ServerHooks& hooks_;
  Platform& platform_;
  bool lag_compensation_;
  Schedule schedule_;
  ReplicatedState state_;
  std::unique_ptr<Socket> socket_;
  DiscoveryResponder discovery_;
  secure::Responder responder_;
  std::unique_ptr<Transport> transport_;
  Sessions sessions_;

  /// The tick that is running, or else the last that ran.
  Tick tick_ = 0;
  Time last_read_;
  std::int64_t socket_capacity_ = static_cast<std::int64_t>(socket_->capacity());
  OverloadControl overload_{state_.game.snapshot_rate, platform_.now()};
  bool stopping_ = false;
  bool frozen_ = false;
  /// The time that `rewound` goes back to. Set only while a command is being applied.
  std::optional<ViewTime> command_view_time_;

  ServerProbe* probe_ = nullptr;
  CommandCounts counts_;
  std::uint64_t dropped_ticks_ = 0;
  std::uint64_t snapshots_ = 0;
  std::uint64_t shed_snapshots_ = 0;

  std::vector<detail::SamplePair> pairs_;
  Table players_;
  Table status_;
};

}  // namespace

std::unique_ptr<detail::ServerCore> detail::make_server_core(const GameInfo& game,
                                                             ServerHooks& hooks,
                                                             const ServerOptions& options,
                                                             Platform& platform) {
  return std::make_unique<AuthoritativeCore>(game, hooks, validate_options(options), platform);
}

}  // namespace tickwire
