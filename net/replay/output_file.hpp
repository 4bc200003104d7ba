// Creates the file of a new replay, and keeps an earlier replay that has the same name.
#pragma once

#include <filesystem>

#include "net/replay/recorder.hpp"

namespace tickwire {

/// An existing replay, such as `game.replay`, is renamed to `game.1.replay` or the next free
/// number. A device or a pipe is written as it is. Throws UsageError if some other file has the
/// name, or if the file cannot be created. A full disk is reported only by the output, so the game
/// still starts.
ReplayRecorder::Output create_replay_file(const std::filesystem::path& path);

}  // namespace tickwire
