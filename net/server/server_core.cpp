// The server's main loop. Each tick applies commands, steps the world and sends snapshots.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "net/base/inspection.hpp"
#include "net/discovery/responder.hpp"
#include "net/platform/worker_pool.hpp"
#include "net/replication/drawn_samples.hpp"
#include "net/secure/fingerprint.hpp"
#include "net/server/client_updates.hpp"
#include "net/server/state_check.hpp"

namespace tickwire {
namespace {

using namespace std::chrono_literals;

// A few late ticks are scheduler jitter, and run at once. More is a stall, and they are dropped.
constexpr Tick max_catch_up_ticks = 3;
constexpr Duration min_read_interval = 1ms;
constexpr Duration max_spectator_delay = 5min;
// With this many clients or fewer, a tick is too short to be worth waking a worker.
constexpr std::size_t max_clients_without_workers = 100;

void validate_options(const ServerOptions& options) {
  if (options.max_players < 1 || options.max_players > player_limit) {
    throw UsageError{fmt::format("a server takes from 1 to {} players, not {}", player_limit,
                                 options.max_players)};
  }
  const int room = player_limit - options.max_players;
  if (options.max_spectators < 0 || options.max_spectators > room) {
    throw UsageError{fmt::format("a server for {} players takes from 0 to {} spectators, not {}",
                                 options.max_players, room, options.max_spectators)};
  }
  if (options.spectator_delay < 0s || options.spectator_delay > max_spectator_delay) {
    throw UsageError{
        fmt::format("the spectators' delay must be from 0 to {} s", max_spectator_delay / 1s)};
  }
  if (options.threads < 1 || options.threads > thread_limit) {
    throw UsageError{
        fmt::format("a server takes from 1 to {} threads, not {}", thread_limit, options.threads)};
  }
}

// Spare slots let a full server send its refusal, let a client resume while its old connection is
// still open, and give a handshake time to finish during a flood.
// There can be more sessions than the player limit allows, if it has been lowered.
std::size_t peer_slots(const ServerOptions& options, std::size_t sessions = 0) {
  const std::size_t clients = options.max_players + options.max_spectators;
  return std::min(std::max(2 * clients, sessions) + 1024, max_peers);
}

class AuthoritativeCore final : public InspectableServer {
 public:
  AuthoritativeCore(const detail::GameInfo& game, detail::ServerHooks& hooks,
                    const ServerOptions& options, Platform& platform)
      : hooks_{hooks},
        platform_{platform},
        lag_compensation_{options.lag_compensation},
        max_spectators_{options.max_spectators},
        schedule_{platform.now(), TickRate{validate_game(game).tick_rate}},
        workers_{options.threads},
        state_{game},
        socket_{platform.open({.bind = options.bind, .busy = true})},
        discovery_{game.name, options, platform},
        responder_{options.key, platform},
        transport_{make_transport(
            *socket_, platform,
            {.peers = max_peers,
             .listens = true,
             .responder = &responder_,
             .on_non_enet_datagram =
                 [this](const Datagram& query) { return discovery_.answer(query, seats().size()); },
             .workers = &workers_,
             .on_packet_in_parallel =
                 [this](const TransportEvent& event) { return sessions_.handle_input(event); },
             .prefetch_in_parallel =
                 [this](PeerId peer, std::size_t depth) {
                   sessions_.prefetch_for_input(peer, depth);
                 }})},
        spectating_{state_, hooks, options, platform},
        sessions_{hooks, state_, *transport_, platform, schedule_, options, spectating_} {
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
    updates_.overload().record_update(began, platform_.now());
    if (stopped()) spectating_.finish_recording();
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
    if (stopped()) spectating_.finish_recording();
  }

  [[nodiscard]] bool stopped() const override {
    return stopping_ && sessions_.all().empty() && !transport_->closing();
  }

  void reconfigure(const ServerOptions& given) override {
    ServerOptions options = given;
    options.max_spectators = max_spectators_;
    options.spectator_delay = {};
    options.threads = 1;
    validate_options(options);
    sessions_.reconfigure(options);
    transport_->limit_peers(peer_slots(options, sessions_.all().size()));
    discovery_.reconfigure(options);
  }

