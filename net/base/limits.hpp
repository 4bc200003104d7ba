// The limits that both ends of a session must agree on.
#pragma once

#include <cstddef>

#include "tickwire/detail/records.hpp"

namespace tickwire {

// Together these leave room in any snapshot for at least one patch or entity.
inline constexpr std::size_t max_input_words = 8;
inline constexpr std::size_t max_player_words = 24;
inline constexpr std::size_t max_entity_words = 16;
inline constexpr std::size_t max_patch_words = 24;
inline constexpr std::size_t max_status_words = 16;

inline constexpr std::size_t max_entities_in_view = 255;
inline constexpr Tick max_baseline_age = 255;
inline constexpr std::size_t max_commands_per_batch = 512;

/// After this much silence a player is out of play, and is then kept for `resume_timeout`.
inline constexpr std::chrono::seconds away_timeout{12};
inline constexpr std::chrono::seconds resume_timeout{60};

/// What a client may send of numbered messages: at once, each second, and not yet acknowledged.
inline constexpr int request_burst = 128;
inline constexpr int requests_per_second = 30;
inline constexpr std::size_t max_requests_in_flight = 128;

inline constexpr std::size_t token_bytes = 16;

/// What a pulse reports when every datagram is lost.
inline constexpr double full_loss = 200;

/// Throws std::logic_error, naming what the game's author has to change.
const detail::GameInfo& checked(const detail::GameInfo& game);
const detail::GameInfo& checked(const detail::GameInfo&& game) = delete;

}  // namespace tickwire
