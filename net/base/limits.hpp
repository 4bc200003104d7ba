// The limits that both ends of a session must agree on, and the check of a game against them.
#pragma once

#include <cstddef>

#include "tickwire/detail/records.hpp"

namespace tickwire {

// Record sizes in 8-byte words. They leave room in any snapshot for at least one patch or entity.
inline constexpr std::size_t max_input_words = 8;
inline constexpr std::size_t max_player_words = 24;
inline constexpr std::size_t max_entity_words = 16;
inline constexpr std::size_t max_patch_words = 24;
inline constexpr std::size_t max_status_words = 16;

inline constexpr std::size_t max_entities_in_view = 255;
inline constexpr Tick max_baseline_age = 255;
inline constexpr std::size_t max_commands_per_batch = 512;

/// Limits on shared physics, for one client: the bodies that it predicts besides its own, the
/// Controls that it is sent of each player, and each seat's `predicted_spawns`.
inline constexpr std::size_t max_predicted_bodies = 16;
inline constexpr std::size_t max_known_controls = 12;
inline constexpr int max_predicted_spawns = 16;

/// After this much silence a player is out of play, and is then kept for `resume_timeout`.
inline constexpr std::chrono::seconds away_timeout{12};
inline constexpr std::chrono::seconds resume_timeout{60};

/// Limits on a client's numbered messages: the burst, the rate, and how many may be unacknowledged.
inline constexpr int request_burst = 128;
inline constexpr int requests_per_second = 30;
inline constexpr std::size_t max_requests_in_flight = 128;

/// In a spectator's or a replay's list. Players who return from being away can exceed the server's
/// limit, but there are never this many.
inline constexpr std::uint32_t max_listed_players = 16'384;

inline constexpr std::size_t token_bytes = 16;

/// The value of a pulse's loss fields that means 100% loss.
inline constexpr double pulse_loss_scale = 200;

/// Validates the game's constants. Throws std::logic_error, naming what its author has to change.
const detail::GameInfo& validate_game(const detail::GameInfo& game);
const detail::GameInfo& validate_game(const detail::GameInfo&& game) = delete;

}  // namespace tickwire
