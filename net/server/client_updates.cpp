#include "net/server/client_updates.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tickwire {
namespace {

// For all clients together, so that blobs cannot take the server's CPU or a 100 Mbit/s uplink.
constexpr double max_blob_bytes_per_second = 10'000'000;
// Clients are updated in rounds, so that a client's state stays in the cache through all its steps.
constexpr std::size_t updates_per_round = 256;
// Fewer pulses save CPU time, but delay commands by a tick. Only a large server gains enough.
// There are two limits, because each change of the rate can delay a command.
constexpr std::size_t large_above_clients = 500;
constexpr std::size_t small_again_at_clients = 450;
// On a lossy link, fewer pulses would also starve the command queue.
constexpr std::chrono::seconds full_pulse_rate_after_loss{10};

// The max-min fair share: those who need less than it leave the rest to the others.
double fair_share(std::vector<double> demands) {
  std::ranges::sort(demands);
  double left = max_blob_bytes_per_second;
  for (std::size_t i = 0; i < demands.size(); ++i) {
    const double share = left / static_cast<double>(demands.size() - i);
    if (demands[i] > share) return share;
    left -= demands[i];
  }
  return max_blob_bytes_per_second;
}

}  // namespace

void ClientUpdates::send(const Sessions& sessions, Time now) {
  const auto& all = sessions.all();
  large_ = all.size() > (large_ ? small_again_at_clients : large_above_clients);
  updates_.resize(std::min(all.size(), updates_per_round));
  std::vector<double> blob_demands;
  const WorkerPool::Steps steps{
      .work = [&](std::size_t index) { encode(updates_[index], now); },
      .finish = [&](std::size_t index) { transmit(updates_[index]); },
      .prefetch = [&](std::size_t index,
                      std::size_t depth) { prefetch_for_encode(updates_[index], depth); },
      .client = [&](std::size_t index) { return updates_[index].peer.value_or(index); }};

  for (auto next = all.begin(); next != all.end();) {
    std::size_t count = 0;
    for (; next != all.end() && count < updates_.size(); ++next) {
      Session& session = **next;
      if (!session.connection && !session.bot) continue;
      if (state_.tick >= session.next_snapshot && prepare(session, updates_[count])) ++count;
      if (session.blobs) blob_demands.push_back(session.blobs->demand());
    }
    workers_.run(count, steps);
  }
  if (!blob_demands.empty()) send_blobs(sessions, fair_share(std::move(blob_demands)), now);
}

void ClientUpdates::report(ServerStats& stats) const {
  stats.snapshots = snapshots_;
  stats.snapshots_per_second = overload_.snapshots_per_second();
  stats.shed_snapshots = shed_snapshots_;
}

bool ClientUpdates::prepare(Session& session, Update& update) {
  const Tick tick = state_.tick;
  const Tick interval = state_.game.tick_rate / state_.game.snapshot_rate;
  session.next_snapshot = tick + interval - (tick + interval - session.snapshot_phase) % interval;
  if (!session.bot && shed(session)) return false;

  update.session = &session;
  update.peer = session.bot ? std::nullopt : std::optional{session.connection->peer};
  update.has_snapshot = !session.bot && session.connection->snapshots.ready(tick);
  if (!session.bot && !update.has_snapshot) return true;

  gather_viewers(update);
  if (state_for(session).interest_hook) update_interest(update);
  if (update.has_snapshot) gather_own_records(update);
  return true;
}

bool ClientUpdates::shed(Session& session) {
  const Tick tick = state_.tick;
  const Tick interval = state_.game.tick_rate / state_.game.snapshot_rate;
  Tick& last_send_tick = session.connection->last_send_tick;

  // Offset by id, so that different clients' snapshots are shed on different ticks.
  const Tick offset = static_cast<Tick>(session.id) / interval;
  if (!overload_.allows(last_send_tick / interval + offset, tick / interval + offset)) {
    ++shed_snapshots_;
    return true;
  }
  overload_.record_snapshot(
      TickRate{state_.game.tick_rate}.span(tick - std::exchange(last_send_tick, tick)));
  return false;
}

