// The data that a server saves, as plain values. The rules produce and load them, but do no I/O.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tickwire/address.hpp"
#include "world/rules/modes/match_settings.hpp"
#include "world/rules/players/player_key.hpp"
#include "world/rules/wall_time.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace cubes {

/// Beyond this limit, players with new names can play but are not saved.
inline constexpr std::size_t max_saved_players = 50'000;
/// New names per run of the server. Keys cost nothing to create, so the limit is by address. It is
/// high because all the players of a full server may share one address.
inline constexpr int max_names_per_address = 4000;
inline constexpr std::size_t max_bans = 1000;
/// Applies to the admins in the host's settings, and separately to those added with a command.
inline constexpr std::size_t max_admins = 256;
/// The named chat channels that one player can be in.
inline constexpr std::size_t max_channels_per_player = 8;

struct SavedPlayer {
  std::string name;
  /// The name's owner.
  PlayerKey key{};
  Land land = Land::meadows;
  /// There is no y, because the player is restored onto the ground.
  Fixed x = 0;
  Fixed z = 0;
  std::uint32_t points = 0;
  int kills = 0;
  int deaths = 0;
  /// Empty if the player is in no party.
  std::string party;
  /// The names of the player's chat channels, separated by spaces.
  std::string channels;

  friend bool operator==(const SavedPlayer&, const SavedPlayer&) = default;
};

/// Refuses any client that has the key, and any client that connects from the address or subnet.
struct Ban {
  /// A label for the host, not used to match clients. May be empty.
  std::string name;
  std::optional<PlayerKey> key;
  /// The port and scope are ignored.
  std::optional<tickwire::Address> address;
  /// Shown to the banned player. May be empty.
  std::string reason;
  /// If set, the ban covers every address that starts with this many bits of `address`.
  std::optional<int> prefix_bits;
  /// Empty for a permanent ban.
  std::optional<WallTime> expires;

  friend bool operator==(const Ban&, const Ban&) = default;
};

/// An admin who was added with a console command.
struct SavedAdmin {
  /// A label for the host. May be empty.
  std::string name;
  PlayerKey key{};

  friend bool operator==(const SavedAdmin&, const SavedAdmin&) = default;
};

using SavedPatches = std::vector<std::pair<tickwire::PatchKey, Patch>>;

struct SavedWorld {
  /// Every patch of both lands. Empty in a new save, whose terrain is generated from the seed.
  SavedPatches ground;
  std::vector<SavedPlayer> players;
  std::vector<Ban> bans;
  std::vector<SavedAdmin> admins;
};

/// The settings that a save keeps.
struct SavedSettings {
  Mode mode = Mode::coop;
  int size = default_size;
  std::uint64_t seed = 1;
  MatchSettings match;

  friend bool operator==(const SavedSettings&, const SavedSettings&) = default;
};

/// The changes that bring a save up to date. Apply them atomically, in the order of these fields.
struct SaveChanges {
  SavedSettings saved_settings;
  SavedPatches ground;
  /// The names of deleted players, spelt as they were saved.
  std::vector<std::string> forgotten;
  std::vector<SavedPlayer> players;
  /// The whole ban list, if it has changed.
  std::optional<std::vector<Ban>> bans;
  /// The whole list, if it has changed.
  std::optional<std::vector<SavedAdmin>> admins;

  /// Whether there are no changes, ignoring the settings.
  [[nodiscard]] bool empty() const {
    return ground.empty() && forgotten.empty() && players.empty() && !bans && !admins;
  }
};

}  // namespace cubes
