// The public view of the game, which spectators see after their delay and a replay records.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "net/replay/recorder.hpp"
#include "net/replication/change_tracker.hpp"
#include "tickwire/detail/server_core.hpp"

namespace tickwire {

/// Does nothing unless the options allow spectators or ask for a replay.
class Spectating {
 public:
  /// The world as spectators see it now. Its ticks are numbered like those of the live game.
  struct View {
    explicit View(const detail::GameInfo& game) : state{game}, status(game.status_words) {}

    /// Null before the first tick.
    SharedPacket map;
    ReplicatedState state;
    std::vector<EntityId> players;
    /// The message that lists `players`. The pointer changes when the list does.
    SharedPacket players_message;
    std::vector<detail::Word> status;
  };

  Spectating(const ReplicatedState& live, detail::ServerHooks& hooks, const ServerOptions& options,
             const Platform& platform);
  ~Spectating() { finish_recording(); }

  void add_message(const detail::PayloadWriter& message);
  void add_mark(std::uint8_t kind, std::string_view text);
  void map_changed() { map_changed_ = true; }

  /// Call once the live state has recorded a tick. Returns the messages now due to spectators.
  std::vector<SharedPacket> advance(std::span<const Seat> seats, std::uint32_t players_joined);
  /// Waits until the replay is written.
  void finish_recording();

  /// Requires that spectators are allowed.
  View& view() { return view_.value(); }
  [[nodiscard]] const View& view() const { return view_.value(); }
  [[nodiscard]] Tick delay() const { return delay_; }
  [[nodiscard]] std::optional<std::string> recording_failure() const;

 private:
  [[nodiscard]] bool active() const { return view_ || recorder_; }
  WorldChanges collect_changes(std::span<const Seat> seats);
  void show(const WorldChanges& changes, std::vector<SharedPacket>& messages);

  const ReplicatedState& live_;
  detail::ServerHooks& hooks_;
  Tick interval_ = live_.game.tick_rate / live_.game.snapshot_rate;
  Tick delay_;

  ChangeTracker tracker_;
  /// Holds the messages and marks since the last changes were collected.
  WorldChanges pending_;
  Tick next_collection_ = 0;
  bool map_changed_ = true;
  std::optional<std::vector<EntityId>> players_;

  std::optional<View> view_;
  std::deque<SharedChanges> delayed_;
  std::optional<ReplayRecorder> recorder_;
  SharedChanges last_recorded_;
};

}  // namespace tickwire