void ClientUpdates::gather_viewers(Update& update) {
  const Session& session = *update.session;
  std::vector<Viewer>& viewers = update.viewers;
  viewers.clear();
  if (session.spectator) gather_spectator_viewpoint(update);
  for (const Seat seat : session.seats) viewers.push_back({seat, state_.entities.place(seat.id)});
  if (viewers.size() == 2 && viewers[1].seat.id < viewers[0].seat.id) {
    std::swap(viewers[0], viewers[1]);
  }
}

void ClientUpdates::gather_spectator_viewpoint(Update& update) {
  Session& session = *update.session;
  const Spectating::View& view = spectating_.view();
  Session::Spectator& spectator = *session.spectator;
  EntityId followed = spectator.viewpoint.followed;
  if (followed == EntityId{} && !spectator.viewpoint.place && !view.players.empty()) {
    followed = view.players.front();
  }

  const EntityStore& entities = view.state.entities;
  const bool in_play =
      static_cast<std::size_t>(followed) < entities.id_limit() && entities.in_play(followed);
  const Place place =
      in_play ? entities.place(followed) : spectator.viewpoint.place.value_or(spectator.place);
  if (!within_range(std::exchange(spectator.place, place), place, state_.game.view_range / 8)) {
    session.connection->snapshots.writer().interest().rank_again();
  }
  update.viewers.push_back({{.client = session.id}, place});
}

void ClientUpdates::gather_own_records(Update& update) {
  const Session& session = *update.session;
  Table& players = update.players;
  players.reshape(session.seats.size(), state_.game.player_words);
  for (std::size_t row = 0; row < players.size(); ++row) {
    players.ids[row] = update.viewers[row].seat.id;
    hooks_.write_player(players.ids[row], players.row(row));
  }

  if (state_.game.status_words == 0) return;
  update.status.reshape(update.viewers.empty() ? 0 : 1, state_.game.status_words);
  if (session.spectator) {
    std::ranges::copy(spectating_.view().status, update.status.words.begin());
  } else if (!update.viewers.empty()) {
    hooks_.write_status(session.id, update.status.row(0));
  }
}

void ClientUpdates::prefetch_for_encode(const Update& update, std::size_t depth) const {
  if (!update.peer) return;
  transport_.prefetch_peer(*update.peer, depth);
  if (depth == 0) return prefetch(update.session);
  update.session->connection->snapshots.writer().prefetch_for_write(depth);
}

void ClientUpdates::encode(Update& update, Time now) const {
  Session& session = *update.session;
  const bool sees = session.bot || update.has_snapshot;
  if (sees && !state_for(session).interest_hook) update_interest(update);
  if (session.bot) return;

  // Messages and acknowledgements share the snapshot's datagram, since a second datagram would cost
  // as much as the first.
  if (update.has_snapshot) queue_details(update);
  queue_messages(session);
  if (update.has_snapshot) queue_snapshot(update, now);
  transport_.prepare_datagrams(session.connection->peer,
                               session.connection->snapshots.min_resend_delay(state_.tick),
                               update.datagrams);
}

void ClientUpdates::update_interest(const Update& update) const {
  if (update.viewers.empty()) return;
  Session& session = *update.session;
  InterestSet& interest =
      session.bot ? session.bot->interest : session.connection->snapshots.writer().interest();
  interest.update(state_for(session), update.viewers);
}