  [[nodiscard]] Address address() const override { return socket_->address(); }
  [[nodiscard]] std::string fingerprint() const override {
    return secure::fingerprint(responder_.public_key());
  }

  [[nodiscard]] ServerStats stats() const override {
    const Traffic& traffic = transport_->traffic();
    ServerStats stats{.tick = tick_,
                      .dropped_ticks = dropped_ticks_,
                      .players = static_cast<int>(seats().size()),
                      .entities = static_cast<int>(state_.entities.ids_in_play().size()),
                      .commands = counts_,
                      .refusals = sessions_.refusals(),
                      .bytes_sent = traffic.bytes_sent,
                      .bytes_received = traffic.bytes_received,
                      .datagrams_sent = traffic.datagrams_sent,
                      .datagrams_received = traffic.datagrams_received,
                      .send_errors = socket_->send_errors()};
    updates_.report(stats);
    if (max_spectators_ > 0) stats.spectators = sessions_.count(Session::Role::spectator, false);
    return stats;
  }

  [[nodiscard]] std::optional<std::string> recording_failure() const override {
    return spectating_.recording_failure();
  }

  [[nodiscard]] Tick tick() const override { return tick_; }
  [[nodiscard]] std::span<const Seat> seats() const override { return sessions_.seats_in_play(); }

  [[nodiscard]] std::vector<ClientId> clients_without_player() const override {
    std::vector<ClientId> clients;
    for (const auto& session : sessions_.all()) {
      if (!session->has_player()) clients.push_back(session->id);
    }
    return clients;
  }

  [[nodiscard]] std::optional<ConnectionStats> connection(ClientId client) const override {
    const Session* const session = sessions_.find(client);
    if (session == nullptr) return std::nullopt;

    ConnectionStats stats{
        .address = session->address,
        .key = session->key,
        .away = session->away,
        .loss_up = session->loss_up,
        .loss_down = session->loss_down,
        .queued_commands = session->commands.depth(),
        .commands = session->counts,
        .backlog_bytes = session->resend_queue.bytes(),
        .encrypted = session->protocol == Protocol::encrypted,
        .silence = schedule_.rate.span(session->silent_ticks),
        .blob_backlog_bytes = session->blobs ? session->blobs->backlog_bytes() : 0,
        .bot = session->role == Session::Role::bot,
        .spectator = session->role == Session::Role::spectator};
    if (session->connection) {
      stats.round_trip = session->connection->snapshots.round_trip();
      stats.snapshot_budget_bytes = session->connection->snapshots.budget_bytes();
    }
    return stats;
  }

  detail::Patches& patches() override { return state_.patches; }
  void map_changed() override { spectating_.map_changed(); }
  std::optional<Seat> add_bot(const detail::PayloadWriter& hello) override {
    return sessions_.add_bot(hello);
  }

  std::optional<EntityId> reserve_entity() override { return state_.entities.reserve(); }
  void set_entity(EntityId id, detail::Words words, Place place, std::uint32_t warp) override {
    state_.entities.set(id, words, place, warp);
  }
  void remove_entity(EntityId id) override {
    state_.remove_entity(id);
    shared_.remove(id);
  }
  void set_shared_body(EntityId id, const detail::BodyWords& body) override {
    if (state_.game.physics == nullptr) {
      throw std::logic_error{"World::set_shared_body needs a game that declares SharedPhysics"};
    }
    shared_.set(id, body);
  }
  [[nodiscard]] const detail::BodyWords* shared_body(EntityId id) const override {
    return shared_.find_object(id);
  }
  [[nodiscard]] detail::Words entity(EntityId id) const override {
    return state_.entities.words(id);
  }
  [[nodiscard]] std::vector<EntityId> entity_ids() const override {
    return state_.entities.ids_in_play();
  }

