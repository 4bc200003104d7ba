// The interface between the Replay<G> template and its core, which is compiled once for all games.
// replay.hpp documents the methods.
#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "tickwire/detail/client_core.hpp"
#include "tickwire/replay_mark.hpp"

namespace tickwire::detail {

class ReplayCore : public ClientCore {
 public:
  [[nodiscard]] virtual Duration length() const = 0;
  [[nodiscard]] virtual Duration position() const = 0;
  /// The position of the frame that is so many after, or before, the current position.
  [[nodiscard]] virtual Duration frame_position(int frames) const = 0;

  virtual void advance(Duration elapsed) = 0;
  virtual void seek(Duration position) = 0;

  [[nodiscard]] virtual std::span<const ReplayMark> marks() const = 0;
  [[nodiscard]] virtual bool complete() const = 0;
  [[nodiscard]] virtual int total_players() const = 0;
};

/// The space of an entity as it is drawn.
using SpaceOf = std::uint8_t (*)(const SamplePair& pair);

std::unique_ptr<ReplayCore> open_replay(const std::filesystem::path& file, const GameInfo& game,
                                        ClientHooks& hooks, SpaceOf space_of);

}  // namespace tickwire::detail