// Waits until the earlier details have left the queue, so that a slow link skips to the latest.
void ClientUpdates::queue_details(const Update& update) const {
  Session& session = *update.session;
  const ReplicatedState& state = state_for(session);
  const bool any = session.spectator || state.details.any_to_send();
  if (!any || !session.takes_details || !session.resend_queue.has_sent(session.details_queued)) {
    return;
  }
  const auto send = [&](const SharedPacket& message) {
    session.send(message);
    session.details_queued = session.resend_queue.pushed();
  };

  SnapshotStream& snapshots = session.connection->snapshots;
  std::span<const EntityId> visible = snapshots.writer().interest().ids();
  std::vector<EntityId> with_players;
  if (session.spectator) {
    const Spectating::View& view = spectating_.view();
    SharedPacket& sent = session.spectator->players_message;
    if (sent != view.players_message) send(sent = view.players_message);
    std::ranges::set_union(visible, view.players, std::back_inserter(with_players));
    visible = with_players;
  }
  session.details.update(state, visible, update.players.ids, snapshots.message_window().bytes(),
                         send);
}

std::size_t ClientUpdates::choose_bodies(const Update& update, BodySet& bodies) const {
  Session& session = *update.session;
  Session::Connection& connection = *session.connection;
  if (session.seats.empty() || (shared_.all().empty() && connection.bodies.idle())) return 0;

  if (!connection.bodies.declined()) {
    for (const Seat seat : session.seats) bodies.spawn_ids[seat.index] = shared_.spawn_ids(seat.id);
  }
  return connection.bodies.choose(state_, shared_.all(),
                                  {update.viewers, connection.snapshots.writer().interest().ids(),
                                   connection.snapshots.budget_bytes()},
                                  bodies);
}

void ClientUpdates::queue_messages(Session& session) const {
  const PeerId peer = session.connection->peer;
  MessageWindow& window = session.connection->snapshots.message_window();
  session.resend_queue.send_pending(transport_, peer, window.bytes(), window.burst_bytes());
  window.record_use(transport_.unacknowledged_bytes(peer), !session.resend_queue.all_sent());
}

void ClientUpdates::queue_snapshot(const Update& update, Time now) const {
  Session& session = *update.session;
  BodySet bodies;
  const std::size_t body_bytes = choose_bodies(update, bodies);

  Packer packer;
  auto snapshot = init_snapshot(packer, bodies, state_.game.physics);
  snapshot.setLastCommand(static_cast<std::uint32_t>(session.commands.last_processed()));
  snapshot.setQueuedCommands(std::min(session.commands.depth(), UINT8_MAX));
  snapshot.setMessagesSeen(session.messages_seen);
  snapshot.setFewerPulses(wants_fewer_pulses(session, now));
  session.connection->snapshots.write(state_for(session),
                                      {update.viewers, update.players, update.status, body_bytes},
                                      transport_.traffic(session.connection->peer), now, snapshot);
  transport_.send(session.connection->peer, Channel::unreliable, packer.finish());
}

// Protocol 1 does not number its datagrams, so their loss is unknown.
bool ClientUpdates::wants_fewer_pulses(const Session& session, Time now) const {
  return large_ && session.protocol == Protocol::encrypted &&
         transport_.traffic(session.connection->peer).last_loss < now - full_pulse_rate_after_loss;
}

ReplicatedState& ClientUpdates::state_for(const Session& session) const {
  return session.spectator ? spectating_.view().state : state_;
}

void ClientUpdates::transmit(const Update& update) {
  if (!update.peer) return;
  if (update.has_snapshot) ++snapshots_;
  transport_.send_datagrams(update.datagrams);
}

void ClientUpdates::send_blobs(const Sessions& sessions, double share, Time now) {
  const Duration tick = TickRate{state_.game.tick_rate}.span(1);

  for (const auto& session : sessions.all()) {
    if (!session->connection || !session->blobs) continue;
    session->blobs->send(now, tick, share, [&](Bytes chunk) {
      transport_.send_blob_packet(session->connection->peer, chunk);
    });
    if (session->blobs->waiting() == 0) {
      session->blobs_finished = session->blobs->number();
      session->blobs.reset();
    }
  }
}

}  // namespace tickwire