  std::span<const detail::SamplePair> rewound(Seat seat) override {
    pairs_.clear();
    const Session* const session = sessions_.find(seat.client);
    if (session == nullptr || session->interest() == nullptr) return pairs_;

    const ViewTime present = tick_ * view_time_per_tick;
    const auto add = [&](EntityId id, ViewTime moment) {
      if (const auto pair = state_.entities.at(id, moment)) pairs_.push_back(*pair);
    };
    const std::optional<ClientView> view = view_of_command();
    const ViewTime seen = view ? view->time : present;
    const BodySender* const bodies = session->connection ? &session->connection->bodies : nullptr;
    const InterestSet& interest = *session->interest();
    for (std::size_t row = 0; row < interest.ids().size(); ++row) {
      const EntityId id = interest.ids()[row];
      const ViewTime moment =
          bodies != nullptr ? bodies->drawn_time(id, seen, present, state_.game) : seen;
      const auto drawn = view && moment == seen && interest.crowded()
                             ? drawn_samples(state_, interest, row, *view)
                             : std::nullopt;
      if (drawn) {
        pairs_.push_back(*drawn);
      } else {
        add(id, moment);
      }
    }
    for (const InterestSet::FormerMember& former : interest.former_members()) {
      const auto drawn = drawn_samples(state_, former, seen);
      if (drawn && std::ranges::count(pairs_, former.id, &detail::SamplePair::id) == 0) {
        pairs_.push_back(*drawn);
      }
    }
    // The client predicts its other seat too, so it sees that player in the present.
    for (const Seat other : session->seats) {
      if (other != seat) add(other.id, present);
    }
    return pairs_;
  }

  // The one thing that the library prints. The call has no effect, so nothing else would show it.
  void warn_of_set_on_player() override {
    if (std::exchange(warned_of_set_, true)) return;
    constexpr const char* text =
        "World::set was called for a player, whose entity comes from `body` on each tick; change "
        "World::player instead";
    std::fputs(fmt::format("tickwire: warning: {}\n", text).c_str(), stderr);
    if (probe_ != nullptr) probe_->game_mistake(text);
  }

  void use_interest_hook(bool use) override {
    state_.interest_hook = nullptr;
    if (!use) return;
    state_.interest_hook = [this](Seat viewer, EntityId id) {
      return hooks_.interest(viewer, id, state_.entities.words(id));
    };
  }

  void set_detail(EntityId id, Audience audience, const detail::PayloadWriter& value) override {
    if (id != whole_world) state_.entities.require_reserved(id);
    state_.details.set(id, audience, value ? pack_payload(value) : nullptr);
  }

  void send(std::span<const ClientId> clients, const detail::PayloadWriter& message) override {
    const SharedPacket packet = pack(message);
    for (const ClientId client : clients) {
      if (Session* const session = sessions_.find(client)) session->send(packet);
    }
  }

  void broadcast(const detail::PayloadWriter& message) override {
    const SharedPacket packet = pack(message);
    for (const auto& session : sessions_.all()) {
      if (!session->spectator) session->send(packet);
    }
    spectating_.add_message(message);
  }

  void send_to_spectators(const detail::PayloadWriter& message) override {
    spectating_.add_message(message);
  }

  bool send_blob(ClientId client, std::shared_ptr<const Blob> blob) override {
    if (!blob) throw std::invalid_argument{"World::send_blob was given a null blob"};
    check_blob_size(*blob);
    Session* const session = sessions_.find(client);
    if (session == nullptr || !session->takes_blobs) return false;
    if (!session->blobs) session->blobs = std::make_unique<BlobSender>(session->blobs_finished);
    return session->blobs->push(std::move(blob));
  }

  void mark(std::uint8_t kind, std::string_view text) override { spectating_.add_mark(kind, text); }

  void kick(ClientId client, std::string_view reason) override {
    if (Session* const session = sessions_.find(client)) {
      session->end(Departure::kicked,
                   DisconnectReason{wire::Goodbye::Reason::KICKED, std::string{reason}});
    }
  }

  void set_probe(ServerProbe* probe) override { probe_ = probe; }
  void freeze_world() override {
    frozen_ = true;
    spectating_.finish_recording();
  }
  [[nodiscard]] Time time_of(Tick tick) const override { return schedule_.time_of(tick); }
  [[nodiscard]] const WorkerPool& workers() const override { return workers_; }
  [[nodiscard]] std::uint64_t world_hash() override {
    return hash_world(state_, sessions_, hooks_);
  }
  [[nodiscard]] std::optional<std::string> disagreement(InspectableClient& client) override {
    return find_disagreement(state_, sessions_, hooks_, client);
  }

