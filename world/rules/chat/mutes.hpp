// The players whom the host has forbidden to chat.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "world/rules/chat/identity.hpp"
#include "world/rules/wall_time.hpp"

namespace cubes {

struct Mute {
  /// The player's name when they were muted.
  std::string name;
  /// Empty if the mute lasts until the server stops.
  std::optional<WallTime> expires;
  /// Shown to the player. May be empty.
  std::string reason;
};

/// Such as "muted for 10 minutes: spam".
std::string describe_mute(const Mute& mute, WallTime now);

class Mutes {
 public:
  static constexpr std::size_t max_mutes = 1000;

  /// Replaces any mute of the same player. Throws tickwire::UsageError beyond `max_mutes`.
  void add(const Identity& who, Mute mute);
  void remove(const Identity& who) { mutes_.erase(who); }
  void remove_expired(WallTime now);

  /// Null if the player may chat.
  [[nodiscard]] const Mute* find(const Identity& who) const;
  [[nodiscard]] const std::map<Identity, Mute>& all() const { return mutes_; }

 private:
  std::map<Identity, Mute> mutes_;
};

}  // namespace cubes
