// Decides which sounds each frame starts. It watches what the window draws, so a predicted action
// sounds at once, and does not sound again when the server confirms it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "client/audio/sounds.hpp"
#include "client/session/world_view.hpp"

namespace client {

class SoundCues {
 public:
  /// Call after each `WorldView::refresh`, with the same `now`.
  std::vector<SoundCue> observe(const WorldView& view, float now);

 private:
  void observe_actions(const WorldView& view, const cubes::Sighting& sighting);
  void observe_player(const WorldView& view, const cubes::Entity* before,
                      const cubes::Entity* after, float now);
  void observe_seats(const WorldView& view, float now);
  void observe_digging(const WorldView& view);
  void observe_chat(const WorldView& view, float now);
  void observe_round(const WorldView& view);
  void observe_countdown(const cubes::MatchStatus& match);
  void add(Sound sound, const cubes::Entity& source);

  std::vector<SoundCue> cues_;

  // As of the previous frame.
  std::optional<float> observed_at_;
  std::map<cubes::EntityId, cubes::Entity> players_;
  std::map<cubes::EntityId, cubes::Player> seats_;
  std::optional<Sound> round_result_;
  /// 0 outside a countdown.
  int countdown_seconds_ = 0;

  /// When a local player last joined, respawned or went through a gate.
  float own_trip_at_ = 0;
  float next_chat_sound_at_ = 0;
};

}  // namespace client