 private:
  struct AppliedCommand {
    ClientId client{};
    CommandNumber number = 0;
    ViewTime view_time = 0;
    Tick arrived = 0;
  };

  /// The view that `rewound` goes back to.
  [[nodiscard]] std::optional<ClientView> view_of_command() const {
    const Session* const session = applying_ ? sessions_.find(applying_->client) : nullptr;
    if (session == nullptr || !session->connection) return std::nullopt;

    const SnapshotStream& snapshots = session->connection->snapshots;
    const Tick earliest = applying_->arrived - snapshots.max_plausible_lag();
    return ClientView{std::max(applying_->view_time, earliest * view_time_per_tick),
                      snapshots.newest_snapshot_at(applying_->number)};
  }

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
    sessions_.join_bots();
    sessions_.process_handshakes();
    sessions_.check_commands();
    sessions_.check_timeouts();
    sessions_.remove_ended();
    workers_.set_enabled(sessions_.all().size() > max_clients_without_workers);

    const std::uint64_t applied_before = counts_.applied;
    sessions_.for_each([this](Session& session) {
      if (session.bot) {
        step_bot(session);
      } else if (!session.away) {
        apply_commands(session);
      }
    });
    if (!frozen_ || counts_.applied != applied_before) shared_.step(sessions_);
    if (!frozen_) hooks_.step();
    hooks_.publish_players();
    shared_.publish(sessions_);
    state_.record(tick_);

    for (const SharedPacket& message : spectating_.advance(seats(), sessions_.players_joined())) {
      for (const auto& session : sessions_.all()) {
        if (session->spectator) session->send(message);
      }
    }
    updates_.send(sessions_, platform_.now());
  }

  void step_bot(Session& session) {
    if (frozen_ || session.seats.empty()) return;
    Command& command = session.bot->command;
    hooks_.read_bot_controls(session.seats.front(),
                             {command.inputs[0].data(), state_.game.input_words});
    step_seats(session, command);
    ++session.counts.ticks;
    ++session.counts.applied;
  }

  void apply_commands(Session& session) {
    const bool started = session.commands.next_expected() > 1;
    const CommandQueue::TickPlan plan = session.commands.plan_tick();

    for (const auto& [command, arrived] : plan.apply) {
      if (lag_compensation_) applying_ = {session.id, command.number, command.view_time, arrived};
      step_seats(session, command);
      applying_.reset();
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

  detail::ServerHooks& hooks_;
  Platform& platform_;
  bool lag_compensation_;
  int max_spectators_;
  Schedule schedule_;
  WorkerPool workers_;
  ReplicatedState state_;
  std::unique_ptr<Socket> socket_;
  DiscoveryResponder discovery_;
  secure::Responder responder_;
  std::unique_ptr<Transport> transport_;
  Spectating spectating_;
  Sessions sessions_;
  SharedBodies shared_{hooks_, state_};
  ClientUpdates updates_{hooks_,      state_,   shared_,        spectating_,
                         *transport_, workers_, platform_.now()};

  /// The tick that is running, or else the last that ran.
  Tick tick_ = 0;
  Time last_read_;
  std::int64_t socket_capacity_ = static_cast<std::int64_t>(socket_->capacity());
  bool stopping_ = false;
  bool frozen_ = false;
  bool warned_of_set_ = false;
  /// Set only while a command is being applied, with lag compensation.
  std::optional<AppliedCommand> applying_;

  ServerProbe* probe_ = nullptr;
  CommandCounts counts_;
  std::uint64_t dropped_ticks_ = 0;

  std::vector<detail::SamplePair> pairs_;
};

}  // namespace

void detail::throw_not_a_player(EntityId id) {
  throw std::out_of_range{
      fmt::format("World::player: entity {} is not a player; a player exists from the end of "
                  "Rules::join to the "
                  "end of Rules::leave, and World::is_player tells whether it does",
                  static_cast<int>(id))};
}

std::unique_ptr<detail::ServerCore> detail::make_server_core(const GameInfo& game,
                                                             ServerHooks& hooks,
                                                             const ServerOptions& options,
                                                             Platform& platform) {
  validate_options(options);
  return std::make_unique<AuthoritativeCore>(game, hooks, options, platform);
}

}  // namespace tickwire
