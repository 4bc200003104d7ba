#include "net/server/client_updates.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace tickwire {
namespace {

// For all clients together, so that blobs cannot take the server's CPU or a 100 Mbit/s uplink.
constexpr double max_blob_bytes_per_second = 10'000'000;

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
  std::vector<double> blob_demands;
  for (const auto& session : sessions.all()) {
    if (!session->connection && session->role != Session::Role::bot) continue;
    if (state_.tick >= session->next_snapshot) update(*session, now);
    if (session->blobs) blob_demands.push_back(session->blobs->demand());
  }
  if (!blob_demands.empty()) send_blobs(sessions, fair_share(std::move(blob_demands)), now);
}

void ClientUpdates::report(ServerStats& stats) const {
  stats.snapshots = snapshots_;
  stats.snapshots_per_second = overload_.snapshots_per_second();
  stats.shed_snapshots = shed_snapshots_;
}

// Messages and acknowledgements share the snapshot's datagram, since a second datagram would cost
// as much as the first.
void ClientUpdates::update(Session& session, Time now) {
  const Tick tick = state_.tick;
  const Tick interval = state_.game.tick_rate / state_.game.snapshot_rate;
  session.next_snapshot = tick + interval - (tick + interval - session.snapshot_phase) % interval;

  if (session.bot) {
    gather_viewers(session);
    if (!viewers_.empty()) session.bot->interest.update(state_, viewers_);
    return;
  }

  auto& [peer, snapshots, last_send_tick, bodies] = *session.connection;
  // Offset by id, so that different clients' snapshots are shed on different ticks.
  const Tick offset = static_cast<Tick>(session.id) / interval;
  if (!overload_.allows(last_send_tick / interval + offset, tick / interval + offset)) {
    ++shed_snapshots_;
    return;
  }
  overload_.record_snapshot(
      TickRate{state_.game.tick_rate}.span(tick - std::exchange(last_send_tick, tick)));

  ReplicatedState& state = session.spectator ? spectating_.view().state : state_;
  const bool snapshot_due = snapshots.ready(tick);
  if (snapshot_due) {
    gather_viewers(session);
    snapshots.writer().update_interest(state, viewers_);
    queue_details(session, state);
  }

  MessageWindow& window = snapshots.message_window();
  session.resend_queue.send_pending(transport_, peer, window.bytes(), window.burst_bytes());
  window.record_use(transport_.unacknowledged_bytes(peer), !session.resend_queue.all_sent());
  if (snapshot_due) send_snapshot(session, state, now);
  transport_.flush_peer(peer, snapshots.min_resend_delay(tick));
}

void ClientUpdates::gather_viewers(Session& session) {
  viewers_.clear();
  if (session.spectator) gather_spectator_viewpoint(session);
  for (const Seat seat : session.seats) viewers_.push_back({seat, state_.entities.place(seat.id)});
  if (viewers_.size() == 2 && viewers_[1].seat.id < viewers_[0].seat.id) {
    std::swap(viewers_[0], viewers_[1]);
  }

  players_.reshape(session.seats.size(), state_.game.player_words);
  for (std::size_t row = 0; row < players_.size(); ++row) players_.ids[row] = viewers_[row].seat.id;
}

void ClientUpdates::gather_spectator_viewpoint(Session& session) {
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
  viewers_.push_back({{.client = session.id}, place});
}

void ClientUpdates::gather_own_records(const Session& session) {
  for (std::size_t row = 0; row < players_.size(); ++row) {
    hooks_.write_player(players_.ids[row], players_.row(row));
  }

  if (state_.game.status_words == 0) return;
  status_.reshape(viewers_.empty() ? 0 : 1, state_.game.status_words);
  if (session.spectator) {
    std::ranges::copy(spectating_.view().status, status_.words.begin());
  } else if (!viewers_.empty()) {
    hooks_.write_status(session.id, status_.row(0));
  }
}

void ClientUpdates::gather_bodies(Session& session) {
  bodies_.clear();
  Session::Connection& connection = *session.connection;
  if (session.seats.empty() || (shared_.all().empty() && connection.bodies.idle())) return;

  if (!connection.bodies.declined()) {
    for (const Seat seat : session.seats)
      bodies_.spawn_ids[seat.index] = shared_.spawn_ids(seat.id);
  }
  connection.bodies.choose(state_, shared_.all(),
                           {viewers_, connection.snapshots.writer().interest().ids(),
                            connection.snapshots.budget_bytes()},
                           bodies_);
}

// Waits until the earlier details have left the queue, so that a slow link skips to the latest.
void ClientUpdates::queue_details(Session& session, const ReplicatedState& state) {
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
  session.details.update(state, visible, players_.ids, snapshots.message_window().bytes(), send);
}

void ClientUpdates::send_snapshot(Session& session, ReplicatedState& state, Time now) {
  gather_own_records(session);
  gather_bodies(session);

  const PeerId peer = session.connection->peer;
  Packer packer;
  auto snapshot = init_snapshot(packer, bodies_, state_.game.physics);
  snapshot.setLastCommand(static_cast<std::uint32_t>(session.commands.last_processed()));
  snapshot.setQueuedCommands(std::min(session.commands.depth(), UINT8_MAX));
  snapshot.setMessagesSeen(session.messages_seen);
  const std::size_t body_bytes = bodies_.empty() ? 0 : packed_bytes(bodies_, *state_.game.physics);
  session.connection->snapshots.write(state, {viewers_, players_, status_, body_bytes},
                                      transport_.traffic(peer), now, snapshot);
  transport_.send(peer, Channel::unreliable, packer.finish());
  ++snapshots_;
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
