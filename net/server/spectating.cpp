#include "net/server/spectating.hpp"

#include <algorithm>
#include <utility>

#include "net/replay/limits.hpp"
#include "net/replay/output_file.hpp"

namespace tickwire {
namespace {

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
                       const ServerOptions& options, const Platform& platform)
    : live_{live},
      hooks_{hooks},
      delay_{TickRate{live.game.snapshot_rate}.whole_ticks(options.spectator_delay) * interval_} {
  if (options.max_spectators > 0) view_.emplace(live.game);
  if (!options.record_file.empty()) {
    recorder_.emplace(RecordedGame::of(live.game), create_replay_file(options.record_file),
                      platform.real_time());
  }
}

void Spectating::add_message(const detail::PayloadWriter& message) {
  if (active()) pending_.messages.push_back(pack_payload(message));
}

void Spectating::add_mark(std::uint8_t kind, std::string_view text) {
  if (recorder_) pending_.marks.push_back({kind, std::string{text.substr(0, max_mark_bytes)}});
}

std::vector<SharedPacket> Spectating::advance(std::span<const Seat> seats,
                                              std::uint32_t players_joined) {
  std::vector<SharedPacket> messages;
  if (!active()) return messages;

  if (live_.tick >= next_collection_) {
    const bool first = next_collection_ == 0;
    next_collection_ = (live_.tick / interval_ + 1) * interval_;
    pending_.players_joined = players_joined;
    const auto changes = std::make_shared<const WorldChanges>(collect_changes(seats));
    if (recorder_) recorder_->add(last_recorded_ = changes);
    // Otherwise, spectators would have no world to see until the delay has passed.
    if (view_ && first) show(*changes, messages);
    if (view_ && !first) delayed_.push_back(changes);
  }
  if (!view_) return messages;

  for (; !delayed_.empty() && delayed_.front()->tick + delay_ <= live_.tick; delayed_.pop_front()) {
    show(*delayed_.front(), messages);
  }
  view_->state.record(live_.tick);
  return messages;
}

void Spectating::finish_recording() {
  if (!recorder_) return;
  // What a game says as it stops comes after its last frame.
  if (last_recorded_ && !(pending_.marks.empty() && pending_.messages.empty())) {
    WorldChanges last = pending_;
    last.tick = last_recorded_->tick + interval_;
    last.entities.width = live_.game.entity_words;
    last.status = last_recorded_->status;
    last.players_joined = last_recorded_->players_joined;
    recorder_->add(std::make_shared<const WorldChanges>(std::move(last)));
  }
  last_recorded_.reset();
  recorder_->finish();
}

std::optional<std::string> Spectating::recording_failure() const {
  return recorder_ ? recorder_->failure() : std::nullopt;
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
  if (changes.map) shown.map = changes.map;
  shown.status = changes.status;
  if (changes.players) {
    shown.players = *changes.players;
    shown.players_message = players_message(shown.players);
  }
  for (const SharedPacket& payload : changes.messages) messages.push_back(game_message(payload));
}

}  // namespace tickwire
