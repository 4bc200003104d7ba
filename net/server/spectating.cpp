#include "net/server/spectating.hpp"

#include <algorithm>
#include <utility>

namespace tickwire {
namespace {

constexpr std::size_t max_mark_bytes = 200;

SharedPacket players_message(std::span<const EntityId> players) {
  Packer packer;
  auto list = packer.init<wire::ToClient>().initPlayers(players.size());
  for (std::size_t i = 0; i < players.size(); ++i) {
    list.set(i, static_cast<std::uint16_t>(players[i]));
  }
  return share(packer.finish());
}

SharedPacket game_message(const SharedPacket& payload) {
  Packer packer;
  copy_payload(payload, packer.init<wire::ToClient>().initMessage());
  return share(packer.finish());
}

}  // namespace

Spectating::Spectating(const ReplicatedState& live, detail::ServerHooks& hooks,
                       const ServerOptions& options)
    : live_{live},
      hooks_{hooks},
      delay_{TickRate{live.game.snapshot_rate}.whole_ticks(options.spectator_delay) * interval_} {
  if (options.max_spectators > 0) view_.emplace(live.game);
}

void Spectating::add_message(const detail::PayloadWriter& message) {
  if (active()) pending_.messages.push_back(pack_payload(message));
}

void Spectating::add_mark(std::uint8_t kind, std::string_view text) {
  if (active()) pending_.marks.push_back({kind, std::string{text.substr(0, max_mark_bytes)}});
}

std::vector<SharedPacket> Spectating::advance(std::span<const Seat> seats) {
  std::vector<SharedPacket> messages;
  if (!active()) return messages;

  if (live_.tick >= next_collection_) {
    const bool first = next_collection_ == 0;
    next_collection_ = (live_.tick / interval_ + 1) * interval_;
    WorldChanges changes = collect_changes(seats);
    // Otherwise, spectators would have no world to see until the delay has passed.
    if (first) {
      show(changes, messages);
    } else {
      delayed_.push_back(std::move(changes));
    }
  }

  for (; !delayed_.empty() && delayed_.front().tick + delay_ <= live_.tick; delayed_.pop_front()) {
    show(delayed_.front(), messages);
  }
  view().state.record(live_.tick);
  return messages;
}

WorldChanges Spectating::collect_changes(std::span<const Seat> seats) {
  WorldChanges changes = std::exchange(pending_, {});
  changes.tick = live_.tick;
  if (std::exchange(map_changed_, false)) changes.map = pack_payload(hooks_.map());
  tracker_.collect(live_, changes);

  std::vector<EntityId> players(seats.size());
  std::ranges::transform(seats, players.begin(), &Seat::id);
  std::ranges::sort(players);
  if (players != players_) changes.players = players_ = std::move(players);

  changes.status.resize(live_.game.status_words);
  if (!changes.status.empty()) hooks_.write_spectator_status(changes.status);
  return changes;
}

void Spectating::show(const WorldChanges& changes, std::vector<SharedPacket>& messages) {
  View& shown = view();
  apply_changes(changes, shown.state);
  shown.status = changes.status;
  if (changes.players) {
    shown.players = *changes.players;
    shown.players_message = players_message(shown.players);
  }
  for (const SharedPacket& payload : changes.messages) messages.push_back(game_message(payload));
}

}  // namespace tickwire
