// Moves through a replay, and hands what it reads to the game, whose `read` validates it.
#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>

#include "net/replay/replay_file.hpp"
#include "net/replay/world_state.hpp"
#include "tickwire/detail/client_core.hpp"

namespace tickwire {

/// It throws BadMessage for damage, and Error for other trouble. Both give only the cause. Whatever
/// happens, `world` and `next` hold only records that the game has accepted.
class Playback {
 public:
  Playback(const std::filesystem::path& path, const detail::GameInfo& game,
           detail::ClientHooks& hooks);

  /// Both go to the last frame at or before `tick`. Only `play_to` delivers messages, and once it
  /// has thrown, it throws again until a `seek` succeeds.
  void seek(Tick tick);
  void play_to(Tick tick);

  [[nodiscard]] const ReplayFile& file() const { return file_; }
  [[nodiscard]] WorldState& world() const { return *world_; }
  /// The frame after `world`, to interpolate towards. Empty at the end, and before damage.
  [[nodiscard]] const std::optional<WorldChanges>& next() const { return next_; }

 private:
  void check(const WorldChanges& changes);
  void deliver(const WorldChanges& changes);
  void deliver_detail(EntityId id, const SharedPacket& value);
  void deliver_map_and_details(const WorldState& world);

  ReplayFile file_;
  RecordWidths widths_;
  detail::ClientHooks& hooks_;
  std::unique_ptr<WorldState> world_;
  std::optional<FrameCursor> cursor_;
  std::optional<WorldChanges> next_;
  /// The details that the game holds.
  std::set<EntityId> delivered_;
  std::exception_ptr failure_;
};

}  // namespace tickwire
