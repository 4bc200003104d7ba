// Plays a file that a server recorded with `ServerOptions::record_file`. Only one thread at a time
// may use a Replay and its client.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <utility>

#include "tickwire/client.hpp"
#include "tickwire/detail/replay_core.hpp"
#include "tickwire/replay_mark.hpp"

namespace tickwire {

/// A replay has no clock, so pausing and speed are yours:
///
///     if (!paused) replay.advance(frame_time * speed);
///     draw(replay.client().entities());
///
/// The file is read as it is played, and every record goes through the game's `read`. So `seek`,
/// `advance` and `step` throw UsageError on reaching a damaged part. A `seek` then changes nothing,
/// and an `advance` stops there. You may still seek elsewhere.
template <Game G>
class Replay final {
 public:
  /// Opens the file at position 0. Throws UsageError, with a text for the user, if the file cannot
  /// be read, is not a replay of this game, or is damaged. A file that was cut short is not an
  /// error.
  explicit Replay(const std::filesystem::path& file)
      : client_{[&](detail::ClientHooks& hooks) {
          auto core = detail::open_replay(file, detail::describe<G>(), hooks, space_of);
          core_ = core.get();
          return core;
        }} {}

  /// A spectator of the recorded game, whose state is always `playing`. `entities` has all those in
  /// the viewpoint's space, at any distance, and `level` and `detail` cover the whole world. It
  /// sends nothing, and its `update` does nothing. What a Client keeps valid until the next
  /// `update` is valid here until the next `seek`, `advance` or `step`.
  [[nodiscard]] Client<G>& client() { return client_; }
  [[nodiscard]] const Client<G>& client() const { return client_; }

  [[nodiscard]] Duration length() const { return core_->length(); }
  /// From 0 to `length`. The methods that move it stop at either end.
  [[nodiscard]] Duration position() const { return core_->position(); }

  /// Plays on. The messages of that time are queued for `Client::receive`. A negative duration is a
  /// `seek`.
  void advance(Duration elapsed) {
    if (elapsed < Duration::zero()) return seek(position() + elapsed);
    core_->advance(elapsed);
  }
  /// Jumps. Unread messages are discarded, and so are those of the time that is skipped. Messages
  /// after the new position are delivered again, even if they were before.
  void seek(Duration position) {
    core_->seek(position);
    client_.glue_.inbox.clear();
  }
  /// Moves by whole *frames*, which are the game's snapshot intervals: an `advance` if `frames` is
  /// positive, and a `seek` if it is negative.
  void step(int frames) { advance(core_->frame_position(frames) - position()); }

  /// What `World::mark` recorded, in order of position. Valid as long as the replay.
  [[nodiscard]] std::span<const ReplayMark> marks() const { return core_->marks(); }
  /// False if the file was cut short, by a crash for example, or is still being recorded.
  [[nodiscard]] bool complete() const { return core_->complete(); }
  /// How many players appear in the whole replay.
  [[nodiscard]] int total_players() const { return core_->total_players(); }

 private:
  static std::uint8_t space_of(const detail::SamplePair& pair) {
    return G::place(detail::interpolate<G>(pair)).space;
  }

  /// Owned by `client_`, whose construction sets it.
  detail::ReplayCore* core_ = nullptr;
  Client<G> client_;
};

}  // namespace tickwire
