// The host's interface to a running game: list players, kick, ban and restart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/rules/rules.hpp"

namespace cubes {

struct PlayerInfo {
  EntityId id{};
  tickwire::ClientId client{};
  std::string name;
  Land land = Land::meadows;
  Point at;
  /// Includes whether the player is away.
  Score score;
  /// Empty for a guest, who has no key.
  std::optional<PlayerKey> key;
  /// Whether the player's name, position and score are saved.
  bool saved = false;
};

/// Totals since the server started. `said` counts lines on every channel, but not commands such as
/// /who.
struct ChatCounts {
  std::uint64_t said = 0;
  std::uint64_t refused = 0;
};

/// A handle to CubeRules whose Server has started. Use it on the server's thread, between updates.
/// Names are matched case-insensitively. A call that fails changes nothing, and throws
/// tickwire::UsageError with a message for the host.
class Admin {
 public:
  explicit Admin(CubeRules& rules) : settings_{rules.settings_}, systems_{rules.systems()} {}

  /// Sorted by id. Includes players who are away.
  [[nodiscard]] std::vector<PlayerInfo> players() const;
  [[nodiscard]] ChatCounts chat_counts() const;
  [[nodiscard]] const std::vector<Ban>& bans() const;

  /// Sends a notice to every player. Returns the line as players see it.
  std::string say(std::string_view text);

  /// Also kicks a partner on the same connection. Returns the player's exact name.
  std::string kick(std::string_view name, std::string_view reason = {});

  /// Builds the argument for `ban`: a current player's key and address, or a saved player's key.
  [[nodiscard]] Ban identify(std::string_view name) const;
  /// The ban needs a key or an address. Kicks every matching player, and returns their names.
  std::vector<std::string> ban(Ban ban);
  /// Lifts every ban that has the name, the key or the address of `pattern`, and returns them.
  std::vector<Ban> unban(const Ban& pattern);
  /// Lifts only the ban at this position in `bans`, counted from 1.
  Ban unban_number(std::size_t number);

  /// Frees a saved name, and deletes its position, score and party. Fails while its owner is in the
  /// game. Returns the exact name.
  std::string forget(std::string_view name);

  /// Starts a new game with everyone at the camp. Players keep their scores and parties. A
  /// different seed generates new lands; otherwise terrain edits are kept. An empty argument keeps
  /// the current value. Clients that are too old for the mode are told to update, and kicked.
  void restart(std::optional<Mode> mode, std::optional<std::uint64_t> seed,
               const std::optional<MatchSettings>& match = std::nullopt);

 private:
  GameSettings& settings_;
  Systems& systems_;
};

}  // namespace cubes
