// The limits of a replay. The player refuses a file that exceeds one, so the recorder stops first.
#pragma once

#include <cstddef>

#include "tickwire/types.hpp"

namespace tickwire {

inline constexpr std::size_t max_chunk_bytes = 64 << 20;
inline constexpr std::size_t max_replay_patches = 1 << 18;
/// Of one message, detail or map. A word packs to at most ten bytes.
inline constexpr std::size_t max_packed_bytes = 2 * max_message_bytes;
/// A Client keeps no more unread ones than this, so the recorder keeps only the newest.
inline constexpr std::size_t max_messages_per_frame = 16384;
inline constexpr std::size_t max_mark_bytes = 200;

// The player ignores marks and keyframes beyond these counts.
inline constexpr std::size_t max_replay_marks = 250'000;
inline constexpr std::size_t max_indexed_keyframes = 1'000'000;

}  // namespace tickwire
