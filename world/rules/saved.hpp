// What outlasts a server's run, as plain values. The rules make and take them, and do no I/O.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tickwire/address.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace cubes {

/// A public key that a client has proved to be its own.
using Key = tickwire::PublicKey;

/// Past this, players with new names play without being saved.
inline constexpr std::size_t max_saved_players = 50'000;
/// In one run of the server. Keys are free, and a full server may all be behind one address.
inline constexpr int max_names_per_address = 4000;
inline constexpr std::size_t max_bans = 1000;

struct SavedPlayer {
  std::string name;
  /// The name's owner.
  Key key{};
  Land land = Land::meadows;
  /// On the ground, so without a height.
  Fixed x = 0;
  Fixed z = 0;
  std::uint32_t points = 0;
  int kills = 0;
  int deaths = 0;
  /// Empty for none.
  std::string party;

  friend bool operator==(const SavedPlayer&, const SavedPlayer&) = default;
};

/// Keeps out whoever has the key, and whoever comes from the address.
struct Ban {
  /// Only tells the host who was meant. May be empty.
  std::string name;
  std::optional<Key> key;
  /// Its port and scope count for nothing.
  std::optional<tickwire::Address> address;
  /// What they are told. May be empty.
  std::string reason;

  friend bool operator==(const Ban&, const Ban&) = default;
};

using SavedPatches = std::vector<std::pair<tickwire::PatchKey, Patch>>;

struct Saved {
  /// Every patch of both lands. Empty in a new save, whose ground the seed makes.
  SavedPatches ground;
  std::vector<SavedPlayer> players;
  std::vector<Ban> bans;
};

/// The settings that a save keeps.
struct Shape {
  Mode mode = Mode::coop;
  int size = default_size;
  std::uint64_t seed = 1;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// All that brings a save up to one moment. Apply it whole and in this order, or not at all.
struct Changes {
  Shape shape;
  SavedPatches ground;
  /// Names, as they were saved.
  std::vector<std::string> forgotten;
  std::vector<SavedPlayer> players;
  /// All of them, if any has changed.
  std::optional<std::vector<Ban>> bans;

  /// Whether there is nothing but the shape.
  [[nodiscard]] bool empty() const {
    return ground.empty() && forgotten.empty() && players.empty() && !bans;
  }
};

}  // namespace cubes
